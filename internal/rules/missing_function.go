package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MissingFunction is a function, or a keyword argument, that the release lacks.
var MissingFunction = &check.Rule{
	Name:        "missing-function",
	Severity:    check.Error,
	Explanation: "The salt function, or one of its arguments, is not in every release.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.UnknownFunction, source.UnknownKeyword) },
}
