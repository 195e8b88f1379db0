package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MixedTypes is a comparison of values that have no order.
var MixedTypes = &check.Rule{
	Name:        "mixed-types",
	Severity:    check.Error,
	Explanation: "Python 2 orders values of unlike types; Python 3 refuses to.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.Unorderable) },
}
