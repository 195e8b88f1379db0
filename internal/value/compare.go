package value

import (
	"cmp"
	"slices"
	"strings"
)

// Equal is Python's a == b.
func (rt *Runtime) Equal(a, b Value) (bool, error) {
	switch x := a.(type) {
	case Str:
		if y, ok := b.(Str); ok {
			return x == y, nil
		}
	case Int:
		if y, ok := b.(Int); ok {
			return x == y, nil
		}
	case *Undefined:
		return IsUndefined(b), x.FailIfStrict()
	}
	switch y := b.(type) {
	case *Undefined:
		return false, y.FailIfStrict()
	case *List, *Tuple, *Dict, *Set, *DictView:
		return rt.equalContainers(a, b)
	case *Range:
		x, ok := a.(*Range)
		return ok && (x == y || !rt.Python.OpaqueRanges && x.sameItems(y)), nil
	}
	return equalScalars(a, b), nil
}

// sameOrEqual is how a container compares its items: an object equals itself without being asked.
func (rt *Runtime) sameOrEqual(a, b Value) (bool, error) {
	if a == b {
		return true, nil
	}
	return rt.Equal(a, b)
}

func (rt *Runtime) equalContainers(a, b Value) (bool, error) {
	if err := rt.Enter(); err != nil {
		return false, err
	}
	defer rt.Leave()
	if x, y, ok := likeSequences(a, b); ok {
		if len(x) != len(y) {
			return false, nil
		}
		index, err := rt.firstDifference(x, y)
		return index == len(x), err
	}
	if x, ok := a.(*Dict); ok {
		y, ok := b.(*Dict)
		if !ok || x.Len() != y.Len() {
			return false, nil
		}
		return rt.equalDicts(x, y)
	}
	if isSetLike(a) && isSetLike(b) {
		return rt.compareSets(Eq, a.(Sized), b.(Sized))
	}
	return a == b, nil
}

// likeSequences is the items of two lists, or of two tuples.
func likeSequences(a, b Value) (x, y []Value, ok bool) {
	x, aIsSequence := AsSequence(a)
	y, bIsSequence := AsSequence(b)
	_, aIsList := a.(*List)
	_, bIsList := b.(*List)
	return x, y, aIsSequence && bIsSequence && aIsList == bIsList
}

func (rt *Runtime) firstDifference(x, y []Value) (int, error) {
	shared := min(len(x), len(y))
	for i := range shared {
		if equal, err := rt.sameOrEqual(x[i], y[i]); !equal || err != nil {
			return i, err
		}
	}
	return shared, rt.spend(shared * bytesPerItem)
}

func (rt *Runtime) equalDicts(x, y *Dict) (bool, error) {
	for key, v := range x.Stored() {
		other := y.Find(key)
		if other == nil {
			return false, nil
		}
		if equal, err := rt.sameOrEqual(v, other); !equal || err != nil {
			return false, err
		}
	}
	orderMatters := x.Kind != Plain && y.Kind != Plain
	return !orderMatters || slices.EqualFunc(x.Keys(), y.Keys(), sameKey), rt.spend(x.Len() * bytesPerItem)
}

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
			return op.holds(strings.Compare(x, y)), cmp.Or(err, rt.spend(min(len(x), len(y))))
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
	if err := rt.Enter(); err != nil {
		return false, err
	}
	defer rt.Leave()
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
	if x, ok := a.(Sortable); ok {
		if order, ok := x.Order(b); ok {
			return op.holds(order), nil
		}
	}
	if !rt.Python.OrdersUnlikeTypes || isTime(a) || isTime(b) {
		return false, TypeError.New("'%s' not supported between instances of '%s' and '%s'", op, rt.TypeName(a), rt.TypeName(b))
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

// Contains is Python's member in container.
func (rt *Runtime) Contains(container, member Value) (bool, error) {
	switch c := container.(type) {
	case *Dict:
		if err := CheckKey(member); err != nil {
			return false, err
		}
		return c.indexOf(member) >= 0, nil
	case Str, ByteStr, Markup, Bytes:
		return rt.containsText(container, member)
	case *List, *Tuple:
		items, _ := AsSequence(c)
		index, err := rt.find(items, member)
		return index >= 0, err
	case Container:
		return c.Contains(rt, member)
	case Iterable, *Undefined:
		return rt.yields(container, member)
	}
	return false, TypeError.New("argument of type '%s' is not iterable", rt.TypeName(container))
}

// find is the index of the first item that equals member, or -1.
func (rt *Runtime) find(items []Value, member Value) (int, error) {
	for i, item := range items {
		if equal, err := rt.sameOrEqual(item, member); equal || err != nil {
			return i, cmp.Or(err, rt.spend(i*bytesPerItem))
		}
	}
	return -1, rt.spend(len(items) * bytesPerItem)
}

// yields walks an iterable only as far as member.
func (rt *Runtime) yields(iterable, member Value) (bool, error) {
	iterator, err := rt.Iterate(iterable)
	for err == nil {
		var item Value
		if item, err = iterator.Next(); item == nil || err != nil {
			break
		}
		if equal, err := rt.sameOrEqual(item, member); equal || err != nil {
			return equal, err
		}
		err = rt.Step()
	}
	return false, err
}

func (rt *Runtime) containsText(container, member Value) (bool, error) {
	text, kind, _ := textOf(container)
	part, partKind, ok := textOf(member)
	if !ok && kind == kindBytes && AsBig(member) != nil {
		part, err := byteOf(member)
		return strings.Contains(text, part), err
	}
	if !ok {
		return false, TypeError.New("'in <string>' requires string as left operand, not %s", rt.TypeName(member))
	}
	_, err := unify(text, kind, part, partKind)
	return strings.Contains(text, part), cmp.Or(err, rt.spend(len(text)))
}

func byteOf(integer Value) (string, error) {
	n, ok := AsInt(integer)
	if !ok || n < 0 || n > 0xff {
		return "", ValueError.New("byte must be in range(0, 256)")
	}
	return string([]byte{byte(n)}), nil
}
