// Package output prints lint's report for a person, a program or a code host.
package output

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/saltrender/saltrender/internal/lint"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/jsonout"
)

// Formats lists the formats, the default first.
var Formats = []string{"text", "json", "sarif", "github"}

// Write prints a report in one of the Formats.
func Write(w io.Writer, format string, report *lint.Report) (err error) {
	switch format {
	case "json":
		return jsonout.Write(w, report)
	case "sarif":
		return jsonout.Write(w, sarifOf(report))
	case "github":
		_, err = io.WriteString(w, annotations(report))
	default:
		_, err = io.WriteString(w, text(report))
	}
	return err
}

// fromTop is a path as a code host knows it: that of the file itself, from the top of the current folder's repository.
func fromTop(path string) string {
	path = fileroots.RealPath(path)
	if below, err := filepath.Rel(fileroots.Repository(fileroots.RealPath(".")), path); err == nil && filepath.IsLocal(below) {
		path = below
	}
	return filepath.ToSlash(path)
}

// annotations is GitHub's workflow commands. Their escapes keep a user's text from starting another command.
func annotations(report *lint.Report) string {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	annotate := func(level string, f *lint.Finding, text string) {
		fmt.Fprintf(&out, "::%s ", level)
		if f.File != "" {
			fmt.Fprintf(&out, "file=%s,line=%d,col=%d,", property.Replace(printable(fromTop(f.File))), f.Line, f.Column)
		}
		fmt.Fprintf(&out, "title=%s::%s\n", f.Rule, message.Replace(printable(text)))
	}
	for _, f := range report.Repaired {
		annotate("notice", &f, verb(&f)+": "+f.Message)
	}
	for _, f := range report.Findings {
		annotate(string(f.Severity), &f, sentence(report, &f))
	}
	return out.String()
}

// sentence is all that there is to say of a finding, for the formats that have no excerpt.
func sentence(report *lint.Report, f *lint.Finding) string {
	text := f.Message
	if who := minions(report, f); who != "" {
		text += " (" + who + ")"
	}
	if f.Repair != "" {
		text += "\ntry: " + strings.TrimSpace(f.Repair)
	}
	return text
}
