package report

import (
	"crypto/sha256"
	_ "embed" // for the page's files
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/diff"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/elements.js
	elementsJS string
	//go:embed page/diff.js
	diffJS string
	//go:embed page/finding.js
	findingJS string
	//go:embed page/matrix.js
	matrixJS string
	//go:embed page/filters.js
	filtersJS string
	//go:embed page/main.js
	mainJS string
)

func writeHTML(w io.Writer, report *diff.Report) error {
	// Marshal escapes every <, so no text can end the element that holds it.
	encoded, err := json.Marshal(pageDataOf(report))
	if err != nil {
		return err
	}
	// Browsers hash a script with its line ends as LF, whatever a checkout made of them.
	script := strings.ReplaceAll(elementsJS+diffJS+findingJS+matrixJS+filtersJS+mainJS, "\r", "")
	digest := sha256.Sum256([]byte(script))
	_, err = strings.NewReplacer(
		"{{from}}", html.EscapeString(oneLine(report.From)),
		"{{to}}", html.EscapeString(oneLine(report.To)),
		"{{verdict}}", html.EscapeString(verdict(report)),
		"{{caveats}}", html.EscapeString(strings.Join(caveats(report, oneLine), " ")),
		"{{accept}}", html.EscapeString(howToAccept(oneLine)),
		"/*{{style}}*/", pageCSS,
		"{{data}}", string(encoded),
		"{{script}}", script,
		"{{digest}}", base64.StdEncoding.EncodeToString(digest[:]),
	).WriteString(w, pageHTML)
	return err
}
