package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// GitHub refuses a comment of over 65,536 characters. Findings are written in full
// up to the first of these sizes, then a line each up to the second, and then only counted.
const (
	markdownInFull  = 45_000
	markdownInBrief = 60_000
)

func markdown(report *diff.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### saltrender: %s → %s\n\n**%s**\n\n", code(report.From), code(report.To), verdict(report))
	for _, sentence := range caveats(report, code) {
		out.WriteString(sentence + "\n\n")
	}
	rest := report.Findings
	writeWhileFits := func(limit int, describe func(*diff.Finding) string) {
		for ; len(rest) > 0; rest = rest[1:] {
			section := describe(&rest[0])
			if out.Len()+len(section) > limit {
				return
			}
			out.WriteString(section)
		}
	}
	writeWhileFits(markdownInFull, markdownSection)
	if len(rest) > 0 {
		out.WriteString("#### In brief\n\n")
		writeWhileFits(markdownInBrief, markdownItem)
		if len(rest) > 0 {
			out.WriteString("- … " + phrase.Count(len(rest), "more finding") + "\n")
		}
		out.WriteString("\nThe report of `--out html` has them all in full.\n\n")
	}
	if len(report.Findings) > 0 {
		out.WriteString(howToAccept(code) + "\n")
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

func markdownItem(finding *diff.Finding) string {
	return fmt.Sprintf("- **%s** %s on %s (%s)\n", finding.Kind, code(finding.Summary), phrase.Count(len(finding.Minions), "minion"), code(finding.Fingerprint))
}

func markdownSection(finding *diff.Finding) string {
	var out strings.Builder
	fmt.Fprintf(&out, "#### %s: %s\n\n", finding.Kind, code(finding.Summary))
	if cause := finding.Cause; cause.File != "" {
		fmt.Fprintf(&out, "- Cause: %s\n", strings.TrimSpace(code(place(cause))+" "+code(strings.TrimSpace(cause.Text))))
	}
	if cause := finding.Cause; cause.Rule != "" {
		fmt.Fprintf(&out, "- %s: %s. %s\n", ruleLabel(finding), code(cause.Rule), prose(cause.Explanation))
	}
	if len(finding.Minions) > 0 {
		fmt.Fprintf(&out, "- On %s: %s\n", phrase.Count(len(finding.Minions), "minion"), phrase.Some(finding.Minions, namesShown, code))
	}
	fmt.Fprintf(&out, "- Fingerprint: %s\n\n", code(finding.Fingerprint))
	shown, omitted := changes(finding)
	for i, change := range shown {
		if i > 0 {
			out.WriteString("Also " + code(change.Summary) + "\n\n")
		}
		out.WriteString(fenced("text", change.Error) + fenced("diff", change.Diff))
	}
	if omitted > 0 {
		out.WriteString("Also " + phrase.Count(omitted, "more change") + " with this cause.\n\n")
	}
	return out.String()
}

// code is a code span, in which nothing is markup, a link or a mention.
func code(text string) string {
	text = oneLine(text)
	if text == "" {
		return ""
	}
	ticks := ticksAround(text, "`")
	if strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func fenced(language, text string) string {
	if text == "" {
		return ""
	}
	body := strings.Join(excerpt(text), "\n")
	fence := ticksAround(body, "```")
	return fence + language + "\n" + body + "\n" + fence + "\n\n"
}

// ticksAround lengthens a run of backticks until nothing in text can close it.
func ticksAround(text, ticks string) string {
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}

// prose is a sentence in which each word that might be markup is set as code.
func prose(sentence string) string {
	words := strings.Fields(oneLine(sentence))
	for i, word := range words {
		if strings.ContainsFunc(strings.Trim(word, "(),.:;"), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`'".-`, r)
		}) {
			words[i] = code(word)
		}
	}
	return strings.Join(words, " ")
}
