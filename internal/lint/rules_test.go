package lint_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/rules"
)

// Each rule's section has an example, whose before has that finding alone and whose after has none. A yaml block is its pillar.
func TestDocumentedRules(t *testing.T) {
	data, err := os.ReadFile("../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	page := string(data)
	if sections := strings.Count(page, "\n## "); sections != len(rules.InLint()) {
		t.Errorf("the page has %d sections for %d rules", sections, len(rules.InLint()))
	}
	for _, rule := range rules.InLint() {
		t.Run(rule.Name, func(t *testing.T) {
			if row := "(#" + rule.Name + ") | " + string(rule.Severity) + " |"; !strings.Contains(page, row) {
				t.Errorf("the table has no row with %q", row)
			}
			_, section, _ := strings.Cut(page, "\n## "+rule.Name+"\n")
			section, _, _ = strings.Cut(section, "\n## ")
			from, to := "2017.7", "3007"
			if sides := regexp.MustCompile("--from (\\S+) --to (\\S+)`").FindStringSubmatch(section); sides != nil {
				from, to = sides[1], sides[2]
			}
			before, after := exampleOf(section)
			example, beside := "salt/t.sls", "pillar/data.sls"
			if other := regexp.MustCompile("In the pillar, beside `(.+?)`").FindStringSubmatch(section); other != nil {
				example, beside = "pillar/data.sls", "pillar/"+other[1]
			}
			withSLS := func(text string) *tree {
				files := map[string]string{"salt/t.sls": "", beside: blockOf(section, "yaml")}
				files[example] = text
				return newTree(t, files)
			}
			broken := withSLS(before)
			if found := broken.lint(from, to, false).Findings; !slices.Equal(rulesOf(found), []string{rule.Name}) {
				t.Errorf("before: %+v", found)
			}
			if found := withSLS(after).lint(from, to, false).Findings; len(found) > 0 {
				t.Errorf("after: %+v", found)
			}
			if !strings.Contains(section, "`--fix` makes this edit") {
				after = before
			}
			broken.fix(from, to)
			if broken.read(example) != after {
				t.Errorf("--fix gives:\n%s", broken.read(example))
			}
		})
	}
}

func blockOf(section, language string) string {
	_, block, _ := strings.Cut(section, "```"+language+"\n")
	block, _, _ = strings.Cut(block, "```")
	return block
}

func exampleOf(section string) (before, after string) {
	for line := range strings.Lines(strings.ReplaceAll(blockOf(section, "diff"), "<BOM>", "\ufeff")) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	return before, after
}
