package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/source"
)

// MissingFunction is a function that the release lacks, or a template's call that does not fit one.
var MissingFunction = &check.Rule{
	Name:        "missing-function",
	Severity:    check.Error,
	Explanation: "The function, or one of its arguments, is not in this release of Salt.",
	Template:    faultTest(lacksFunction).inTemplate,
	Run:         faultTest(lacksFunction).inRun,
	Fails: func(f *check.Failure) bool {
		return f.Is(source.UnknownFunction, source.UnknownKeyword) || faultTest(lacksFunction).causes(f)
	},
	Breaks: true,
}

func lacksFunction(f *check.CallFault) bool {
	return f.Problem == catalogue.UnknownFunction || !f.OfState && !f.IsOfName() && f.Problem != catalogue.IgnoredArgument
}
