package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// NoFunction is a state module without a function, or a requisite in a module's place.
var NoFunction = &check.Rule{
	Name:        "no-function",
	Severity:    check.Error,
	Explanation: "A state names no function. Before 3008, a require or a watch in a state module's place passes, and has no effect.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.NoFunction) },
	Unreached:   check.IfLiteral,
}
