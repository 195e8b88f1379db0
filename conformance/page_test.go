package conformance

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// The page on dialects has tables of what templates give, and one that names recorded cases.
func TestDialectsPage(t *testing.T) {
	page, err := os.ReadFile("../docs/dialects.md")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := Load("cases/*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var header []string
	for line := range strings.Lines(string(page)) {
		switch row := cells(line); {
		case !strings.HasPrefix(line, "|"):
			header = nil
		case header == nil:
			header = row
		case strings.HasPrefix(line, "|---"):
		case header[0] == "template":
			for i, dialect := range header[1:] {
				if got := rendered(t, dialect, row[0]); got != row[i+1] {
					t.Errorf("%s in %s gives %s, not %s", row[0], dialect, got, row[i+1])
				}
			}
		case header[0] == "subject" && !slices.ContainsFunc(cases, func(c Case) bool { return c.Name == row[len(row)-1] }):
			t.Errorf("there is no case %s", row[len(row)-1])
		}
	}
}

func cells(line string) []string {
	row := strings.Split(strings.Trim(line, "| \r\n"), " | ")
	for i, cell := range row {
		row[i] = strings.ReplaceAll(strings.Trim(cell, "`"), `\|`, "|")
	}
	return row
}

func rendered(t *testing.T, dialect, template string) string {
	text, err := treetest.Session(t, session.Options{Dialect: dialect}, session.Minion{}).RenderFile(&source.File{Text: template})
	if err != nil {
		return "fails"
	}
	return text
}
