package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MissingInclude is a name that matches no SLS.
var MissingInclude = &check.Rule{
	Name:        "missing-include",
	Severity:    check.Error,
	Explanation: "An include or a top file names an SLS that no root holds.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.MissingSLS) },
	LintOnly:    true,
	Unreached:   check.IfLiteral,
}
