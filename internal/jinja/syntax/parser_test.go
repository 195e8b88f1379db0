package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Tools that edit a template rely on each span being the text as it was saved.
func TestSpansAreOffsetsInTheFile(t *testing.T) {
	file := &source.File{Text: "é\r\n{# note #}\r\n{%- if a.b[0] is odd %}\r\n  {{ f(x,\r\n k=1) | json ~ 'z' -}}\r\n{% endif %}"}
	want := []string{
		"é\r\n",
		"{%- if a.b[0] is odd %}", "a.b[0] is odd", "a.b[0]", "a.b", "a", "0",
		"\r\n  ",
		"{{ f(x,\r\n k=1) | json ~ 'z' -}}", "f(x,\r\n k=1) | json ~ 'z'", "f(x,\r\n k=1) | json", "f(x,\r\n k=1)", "f", "x", "1", "'z'",
		"{% endif %}",
	}
	for _, d := range dialect.All {
		body, err := Parse(value.NewRuntime(t.Context(), d), file, DefaultOptions)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		var walk func(Node)
		walk = func(node Node) {
			got = append(got, file.Text[node.Bounds().Start:node.Bounds().End])
			node.Operands(func(operand *Expr) { walk(*operand) })
		}
		for node := range body.All() {
			walk(node)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", d.Name, got, want)
		}
	}
}

func TestAroundListsTheTagsThatLeadToAPlace(t *testing.T) {
	file := &source.File{Text: "a{% for x in y %}{% if b %}c{% elif d %}{{ e }}{% else %}f{% endif %}g{% endfor %}h"}
	body, err := Parse(value.NewRuntime(t.Context(), dialect.Safe), file, DefaultOptions)
	if err != nil {
		t.Fatal(err)
	}
	for place, want := range map[string]string{
		"c":         "c{% if b %}{% for x in y %}",
		"e }}":      "{{ e }}{% elif d %}{% if b %}{% for x in y %}",
		"{% elif":   "{% elif d %}{% if b %}{% for x in y %}",
		"g":         "g{% for x in y %}",
		"{% endfor": "{% endfor %}{% for x in y %}",
		"h":         "h",
	} {
		var got strings.Builder
		for _, node := range body.Around(strings.Index(file.Text, place)) {
			got.WriteString(file.Text[node.Bounds().Start:node.Bounds().End])
		}
		if got.String() != want {
			t.Errorf("around %q: %s", place, got.String())
		}
	}
}
