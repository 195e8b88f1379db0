package yamlio

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func loadRuntime(d *dialect.Dialect) *value.Runtime { return value.NewRuntime(context.Background(), d) }

func textOf(yaml string) *source.Text { return source.Verbatim(&source.File{Path: "f", Text: yaml}) }

func loadReport(d *dialect.Dialect, yaml string) string {
	_, err := Load(loadRuntime(d), textOf(yaml), SLS)
	return source.Report(err, func(text string) string { return text })
}

func TestLoadErrorsNameTheTruePlace(t *testing.T) {
	old, current := dialect.Salt2017, dialect.Salt3007
	for _, test := range []struct {
		dialect *dialect.Dialect
		yaml    string
		want    []string
	}{
		{current, "a:\n  b: 1\n  # note\n\n  c: 2\n d: 3\n", []string{"f:6:2: expected a key", "indentation"}},
		{current, "a:\n  - b\n  - c\n  d: 1\n", []string{"f:4:3: expected a list item", "the list starts at f:2:3"}},
		{current, "é: \"é\\n\"\r\nb: \"x\" y\r\n", []string{"f:2:8: found more text after the end of a value"}},
		{current, "a: 1\nb: echo x: y\n", []string{"f:2:10: mapping values are not allowed", "quotes"}},
		{current, "a: 1\n  b: 2\n", []string{"f:2:4: mapping values are not allowed", "starts at f:1:4"}},
		{current, "a: 1\nb\nc: 2\n", []string{"f:2:1: expected a key followed by ':'"}},
		{current, "a:\n  pkg.installed # note\n    - name: x\n", []string{"f:2:16: expected ':' after 'pkg.installed'", "f:3:5"}},
		{current, "a:\n  pkg.installed\n    - name: x\n", []string{"f:2:16: expected ':' after 'pkg.installed'", "f:3:11"}},
		{current, "- name:x\n  user: y\n", []string{"f:1:7: expected a space after this ':'"}},
		{current, "- a: 1\n-b: 2\n", []string{"f:2:1:", "space after the '-'"}},
		{current, "a: 'x\nb: 1\nc: '0644'\n", []string{"f:1:4: the quote ' that opens here is not closed", "f:3:4"}},
		{current, "a: [ -f x ] && true\n", []string{"f:1:13: found '&' after the end of a value"}},
		{old, "a: [x, y\nb: salt://z\nc: [1]\n", []string{"f:1:4: the '[' that opens here is never closed"}},
		{current, "a: 1\n<<<<<<< HEAD\nb: 2\n", []string{"f:2:1:", "merge conflict"}},
		{current, "a:\n\u00a0\u00a0b: 1\n  c: 2\n", []string{"f:3:4:", "no-break spaces"}},
		{current, "a: 1\nb: - c\n", []string{"f:2:4: a list item"}},
		{current, "a: 1\nb: [1, 2\n", []string{"f:2:4: the '[' that opens here is never closed"}},
		{current, "a: {b: 1,\n  c: 2]\n", []string{"f:2:7: expected ',' or '}', but found ']'", "opens at f:1:4"}},
		{current, "a: 1\nb: 'x\nc: 2\n", []string{"f:2:4: the quote ' that opens here is never closed"}},
		{current, "a: |\n    x\n  # note\n    y\n", []string{"f:4:5: this line is indented too little"}},
		{current, "a:\n  b: 1\n  'b': 2\n", []string{"f:3:3: conflicting ID 'b'", "first defined at f:2:3"}},
		{current, "a:\n\tb: 1\n", []string{"f:2:1: illegal tab character", "spaces"}},
		{current, "a: \"^\\d\"\n", []string{`f:1:6: unknown escape \d`, "single quotes"}},
		{current, "a: &x 1\nb: &x 2\n", []string{"f:2:4: duplicate anchor &x", "f:1:4"}},
		{current, "a: 1\nb: *.conf\n", []string{"f:2:4: '*' must be followed", "quotes"}},
		{current, "a: 1\nb: {{ name }}\n", []string{"f:2:5: unacceptable key", "double curly"}},
		{current, "a: 1\nb: !!python/tuple [1]\n", []string{"f:2:4: Salt has no constructor for the tag !!python/tuple"}},
		{current, "a: 1\n---\nb: 2\n", []string{"f:2:1: found a second document"}},
		{current, "a: b: c\nd: @\n", []string{"f:1:5: mapping values"}},
		{current, "a: caf\xe9\n", []string{"f:1:7:", "UTF-8"}},
		{old, "a: 1\nb: {u'url': u'http://x'}\n", []string{"f:2:19: found unexpected ':'", "Python 2", "| json"}},
		{old, "a: u'x' + open('f').read() + 'y'\n", []string{"f:1:4:", "never evaluated"}},
		{old, "a: 2021-13-45\n", []string{"f:1:4:", "timestamp"}},
	} {
		report := loadReport(test.dialect, test.yaml)
		for _, want := range test.want {
			if !strings.Contains(report, want) {
				t.Errorf("%q: want %q in\n%s", test.yaml, want, report)
			}
		}
	}
}

func TestLoadMeetsLimits(t *testing.T) {
	levels := func(count int, format string) string {
		yaml := "a0: &a0 [x]\n"
		for i := range count {
			yaml += fmt.Sprintf(format, i+1, i)
		}
		return yaml
	}
	for name, yaml := range map[string]string{
		"itself":        "a: 1\nb: &b [*b]\n",
		"merged itself": "a: 1\nb: &b {<<: *b}\n",
		"multiplying":   levels(40, "a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n"),
		"chained":       levels(1100, "a%[1]d: &a%[1]d [*a%[2]d]\n"),
		"deep":          "a: 1\nb: " + strings.Repeat("[", 2000) + strings.Repeat("]", 2000),
		"very deep":     "a: 1\nb: " + strings.Repeat("[", 20000),
		"very indented": "a: 1\nb:\n" + strings.Repeat("- ", 20000),
		"long number":   "a: 1\nb: " + strings.Repeat("9", maxIntegerLength+1),
	} {
		_, err := Load(loadRuntime(dialect.Safe), textOf(yaml), Filter)
		var exception *value.Exception
		if !errors.As(err, &exception) || exception.Class != value.LimitExceeded || source.Split(err)[0].Pos.Line() < 2 {
			t.Errorf("%s: got %v, want a limit with its line", name, err)
		}
	}
}

func TestReadInput(t *testing.T) {
	rt := loadRuntime(dialect.Salt2017)
	for _, text := range []string{
		"{\r\n\t\"z\": \"2021-03-04\",\r\n\t\"a\": [\"u'x'\", 1e3, \"\\ud83d\\ude80\"]\r\n}",
		"z:\t2021-03-04\r\na: [u'x', 1000.0, 🚀]\r\n",
		"{z: 2021-03-04, a: [u'x', 1000., 🚀]}",
	} {
		data, err := ReadInput(rt, &source.File{Path: "grains", Text: text})
		if err != nil {
			t.Fatal(err)
		}
		got, _ := rt.Repr(data)
		if want := `OrderedDict([(u'z', u'2021-03-04'), (u'a', [u"u'x'", 1000.0, u'\U0001f680'])])`; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
