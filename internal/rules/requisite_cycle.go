package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// RequisiteCycle is a ring of requisites.
var RequisiteCycle = &check.Rule{
	Name:        "requisite-cycle",
	Severity:    check.Error,
	Explanation: "States wait for each other in a ring, so none of them runs.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.RequisiteCycle) },
	LintOnly:    true,
}
