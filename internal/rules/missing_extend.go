package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MissingExtend is an extension that matches no state.
var MissingExtend = &check.Rule{
	Name:        "missing-extend",
	Severity:    check.Error,
	Explanation: "An extend names a state that does not exist.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.MissingExtend) },
	LintOnly:    true,
	Unreached:   check.IfLiteral,
}
