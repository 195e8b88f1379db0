package report

import (
	"crypto/sha256"
	_ "embed" // for the page's files
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"slices"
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
	//go:embed page/main.js
	mainJS string
)

// pageData is what the page's script draws.
type pageData struct {
	Kinds      []diff.Kind   `json:"kinds"`
	Findings   []pageFinding `json:"findings"`
	Groups     []minionGroup `json:"groups"`
	Unanswered []string      `json:"unanswered"`
}

type pageFinding struct {
	Kind        diff.Kind    `json:"kind"`
	Fingerprint string       `json:"fingerprint"`
	Place       string       `json:"place"`
	Cause       diff.Cause   `json:"cause"`
	Changes     []pageChange `json:"changes"`
	Minions     int          `json:"minions"`
	Example     string       `json:"example"` // the minion whose changes these are
}

type pageChange struct {
	Summary string   `json:"summary"`
	Names   []string `json:"names"` // for the search
	Diff    string   `json:"diff"`
	Error   string   `json:"error"`
}

// minionGroup is the minions that have the same findings.
type minionGroup struct {
	Minions  []string `json:"minions"`
	Findings []byte   `json:"findings"` // a bit for each, from the top of the first byte
}

func writeHTML(w io.Writer, report *diff.Report) error {
	data := pageData{Kinds: diff.Kinds, Findings: []pageFinding{}, Groups: groupMinions(report)}
	for _, silent := range report.Unanswered {
		data.Unanswered = append(data.Unanswered, oneLine(silent.Minion+": "+silent.Reason))
	}
	for i := range report.Findings {
		data.Findings = append(data.Findings, pageFindingOf(&report.Findings[i]))
	}
	// Marshal escapes every <, so no text can end the element that holds it.
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	// Browsers hash a script with its line ends as LF, whatever a checkout made of them.
	script := strings.ReplaceAll(elementsJS+diffJS+findingJS+matrixJS+mainJS, "\r", "")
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

func pageFindingOf(finding *diff.Finding) pageFinding {
	shown := pageFinding{
		Kind: finding.Kind, Fingerprint: finding.Fingerprint, Place: oneLine(place(finding.Cause)), Cause: finding.Cause,
		Minions: len(finding.Minions),
	}
	shown.Cause.Text = oneLine(strings.TrimSpace(finding.Cause.Text))
	if len(finding.Minions) > 0 {
		shown.Example = oneLine(finding.Minions[0])
	}
	for _, change := range slices.Concat([]diff.Change{finding.Change}, finding.Also) {
		shown.Changes = append(shown.Changes, pageChange{
			Summary: oneLine(change.Summary), Names: []string{change.SLS, change.State, change.File, change.Pillar},
			Diff: printable(change.Diff), Error: printable(change.Error),
		})
	}
	return shown
}

// groupMinions lists the groups with the gravest findings first.
func groupMinions(report *diff.Report) []minionGroup {
	size := (len(report.Findings) + 7) / 8
	bitsOf := make(map[string][]byte, len(report.Covered))
	for _, minion := range report.Covered {
		bitsOf[minion] = make([]byte, size)
	}
	for i, finding := range report.Findings {
		for _, minion := range finding.Minions {
			if bits := bitsOf[minion]; bits != nil {
				bits[i/8] |= 0x80 >> (i % 8)
			}
		}
	}
	groups, index := []minionGroup{}, map[string]int{}
	for _, minion := range report.Covered {
		bits := bitsOf[minion]
		at, known := index[string(bits)]
		if !known {
			at, index[string(bits)] = len(groups), len(groups)
			groups = append(groups, minionGroup{Findings: bits})
		}
		groups[at].Minions = append(groups[at].Minions, oneLine(minion))
	}
	slices.SortFunc(groups, func(a, b minionGroup) int { return slices.Compare(b.Findings, a.Findings) })
	return groups
}
