package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// OperatorPrecedence is arithmetic that the releases group differently.
var OperatorPrecedence = &check.Rule{
	Name:        "operator-precedence",
	Severity:    check.Warning,
	Explanation: "Jinja 2.8 binds + < - < ~ < * < / < // < %, while later ones read * / // % from left to right.",
	Explains: func(c *check.Change) bool {
		return c.From.Jinja.OperatorLadder != c.To.Jinja.OperatorLadder && c.Uses(mixesOperators)
	},
}

// mixesOperators reports whether e is a product or a quotient of another, by a different operator.
func mixesOperators(e syntax.Expr) bool {
	multiplicative := []syntax.Operator{"*", "/", "//", "%"}
	outer, isBinary := e.(*syntax.Binary)
	if !isBinary {
		return false
	}
	inner, nested := outer.Left.(*syntax.Binary)
	return nested && inner.Op != outer.Op && slices.Contains(multiplicative, outer.Op) && slices.Contains(multiplicative, inner.Op)
}
