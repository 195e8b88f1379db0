package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MalformedRequisite is one that is not a list of single targets.
var MalformedRequisite = &check.Rule{
	Name:        "malformed-requisite",
	Severity:    check.Error,
	Explanation: "A requisite is not a list of single targets. Before 3008, only some kinds are checked, and a second target in one item is ignored.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.MalformedRequisite) },
	Unreached:   check.IfLiteral,
}
