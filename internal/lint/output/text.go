package output

import (
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/lint"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

const (
	namesShown  = 3
	longestLine = 200
)

func text(report *lint.Report) string {
	var out strings.Builder
	for _, f := range report.Repaired {
		writeFinding(&out, report, &f, verb(&f), "now")
	}
	for _, f := range report.Findings {
		writeFinding(&out, report, &f, string(f.Severity), "try")
	}
	return out.String() + Summary(report) + "\n"
}

func verb(repaired *lint.Finding) string {
	if repaired.Correction {
		return "corrected"
	}
	return "repaired"
}

func writeFinding(out *strings.Builder, report *lint.Report, f *lint.Finding, status, repairLabel string) {
	fmt.Fprintf(out, "%s%s: %s [%s]\n", Location(f.Place), status, oneLine(f.Message), f.Rule)
	if f.Line > 0 {
		fmt.Fprintf(out, "%5d | %s\n", f.Line, excerpt(f.Text))
	}
	for line := range strings.Lines(f.Repair) {
		fmt.Fprintf(out, "%5s | %s\n", repairLabel, excerpt(line))
		repairLabel = ""
	}
	if who := minions(report, f); who != "" {
		fmt.Fprintf(out, "        %s\n", oneLine(who))
	}
}

// Location is a place as it starts a line.
func Location(p lint.Place) string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d: ", oneLine(p.File), p.Line, p.Column)
}

func minions(report *lint.Report, f *lint.Finding) string {
	switch n := len(f.Minions); {
	case n == 0 || report.Minions == 1:
		return ""
	case n == report.Minions:
		return fmt.Sprintf("on all %d minions", n)
	}
	return "on " + phrase.Some(f.Minions, namesShown, func(name string) string { return name })
}

// Summary is one line that counts the repairs and the findings.
func Summary(report *lint.Report) string {
	scope := fmt.Sprintf(" in %s, for Salt %s", count(report.Templates, "template"), report.To)
	if report.From != report.To {
		scope = fmt.Sprintf(" in %s, from Salt %s to %s", count(report.Templates, "template"), report.From, report.To)
	}
	if len(report.Repaired) == 0 {
		return count(len(report.Findings), "finding") + scope
	}
	corrections := 0
	for _, f := range report.Repaired {
		if f.Correction {
			corrections++
		}
	}
	return fmt.Sprintf("%s, with %s, and %s left%s", count(len(report.Repaired), "repair"), count(corrections, "correction"), count(len(report.Findings), "finding"), scope)
}

func count(n int, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return phrase.Count(n, noun)
}

func excerpt(line string) string {
	if runes := []rune(line); len(runes) > longestLine {
		line = string(runes[:longestLine]) + "…"
	}
	return strings.TrimRight(oneLine(line), " ")
}

func oneLine(text string) string { return strings.ReplaceAll(printable(text), "\n", " ") }

// printable also breaks up the mark by which GitHub's runner finds a command anywhere in a line.
func printable(text string) string { return strings.ReplaceAll(source.Printable(text), "##[", "## [") }
