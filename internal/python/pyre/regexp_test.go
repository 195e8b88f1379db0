package pyre

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

func substitute(d *dialect.Dialect, pattern, replacement, text string) string {
	re, err := Compile(value.NewRuntime(context.Background(), d), pattern, 0)
	if err == nil {
		text, err = re.Sub(text, replacement, 0)
	}
	if value.Caught(err, PatternError) {
		return "error"
	}
	return text
}

func TestSubFollowsEachPython(t *testing.T) {
	for _, c := range []struct{ pattern, replacement, text, python2, python3 string }{
		{`(?P<k>\w+)=(\d+)`, `\2:\g<k>`, "port=80", "80:port", "80:port"},
		{`\w`, "-", "aé", "-é", "--"},
		{`(?u)\bé`, "-", "é aé", "- aé", "- aé"},
		{`x*`, "-", "axb", "-a-b-", "-a--b-"},
		{`(a)|b`, `<\1>`, "ab", "error", "<a><>"},
		{`\e`, "-", "e", "-", "error"},
		{`a`, `\d`, "a", `\d`, "error"},
		{`a$`, "-", "a\n", "-\n", "-\n"},
		{`a\Z`, "-", "a\n", "a\n", "a\n"},
		{`b{,2}c(?i)`, "-", "BBBc", "B-", "B-"},
		{`(?i:a)b`, "-", "AB Ab", "error", "AB -"},
		{`[a-c-[b]]`, "-", "b]", "-", "-"},
		{`[^\W\d]`, "-", "a1 ", "-1 ", "-1 "},
		{"(?x) a \\  b # note", "-", "a b", "-", "-"},
		{`(<)?a(?(1)>)`, "-", "<a> <a", "- <-", "- <-"},
		{`(?P<q>['"]).*?(?P=q)`, `\101`, `"it's"`, "A", "A"},
		{`(?<=a+)b`, "-", "ab", "error", "error"},
		{`a**`, "-", "a", "error", "error"},
		{`(a`, "-", "a", "error", "error"},
		{`[b-a]`, "-", "a", "error", "error"},
	} {
		for d, want := range map[*dialect.Dialect]string{dialect.Salt2017: c.python2, dialect.Salt3007: c.python3} {
			if got := substitute(d, c.pattern, c.replacement, c.text); got != want {
				t.Errorf("%s: re.sub(%q, %q, %q) = %q, want %q", d.Name, c.pattern, c.replacement, c.text, got, want)
			}
		}
	}
}

func TestEscapedTextMatchesOnlyItself(t *testing.T) {
	const text = "a.b [c]* \\d é\n#_-\x00"
	for _, d := range dialect.All {
		pattern := Escape(value.NewRuntime(context.Background(), d), text)
		if got := substitute(d, pattern, "-", text+"aXb"); got != "-aXb" {
			t.Errorf("%s: %q left %q", d.Name, pattern, got)
		}
	}
}

func TestRunawayPatternStops(t *testing.T) {
	rt := value.NewRuntime(context.Background(), dialect.Safe)
	rt.Budget.Limits.Regex = time.Millisecond
	re, err := Compile(rt, `(a|aa)+$`, 0)
	if err == nil {
		_, err = re.Search(strings.Repeat("a", 100) + "!")
	}
	var exception *value.Exception
	if !errors.As(err, &exception) || exception.Class != value.LimitExceeded {
		t.Errorf("got %v, want a limit to be exceeded", err)
	}
}

func TestFnmatch(t *testing.T) {
	for _, c := range []struct {
		name, pattern string
		want          bool
	}{
		{"web1.example.com", "web*.com", true}, {"a/b", "a*", true}, {"Web", "web", false}, {"é", "?", true},
		{"web3", "web[1-3]", true}, {"web3", "web[!1-3]", false}, {"]", "[]]", true}, {"[a", "[a", true},
		{"b", "[^a]", false}, {"*", `\*`, false}, {"", "**", true}, {"aab", "*ab", true}, {"-", "[a-]", true},
	} {
		if got := Fnmatch(c.name, c.pattern); got != c.want {
			t.Errorf("Fnmatch(%q, %q) = %v", c.name, c.pattern, got)
		}
	}
}
