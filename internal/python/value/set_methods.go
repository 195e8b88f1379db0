package value

import "slices"

// A setOperation combines a set with an iterable. It may change the set, and gives the result.
type setOperation func(rt *Runtime, s *Set, other Value) (*Set, error)

func setMethod(name string, run func(*Runtime, *Set, Args) (Value, error), params ...string) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) { return run(rt, args.At(0).(*Set), args) }, params...)
}

func setMethods() []Builtin {
	add := func(rt *Runtime, s *Set, other Value) (*Set, error) { return s, rt.updateSet(s, other) }
	remove := func(rt *Runtime, s *Set, other Value) (*Set, error) { return s, rt.removeFromSet(s, other) }
	return []Builtin{
		setMethod("add", addToSet, "item"),
		setMethod("remove", discarder(true), "item"),
		setMethod("discard", discarder(false), "item"),
		setMethod("pop", popFromSet),
		setMethod("clear", func(rt *Runtime, s *Set, _ Args) (Value, error) {
			*s = *rt.setOf(nil)
			return None, nil
		}),
		setMethod("copy", func(rt *Runtime, s *Set, _ Args) (Value, error) { return rt.ToSet(s) }),
		setMethod("union", func(rt *Runtime, s *Set, args Args) (Value, error) {
			return rt.foldSets(rt.setOf(nil), add, args.Positional)
		}, "*"),
		setMethod("intersection", deriving(intersect), "*"),
		setMethod("difference", deriving((*Runtime).setDifference), "*"),
		setMethod("symmetric_difference", deriving(symmetricDifference), "other"),
		setMethod("update", updating(add), "*"),
		setMethod("intersection_update", updating(intersect), "*"),
		setMethod("difference_update", updating(remove), "*"),
		setMethod("symmetric_difference_update", updating(toggle), "other"),
		setMethod("issubset", inclusionTest(Le), "other"),
		setMethod("issuperset", inclusionTest(Ge), "other"),
		method("isdisjoint", disjoint, "other"),
	}
}

func (rt *Runtime) foldSets(s *Set, operation setOperation, others []Value) (result *Set, err error) {
	for i := 0; i < len(others) && err == nil; i++ {
		s, err = operation(rt, s, others[i])
	}
	return s, err
}

// deriving is a method that gives a new set, by an operation that leaves its own unchanged.
func deriving(operation setOperation) func(*Runtime, *Set, Args) (Value, error) {
	return func(rt *Runtime, s *Set, args Args) (Value, error) {
		if len(args.From(1)) == 0 {
			return rt.ToSet(s)
		}
		return rt.foldSets(s, operation, args.From(1))
	}
}

func updating(operation setOperation) func(*Runtime, *Set, Args) (Value, error) {
	return func(rt *Runtime, s *Set, args Args) (Value, error) {
		result, err := rt.foldSets(s, operation, args.From(1))
		if err == nil {
			*s = *result
		}
		return None, err
	}
}

func intersect(rt *Runtime, s *Set, other Value) (*Set, error) {
	if set, ok := other.(*Set); ok && set == s {
		return rt.ToSet(s)
	} else if ok && set.Len() > s.Len() {
		s, other = set, s
	}
	result := rt.setOf(nil)
	return result, rt.eachKey(other, func(key Value) {
		if s.Has(key) {
			result.Add(key)
		}
	})
}

func symmetricDifference(rt *Runtime, s *Set, other Value) (*Set, error) {
	result, err := rt.ToSet(other)
	if err != nil {
		return nil, err
	}
	return toggle(rt, result, s)
}

// toggle removes from s the members of other that it has, and adds the rest.
func toggle(rt *Runtime, s *Set, other Value) (_ *Set, err error) {
	switch other.(type) {
	case *Set, *Dict:
	default:
		if other, err = rt.ToSet(other); err != nil {
			return nil, err
		}
	}
	return s, rt.eachKey(other, func(key Value) {
		if !s.Discard(key) {
			s.Add(key)
		}
	})
}

func inclusionTest(op Op) func(*Runtime, *Set, Args) (Value, error) {
	return func(rt *Runtime, s *Set, args Args) (Value, error) {
		other, err := rt.ToSet(args.At(1))
		if err != nil {
			return nil, err
		}
		holds, err := rt.compareSets(op, s, other)
		return Bool(holds), err
	}
}

func disjoint(rt *Runtime, args Args) (Value, error) {
	items, err := rt.Collect(args.At(1))
	shared := slices.ContainsFunc(items, func(item Value) (found bool) {
		found, err = rt.Contains(args.At(0), item)
		return found || err != nil
	})
	return Bool(!shared), err
}

func addToSet(rt *Runtime, s *Set, args Args) (Value, error) {
	if err := CheckKey(args.At(1)); err != nil {
		return nil, err
	}
	s.Add(args.At(1))
	return None, rt.Budget.AllowItems(s.Len())
}

func discarder(mustHold bool) func(*Runtime, *Set, Args) (Value, error) {
	return func(rt *Runtime, s *Set, args Args) (Value, error) {
		found, err := s.Contains(rt, args.At(1))
		if found {
			s.Discard(args.At(1))
		} else if mustHold && err == nil {
			err = rt.noSuchKey(args.At(1))
		}
		return None, err
	}
}

func popFromSet(_ *Runtime, s *Set, _ Args) (Value, error) {
	switch {
	case s.Len() == 0:
		return nil, KeyError.New("pop from an empty set")
	case s.layout == nil:
		return s.members.popEntry(false).Items[0], nil
	}
	key := s.layout.nextToPop()
	s.Discard(key)
	return key, nil
}
