package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
)

// RequisiteOrder is diff's cause for states that are compiled in the same order, but run in another.
var RequisiteOrder = &check.Rule{
	Name:        "requisite-order",
	Explanation: "Since 3008, states run in the order of a graph. Every requisite still holds, but states that have none between them may swap.",
}
