package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// IndentFilter is diff's cause for a difference in the whitespace that the filter wrote.
var IndentFilter = &check.Rule{
	Name:        "indent-filter",
	Explanation: "Jinja 2.8's indent pads blank lines and drops the last line end; since 2.10 it does neither.",
}

// Indents reports whether the indent filter is applied to the output at a place.
func Indents(place check.Place) bool {
	return slices.ContainsFunc(place.Around(), func(node syntax.Node) bool { return check.Has(node, isOneOf("indent")) })
}
