package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/muesli/termenv"

	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// palette colours text, or leaves it plain where it is not going to a terminal.
type palette struct{ termenv.Profile }

func paletteFor(w io.Writer) palette { return palette{termenv.NewOutput(w).Profile} }

func (p palette) bold(text string) string  { return p.String(text).Bold().String() }
func (p palette) faint(text string) string { return p.String(text).Faint().String() }

func (p palette) paint(colour termenv.ANSIColor, text string) string {
	return p.String(text).Foreground(colour).String()
}

func (p palette) kind(kind diff.Kind) string {
	colour := termenv.ANSIBlue
	switch kind {
	case diff.Breaks:
		colour = termenv.ANSIRed
	case diff.Changes:
		colour = termenv.ANSIYellow
	case diff.Fixed:
		colour = termenv.ANSIGreen
	case diff.FailsOnBoth, diff.Unchecked:
		colour = termenv.ANSIMagenta
	}
	return p.bold(p.paint(colour, string(kind)))
}

func (p palette) diffLine(line string) string {
	switch {
	case strings.HasPrefix(line, "-"):
		return p.paint(termenv.ANSIRed, line)
	case strings.HasPrefix(line, "+"):
		return p.paint(termenv.ANSIGreen, line)
	case strings.HasPrefix(line, " "):
		return line
	}
	return p.faint(line)
}

func text(report *diff.Report, p palette) string {
	var out strings.Builder
	for i := range report.Findings {
		finding := &report.Findings[i]
		fmt.Fprintf(&out, "%s: %s\n%s\n", p.kind(finding.Kind), p.bold(oneLine(finding.Summary)), details(finding, p))
	}
	fmt.Fprintf(&out, "%s → %s: %s\n", oneLine(report.From), oneLine(report.To), p.bold(verdict(report)))
	for _, sentence := range caveats(report, oneLine) {
		out.WriteString(sentence + "\n")
	}
	if len(report.Findings) > 0 {
		out.WriteString(p.faint(howToAccept(oneLine)) + "\n")
	}
	return out.String()
}

// details is everything about a finding but its heading.
func details(finding *diff.Finding, p palette) string {
	var out strings.Builder
	field := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&out, "  %s %s\n", p.faint(fmt.Sprintf("%-11s", label)), text)
		}
	}
	field("cause", oneLine(place(finding.Cause)))
	if finding.Error == "" {
		field("", oneLine(strings.TrimSpace(finding.Cause.Text)))
	}
	if finding.Cause.Rule != "" {
		field(strings.ToLower(ruleLabel(finding)), strings.TrimSuffix(oneLine(finding.Cause.Rule)+": "+oneLine(finding.Cause.Explanation), ": "))
	}
	field(phrase.Count(len(finding.Minions), "minion"), phrase.Some(finding.Minions, namesShown, oneLine))
	field("fingerprint", oneLine(finding.Fingerprint))
	shown, omitted := changes(finding)
	for i, change := range shown {
		if i > 0 {
			field("also", oneLine(change.Summary))
		}
		for _, line := range excerpt(change.Error) {
			out.WriteString("    " + line + "\n")
		}
		for _, line := range excerpt(change.Diff) {
			out.WriteString("    " + p.diffLine(line) + "\n")
		}
	}
	if omitted > 0 {
		field("also", phrase.Count(omitted, "more change")+" with this cause")
	}
	return out.String()
}
