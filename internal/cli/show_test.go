package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
)

// awkward holds what a careless dumper would write so that it reads back as something else.
const awkward = `a:
  test.nop:
    - words: ['yes', 'No', 'null', '~', '', '0644', '1e3', '1_000', '12:30', '2020-01-01', '0x1f', '.inf', '=', '<<', "u'x'"]
    - marks: [' lead', 'trail ', 'a: b', 'a #b', '*a', '- a', '{a}', '@a', "it's", 'café', "\e[0m", "\x85", "\u2028", "a\tb"]
    - texts: ["a\nb", "a\nb\n", "a\n\n", "\n a", " a\nb", "a \nb", "a\r\nb", "\ta\nb", "a\n---\nb", "a\n# b"]
    - others: [1.0, 1.0e+30, -0.5, 123456789012345678901234567890, true, null, [], {}, {1: a, '2': b, null: c}]
`

func TestShownYAMLReadsBack(t *testing.T) {
	root := t.TempDir()
	show := func(text string, args ...string) string {
		if err := os.WriteFile(filepath.Join(root, "t.sls"), []byte("#!yaml\n"+text), 0o600); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if Run(t.Context(), append([]string{"saltrender", "show", "t", "--file-root", root}, args...), Streams{Out: &out, Err: &out}) != exitOK {
			t.Fatal(&out)
		}
		return out.String()
	}
	for _, d := range dialect.All {
		want, shown := show(awkward, "--salt", d.Name, "--out", "json"), show(awkward, "--salt", d.Name)
		if got := show(shown, "--salt", d.Name, "--out", "json"); got != want {
			t.Errorf("%s: %s\nreads back as %s\nnot %s", d.Name, shown, got, want)
		}
	}
}
