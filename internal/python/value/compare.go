package value

import (
	"cmp"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Compare applies one of the six comparison operators.
func (rt *Runtime) Compare(op Op, a, b Value) (bool, error) {
	if op == Eq || op == Ne {
		equal, err := rt.Equal(a, b)
		return equal == (op == Eq), err
	}
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			return op.holds(cmp.Compare(x, y)), nil
		}
	}
	if x, xKind, ok := textOf(a); ok {
		if y, yKind, ok := textOf(b); ok && (xKind == kindBytes) == (yKind == kindBytes) {
			_, err := unify(x, xKind, y, yKind)
			return op.holds(strings.Compare(x, y)), cmp.Or(err, rt.Budget.spend(min(len(x), len(y))))
		}
	}
	if IsNumber(a) && IsNumber(b) {
		order, ordered := compareNumbers(a, b)
		return ordered && op.holds(order), nil
	}
	return rt.compareOthers(op, a, b)
}

func (op Op) holds(order int) bool {
	switch op {
	case Lt:
		return order < 0
	case Le:
		return order <= 0
	case Gt:
		return order > 0
	case Ge:
		return order >= 0
	}
	return (order == 0) == (op == Eq)
}

func (rt *Runtime) compareOthers(op Op, a, b Value) (bool, error) {
	if err := cmp.Or(failIfUndefined(a), failIfUndefined(b)); err != nil {
		return false, err
	}
	if err := rt.Budget.Enter(); err != nil {
		return false, err
	}
	defer rt.Budget.Leave()
	if x, y, ok := likeSequences(a, b); ok {
		index, err := rt.firstDifference(x, y)
		if err != nil || index == min(len(x), len(y)) {
			return op.holds(len(x) - len(y)), err
		}
		return rt.Compare(op, x[index], y[index])
	}
	if isSetLike(a) && isSetLike(b) {
		return rt.compareSets(op, a.(Sized), b.(Sized))
	}
	if operand := operandOf(a, b); operand != nil {
		holds, err := operand.Operate(op, a, b)
		return Truthy(holds), err
	}
	if x, ok := a.(Sortable); ok {
		if order, ok := x.Order(b); ok {
			return op.holds(order), nil
		}
	}
	if !rt.Python.OrdersUnlikeTypes || isTime(a) || isTime(b) {
		return false, TypeError.New("'%s' not supported between instances of '%s' and '%s'", op, rt.TypeName(a), rt.TypeName(b)).WithKind(source.Unorderable).About(a, b)
	}
	order, err := rt.fallbackOrder(a, b)
	return op.holds(order), err
}

func failIfUndefined(v Value) error {
	if undefined, ok := v.(*Undefined); ok {
		return undefined.Fail()
	}
	return nil
}

// fallbackOrder is Python 2's order for values that define none: None, numbers, then by name of type.
func (rt *Runtime) fallbackOrder(a, b Value) (int, error) {
	if x, ok := a.(*Dict); ok {
		if y, ok := b.(*Dict); ok {
			return rt.orderDicts(x, y)
		}
	}
	rank := func(v Value) string {
		switch {
		case v == None:
			return ""
		case IsNumber(v):
			return " "
		}
		return rt.TypeName(v)
	}
	order := strings.Compare(rank(a), rank(b))
	if order == 0 && a != b {
		return 0, Unsupported.New("Python 2 orders two %s objects by their addresses in memory", rt.TypeName(a))
	}
	return order, nil
}

// orderDicts goes by size, then by the least key at which each differs from the other, then by its value.
func (rt *Runtime) orderDicts(x, y *Dict) (int, error) {
	if x.Len() != y.Len() {
		return x.Len() - y.Len(), nil
	}
	xKey, err := rt.leastDifferingKey(x, y)
	if xKey == nil || err != nil {
		return 0, err
	}
	yKey, err := rt.leastDifferingKey(y, x)
	if yKey == nil || err != nil {
		return 0, err
	}
	less, err := rt.Compare(Lt, Pair(xKey, x.Find(xKey)), Pair(yKey, y.Find(yKey)))
	if less {
		return -1, err
	}
	return 1, err
}

func (rt *Runtime) leastDifferingKey(x, y *Dict) (least Value, err error) {
	for key, v := range x.Stored() {
		skip := false
		if least != nil {
			skip, err = rt.Compare(Lt, least, key)
		}
		if other := y.Find(key); other != nil && !skip && err == nil {
			skip, err = rt.sameOrEqual(v, other)
		}
		if err != nil {
			return nil, err
		}
		if !skip {
			least = key
		}
	}
	return least, nil
}
