package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MissingRequisite is a requisite that matches no state.
var MissingRequisite = &check.Rule{
	Name:        "missing-requisite",
	Severity:    check.Error,
	Explanation: "A requisite names a state that does not exist.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.MissingRequisite) },
	LintOnly:    true,
	Unreached:   check.IfLiteral,
}
