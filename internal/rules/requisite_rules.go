package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// RequisiteRules is a requisite that only one release can follow.
var RequisiteRules = &check.Rule{
	Name:        "requisite-rules",
	Explanation: "The releases match requisites by different rules: bare IDs, modules, and the SLS files that an SLS includes.",
	Fails: func(f *check.Failure) bool {
		return f.Is(source.MissingRequisite, source.MissingExtend, source.RequisiteCycle)
	},
}
