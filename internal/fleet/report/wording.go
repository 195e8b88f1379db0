package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/fleet/snapshot"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// How much of one finding is shown, other than in JSON and HTML.
const (
	changesShown    = 3
	linesShown      = 24
	charactersShown = 400
	namesShown      = 5
)

// verdict sums a report up in one sentence, with no text of the user's.
func verdict(report *diff.Report) string {
	if len(report.Findings) == 0 {
		return "No findings on " + phrase.Count(report.Minions, "minion") + "."
	}
	touched, ofKind := map[string]bool{}, map[diff.Kind]int{}
	for _, finding := range report.Findings {
		ofKind[finding.Kind]++
		for _, minion := range finding.Minions {
			touched[minion] = true
		}
	}
	for _, silent := range report.Unanswered {
		delete(touched, silent.Minion)
	}
	var kinds []string
	for _, kind := range diff.Kinds {
		if ofKind[kind] > 0 {
			kinds = append(kinds, fmt.Sprintf("%d %s", ofKind[kind], kind))
		}
	}
	return fmt.Sprintf("%s on %d of %s: %s.",
		phrase.Count(len(report.Findings), "finding"), len(touched), phrase.Count(report.Minions, "minion"), strings.Join(kinds, ", "))
}

// compared names the exact releases and the topology.
func compared(from, to fleet.Salt, quote func(string) string) string {
	releases := func(salt fleet.Salt) string { return phrase.Some(salt.Releases, len(salt.Releases), quote) }
	master := func(salt fleet.Salt) string {
		switch {
		case salt.Topology != session.Master:
			return "masterless"
		case salt.Master != "":
			return "under a master on " + quote(salt.Master)
		}
		return "under a master"
	}
	switch {
	case from.Equal(to):
		return fmt.Sprintf("Both sides are Salt %s, %s.", releases(to), master(to))
	case master(from) == master(to):
		return fmt.Sprintf("Compared Salt %s with %s, %s.", releases(from), releases(to), master(to))
	}
	return fmt.Sprintf("Compared Salt %s, %s, with %s, %s.", releases(from), master(from), releases(to), master(to))
}

// caveats says what was compared, and what the findings leave out. Its quote is applied to the user's text.
func caveats(report *diff.Report, quote func(string) string) (sentences []string) {
	if report.Topology != "" {
		sentences = append(sentences, compared(report.FromSalt, report.ToSalt, quote))
	}
	if report.Shard != "" {
		sentences = append(sentences, "This is only shard "+quote(report.Shard)+" of the fleet.")
	}
	if n := report.Undecided(); n > 0 {
		sentences = append(sentences, "It left edits to "+phrase.Count(n, "file")+" unrendered; "+quote("saltrender report")+" tells whether every shard did.")
	}
	if n := len(report.Accepted); n > 0 {
		sentences = append(sentences, "Left out: "+phrase.Count(n, "accepted finding")+".")
	}
	for _, lacksRelease := range []bool{false, true} {
		var names []string
		for _, minion := range report.Unanswered {
			if minion.LacksRelease == lacksRelease {
				names = append(names, minion.Minion)
			}
		}
		why := map[bool]string{false: " that did not answer (", true: " on another release ("}[lacksRelease]
		if len(names) > 0 {
			sentences = append(sentences, "Not compared: "+phrase.Count(len(names), "minion")+why+phrase.Some(names, namesShown, quote)+").")
		}
	}
	if report.Uncompared > 0 {
		sentences = append(sentences, "Not compared: "+phrase.Count(report.Uncompared, "masked value")+". One that is not committed needs "+quote(snapshot.KeyVariable)+", here and for --update.")
	}
	return sentences
}

// ruleLabel says what a finding's rule is.
func ruleLabel(finding *diff.Finding) string {
	if finding.Kind == diff.Unchecked {
		return "Reason"
	}
	return "Hazard"
}

func howToAccept(quote func(string) string) string {
	return "To accept a finding, add its fingerprint to the list " + quote("accept:") + " in " + quote(project.FileName) + "."
}

// place is a cause's file and line, as far as they are known.
func place(cause diff.Cause) string {
	if cause.Line == 0 {
		return cause.File
	}
	return cause.File + ":" + strconv.Itoa(cause.Line)
}

// changes lists the first few changes of a finding, and counts the rest.
func changes(finding *diff.Finding) (shown []diff.Change, omitted int) {
	all := slices.Concat([]diff.Change{finding.Change}, finding.Also)
	// States that a loop makes can all have one fault, in the same words.
	shown = slices.CompactFunc(slices.Clone(all), func(a, b diff.Change) bool {
		return a.Summary == b.Summary && a.Error == b.Error && a.Diff == b.Diff
	})
	shown = shown[:min(len(shown), changesShown)]
	return shown, len(all) - len(shown) + finding.Omitted
}

// excerpt is the first lines of a text, printable and none too long, and then a count of the rest.
func excerpt(text string) (lines []string) {
	total := 0
	for line := range strings.Lines(text) {
		total++
		if total <= linesShown {
			lines = append(lines, oneLine(strings.TrimSuffix(line, "\n")))
		}
	}
	if total > linesShown {
		lines = append(lines, "… "+phrase.Count(total-linesShown, "more line"))
	}
	return lines
}

// oneLine is text as one printable line of bounded length.
func oneLine(text string) string {
	if n := utf8.RuneCountInString(text); n > charactersShown {
		text = string([]rune(text)[:charactersShown]) + "… " + phrase.Count(n-charactersShown, "more character")
	}
	return strings.ReplaceAll(printable(text), "\n", "^J")
}

// printable writes control characters as Git does, since a lone ^M can be the whole of a change.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r < ' ' && r != '\n' && r != '\t':
			out.WriteString("^" + string('@'+r))
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			out.WriteRune(utf8.RuneError)
		default:
			out.WriteRune(r)
		}
	}
	return source.Printable(out.String())
}
