package value

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
)

// Op is a binary operator.
type Op uint8

// The operators that Operate applies, then those that Compare does.
const (
	Add Op = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
)

func (op Op) String() string {
	return [...]string{"+", "-", "*", "/", "//", "%", "**", "==", "!=", "<", "<=", ">", ">="}[op]
}

// Operate applies an arithmetic operator.
func (rt *Runtime) Operate(op Op, a, b Value) (Value, error) {
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			if result, fits := operateSmall(op, int64(x), int64(y)); fits {
				return Int(result), nil
			}
		}
	}
	if IsNumber(a) && IsNumber(b) {
		return rt.operateNumbers(op, a, b)
	}
	result, err := rt.operateOthers(op, a, b)
	if result != nil || err != nil {
		return result, err
	}
	if err := cmp.Or(failIfUndefined(a), failIfUndefined(b)); err != nil {
		return nil, err
	}
	if operand := operandOf(a, b); operand != nil {
		return operand.Operate(op, a, b)
	}
	failure := TypeError.New("unsupported operand type(s) for %s: '%s' and '%s'", op, rt.TypeName(a), rt.TypeName(b)).About(a, b)
	_, aIsText := AsString(a)
	if _, bIsText := AsString(b); op == Add && (aIsText || bIsText) {
		failure.Advice = "~ joins any two values as text"
	}
	return nil, failure
}

// operateOthers gives nil for operands that the operator does not take.
func (rt *Runtime) operateOthers(op Op, a, b Value) (Value, error) {
	text, kind, isText := textOf(a)
	switch {
	case op == Mod && Bare(a) != a:
		return nil, refuseYamlex("the operator %")
	case op == Mod && isText:
		return rt.percent(text, kind, b)
	case op == Add && isText:
		return rt.concatText(text, kind, b)
	case isTime(a) || isTime(b):
		return rt.operateTimes(op, a, b)
	case op == Add:
		return rt.concatSequences(a, b)
	case op == Mul && IsNumber(a):
		return rt.repeat(b, a)
	case op == Mul:
		return rt.repeat(a, b)
	case op == Sub:
		return rt.subtractSets(a, b)
	}
	return nil, nil
}

func (rt *Runtime) concatText(x string, xKind textKind, b Value) (Value, error) {
	y, yKind, ok := textOf(b)
	if !ok {
		return nil, nil
	}
	kind, err := unify(x, xKind, y, yKind)
	switch {
	case err != nil:
		return nil, err
	case xKind == kindMarkup && yKind != kindMarkup:
		y = EscapeHTML(y)
	case yKind == kindMarkup && xKind != kindMarkup:
		x, kind = EscapeHTML(x), kindMarkup
	}
	if err := rt.Budget.makeBytes(len(x) + len(y)); err != nil {
		return nil, err
	}
	return rt.wrap(kind, rt.Join([]string{x, y}, "")), nil
}

func (rt *Runtime) concatSequences(a, b Value) (Value, error) {
	x, y, ok := likeSequences(a, b)
	if !ok {
		return nil, nil
	}
	if err := rt.Budget.makeItems(len(x) + len(y)); err != nil {
		return nil, err
	}
	if first, isList := a.(*List); isList {
		joined := first.WithItems(append(make([]Value, 0, len(x)+len(y)), x...))
		joined.Extend(b.(*List))
		return joined, nil
	}
	return NewTuple(slices.Concat(x, y)...), nil
}

// sequenceLike makes a list if model is one, and otherwise a tuple.
func sequenceLike(model Value, items []Value) Value {
	if _, ok := model.(*List); ok {
		return NewList(items...)
	}
	return NewTuple(items...)
}

func (rt *Runtime) repeat(sequence, times Value) (Value, error) {
	text, kind, isText := textOf(sequence)
	items, isSequence := AsSequence(sequence)
	if !isText && !isSequence || AsBig(times) == nil {
		return nil, nil
	}
	count, err := rt.Index(times)
	if err != nil {
		return nil, err
	}
	if count < 0 || len(text)+len(items) == 0 {
		count = 0
	}
	if err := cmp.Or(rt.Budget.makeBytes(product(len(text), count)), rt.Budget.makeItems(product(len(items), count))); err != nil {
		return nil, err
	}
	if isText {
		return kind.wrap(strings.Repeat(text, count)), nil
	}
	return sequenceLike(sequence, slices.Repeat(items, count)), nil
}

// product multiplies two sizes, stopping at one that is over any limit and still safe to add to.
func product(a, b int) int {
	const huge = math.MaxInt / 4
	if a != 0 && b > huge/a {
		return huge
	}
	return a * b
}

// Negate is Python's -v.
func (rt *Runtime) Negate(v Value) (Value, error) {
	switch n := v.(type) {
	case Float:
		return -n, nil
	case Int, Bool:
		return rt.Operate(Sub, Int(0), v)
	case *BigInt:
		return rt.integer(new(big.Int).Neg(n.Int), true), nil
	case *TimeDelta:
		return rt.operateTimes(Sub, &TimeDelta{}, v)
	}
	return nil, rt.wrongType(v, "bad operand type for unary -: '%s'", rt.TypeName(v))
}

// Plus is Python's +v.
func (rt *Runtime) Plus(v Value) (Value, error) {
	switch v.(type) {
	case Int, Float, *BigInt, *TimeDelta:
		return v, nil
	case Bool:
		return rt.ToInt(v)
	}
	return nil, rt.wrongType(v, "bad operand type for unary +: '%s'", rt.TypeName(v))
}

// Abs is Python's abs(v).
func (rt *Runtime) Abs(v Value) (Value, error) {
	switch n := v.(type) {
	case Float:
		return Float(math.Abs(float64(n))), nil
	case *TimeDelta:
		if n.Days < 0 {
			return rt.Negate(v)
		}
	case Int, Bool, *BigInt:
		if AsBig(v).Sign() < 0 {
			return rt.Negate(v)
		}
	default:
		return nil, rt.wrongType(v, "bad operand type for abs(): '%s'", rt.TypeName(v))
	}
	return rt.Plus(v)
}
