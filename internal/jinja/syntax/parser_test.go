package syntax

import (
	"slices"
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
		nodes, err := Parse(value.NewRuntime(t.Context(), d), file, DefaultOptions)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		var walk func(Node)
		walk = func(node Node) {
			got = append(got, file.Text[node.Bounds().Start:node.Bounds().End])
			node.Operands(func(operand *Expr) { walk(*operand) })
		}
		for _, node := range nodes {
			walk(node)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", d.Name, got, want)
		}
	}
}
