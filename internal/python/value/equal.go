package value

import "slices"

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
	case Operand:
		equal, err := y.Operate(Eq, a, b)
		return Truthy(equal), err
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
	if err := rt.Budget.Enter(); err != nil {
		return false, err
	}
	defer rt.Budget.Leave()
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
	return shared, rt.Budget.spend(shared * bytesPerItem)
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
	return !orderMatters || slices.EqualFunc(x.Keys(), y.Keys(), sameKey), rt.Budget.spend(x.Len() * bytesPerItem)
}

// equalScalars is == for values that hold no others.
func equalScalars(a, b Value) bool {
	if a == b {
		return true
	}
	if s, ok := b.(*SLSString); ok {
		return s.Equal(a)
	}
	switch a := a.(type) {
	case Str:
		return isName(b, string(a))
	case Markup:
		return isName(b, string(a))
	case ByteStr:
		return IsASCII(string(a)) && isName(b, string(a))
	case Keyed:
		return a.Equal(b)
	}
	if !IsNumber(a) || !IsNumber(b) {
		return false
	}
	order, ordered := compareNumbers(a, b)
	return ordered && order == 0
}
