package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// MisplacedPipe is a #! line that is not the first.
var MisplacedPipe = &check.Rule{
	Name:        "misplaced-pipe",
	Severity:    check.Error,
	Explanation: "Salt reads a #! line only if it is the very first, and otherwise renders the file with its default pipe.",
	Template:    findMisplacedPipe,
}

// latePipe is a pipe after nothing but comments and blank lines.
var latePipe = memo.Regexp(`\A(?:\s+|#[^!\n].*\n|#\r?\n|\{#(?s:.*?)#\})+(#! ?(\w+(?: *\| *\w+)*))[ \t]*\r?\n`)

func findMisplacedPipe(t *check.Template) {
	if _, named := render.NamedPipe(t.File.Text); named || !check.IsSLS(t.File) || !strings.Contains(t.File.Text, "#!") {
		return
	}
	found := latePipe().FindStringSubmatchIndex(t.File.Text)
	if found == nil {
		return
	}
	// The default pipe does what these would.
	if pipe := strings.ReplaceAll(t.File.Text[found[4]:found[5]], " ", ""); pipe != "jinja|yaml" && pipe != "yaml" && pipe != "yaml_jinja" {
		t.Report(t.File.At(found[2]), "Salt ignores #!"+pipe+", since it does not begin the file")
	}
}
