package yamlio_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

func TestAdviceFollowsTheTemplate(t *testing.T) {
	for _, test := range []struct{ template, place, advice string }{
		{"a:\n  b: |\n    {{ 'x\\ny\\n' }}\nc: 1\n", "t.sls:3:5:", "| indent(4)"},
		{"a:\n  b: {{ {'x': 1, 'y': 2}|yaml(False) }}\n", "t.sls:2:6:", "several lines"},
		{"a:\n  b: {{ '@x' }}\n", "t.sls:2:6:", "| json"},
		{"a: 1\n{%- if true -%}\nb: 2\n{% endif %}", "t.sls:3:2:", "removed the line break"},
		{"{% for n in [1, 2] %}\na: {{ n }}\n{% endfor %}", "t.sls:2:1:", "a loop"},
		{"a: {{ '\\x01' }}\n", "t.sls:1:4:", `\u0001`},
	} {
		tree := fstest.MapFS{"t.sls": {Data: []byte(test.template)}}
		r, err := session.NewRenderer(session.Options{FileRoots: []fileroots.Root{{FS: tree}}})
		if err != nil {
			t.Fatal(err)
		}
		session, err := r.NewSession(t.Context(), session.Minion{})
		if err != nil {
			t.Fatal(err)
		}
		_, err = session.Compile("t")
		failures := source.Split(err)
		if len(failures) != 1 || !strings.Contains(failures[0].Error(), test.place) || !strings.Contains(failures[0].Hint, test.advice) {
			t.Errorf("%q: want %s and %q, got\n%s", test.template, test.place, test.advice, source.Report(err, strings.Clone))
		}
	}
}
