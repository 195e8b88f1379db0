package engine

import (
	"math"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// regroup is an operation as Python reads it where Jinja writes it without the parentheses that it
// needs, or nil if it means what it says.
func (c *compiler) regroup(e syntax.Expr) syntax.Expr {
	if c.folder.evaluating {
		return nil
	}
	if power, ok := e.(*syntax.Binary); ok && power.Op == "**" {
		if base, ok := power.Left.(*syntax.Literal); ok && isNegative(base.Value) {
			magnitude, _ := c.rt.Negate(base.Value)
			positive := *power
			positive.Left = &syntax.Literal{Span: base.Span, Value: magnitude}
			return &syntax.Unary{Span: power.Span, Op: "-", Operand: &positive}
		}
	}
	if !c.rules.BareComparisons {
		return nil
	}
	return regroupComparisons(e)
}

func isNegative(v value.Value) bool {
	switch v := v.(type) {
	case value.Int:
		return v < 0
	case *value.BigInt:
		return v.Int.Sign() < 0
	case value.Float:
		return math.Signbit(float64(v))
	}
	return false
}

// regroupComparisons lets an operator bind to the nearest operand of a comparison: (a < b) + 1 is a < b + 1.
func regroupComparisons(e syntax.Expr) syntax.Expr {
	var joined chain
	switch e := e.(type) {
	case *syntax.Compare:
		if !isComparison(e.First) && !slices.ContainsFunc(e.Links, func(l syntax.Comparison) bool { return isComparison(l.Right) }) {
			return nil
		}
		joined = chainOf(e)
	case *syntax.Unary:
		if e.Op == "not" || !isComparison(e.Operand) {
			return nil
		}
		joined = chainOf(e.Operand)
		joined[0].Right = &syntax.Unary{Span: e.Span, Op: e.Op, Operand: joined[0].Right}
	case *syntax.Binary:
		if e.Op == "and" || e.Op == "or" || !isComparison(e.Left) && !isComparison(e.Right) {
			return nil
		}
		left, right := chainOf(e.Left), chainOf(e.Right)
		last := &left[len(left)-1]
		last.Right = &syntax.Binary{Span: e.Span, At: e.At, Op: e.Op, Left: last.Right, Right: right[0].Right}
		joined = slices.Concat(left, right[1:])
	case *syntax.Slice:
		if !isComparison(e.Object) {
			return nil
		}
		slice := *e
		joined = chainOf(e.Object)
		slice.Object, joined[len(joined)-1].Right = joined[len(joined)-1].Right, &slice
	default:
		return nil
	}
	return &syntax.Compare{Span: e.Bounds(), First: joined[0].Right, Links: joined[1:]}
}

func isComparison(e syntax.Expr) bool {
	_, ok := e.(*syntax.Compare)
	return ok
}

// chain is the operands of a comparison, each with the operator before it.
type chain []syntax.Comparison

func chainOf(e syntax.Expr) chain {
	compare, ok := e.(*syntax.Compare)
	if !ok {
		return chain{{Right: e}}
	}
	operands := chainOf(compare.First)
	for _, l := range compare.Links {
		inner := chainOf(l.Right)
		inner[0].At, inner[0].Op = l.At, l.Op
		operands = append(operands, inner...)
	}
	return operands
}
