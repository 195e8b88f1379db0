// Package report writes the result of a comparison for a terminal, a pull request, a CI system or a browser.
package report

import (
	"bufio"
	"cmp"
	"io"

	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/support/jsonout"
)

// Formats names the formats, the default first.
var Formats = []string{"text", "json", "markdown", "junit", "html"}

// Write writes a report in one of the Formats.
func Write(w io.Writer, format string, report *diff.Report) (err error) {
	out := bufio.NewWriter(w)
	switch format {
	case "json":
		err = jsonout.Write(out, report)
	case "markdown":
		_, err = out.WriteString(markdown(report))
	case "junit":
		err = writeJUnit(out, report)
	case "html":
		err = writeHTML(out, report)
	default:
		_, err = out.WriteString(text(report, paletteFor(w)))
	}
	return cmp.Or(err, out.Flush())
}
