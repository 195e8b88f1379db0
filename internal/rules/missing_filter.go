package rules

import (
	"fmt"
	"maps"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MissingFilter is a filter or a test that the release lacks. Its finding's Sample is the name.
var MissingFilter = &check.Rule{
	Name:        "missing-filter",
	Severity:    check.Error,
	Explanation: "The filter or test is not in every release.",
	Template: func(t *check.Template) {
		for filter := range check.Expressions[*syntax.Filter](t) {
			checkFilter(t, filter)
		}
	},
	Fails: func(f *check.Failure) bool { return f.Is(source.UnknownFilter) },
}

func checkFilter(t *check.Template, e *syntax.Filter) {
	kind, table := "filter", t.Runtime.Env.Library.Filters
	if e.IsTest {
		kind, table = "test", t.Runtime.Env.Library.Tests
	}
	if table[e.Name] != nil {
		return
	}
	message := fmt.Sprintf("Salt %s has no %s named '%s'", t.Runtime.Release.Salt, kind, e.Name)
	var repairs []check.Repair
	if at := strings.LastIndex(t.Text(e), e.Name); e.Name == "tojson" && e.Input != nil && at+len(e.Name) == len(t.Text(e)) {
		repairs = append(repairs, check.Replacing(e.Span, t.Text(e)[:at]+"json", check.Running))
	} else if hint := source.DidYouMean(e.Name, maps.Keys(table)); hint != "" {
		message += "; " + hint
	}
	t.Report(t.File.At(e.At), message, repairs...).Sample = e.Name
}
