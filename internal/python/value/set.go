package value

import "slices"

// Set is Python's set. Python 2's is ordered as its dict is. Python 3 orders strings differently in
// each process, so a set that has held one keeps the order of insertion.
type Set struct {
	members Dict
	layout  *setLayout // Python 3's table, while every hash in it is the same in each process
}

// NewSet is Python's set([...]).
func (rt *Runtime) NewSet(items ...Value) (*Set, error) {
	for _, item := range items {
		if err := CheckKey(item); err != nil {
			return nil, err
		}
	}
	return rt.setOf(items), rt.Budget.makeItems(len(items))
}

// ToSet is Python's set(iterable).
func (rt *Runtime) ToSet(iterable Value) (*Set, error) {
	s := rt.setOf(nil)
	return s, rt.updateSet(s, iterable)
}

func (rt *Runtime) setOf(keys []Value) *Set {
	s := &Set{members: Dict{hashed: rt.Python.HashOrder}}
	if !s.members.hashed {
		s.layout = newSetLayout(rt.Python.SetsLeaveGaps)
	}
	for _, key := range keys {
		s.Add(key)
	}
	return s
}

func (*Set) Type() string { return "set" }
func (s *Set) Len() int   { return s.members.Len() }

// Has reports whether the set holds a key that has passed CheckKey.
func (s *Set) Has(key Value) bool { return s.members.indexOf(key) >= 0 }

// Add adds a key that has passed CheckKey.
func (s *Set) Add(key Value) {
	before := s.Len()
	s.members.Set(key, None)
	if s.layout != nil && s.Len() > before && !s.layout.add(key) {
		s.layout = nil
	}
}

// Discard removes a key that has passed CheckKey, and reports whether it was there.
func (s *Set) Discard(key Value) bool {
	found := s.members.Delete(key) != nil
	if found && s.layout != nil {
		s.layout.remove(key)
	}
	return found
}

// Items is a new slice of the members, in the order that a loop sees.
func (s *Set) Items() []Value {
	if s.layout != nil {
		return s.layout.keys()
	}
	return s.members.Keys()
}

func (s *Set) Iterate() Iterator {
	items, size := NewTuple(s.Items()...).Iterate(), s.Len()
	return &Generator{Class: "set_iterator", Yield: func() (Value, error) {
		if s.Len() != size {
			return nil, RuntimeError.New("Set changed size during iteration")
		}
		return items.Next()
	}}
}

func (s *Set) Contains(_ *Runtime, member Value) (bool, error) {
	if _, isSet := member.(*Set); isSet {
		return false, nil
	}
	if err := CheckKey(member); err != nil {
		return false, err
	}
	return s.Has(member), nil
}

func (s *Set) clone() *Set {
	clone := &Set{members: *s.members.Clone()}
	if s.layout != nil {
		layout := *s.layout
		layout.slots = slices.Clone(layout.slots)
		clone.layout = &layout
	}
	return clone
}

// merge adds the members of another set. Python makes room for them all first.
func (s *Set) merge(other *Set) {
	switch {
	case s == other || other.Len() == 0:
	case s.members.hashed:
		s.members.Update(&other.members)
	case s.layout != nil && other.layout != nil && s.layout.prepareFor(other.layout):
		s.members.Update(&other.members)
	default:
		for _, key := range other.Items() {
			s.Add(key)
		}
	}
}

func (rt *Runtime) updateSet(s *Set, iterable Value) error {
	if other, ok := iterable.(*Set); ok {
		s.merge(other)
		return rt.Budget.makeItems(s.Len())
	}
	if d, ok := iterable.(*Dict); ok && d.Kind == Plain {
		s.reserve(d.Len())
	}
	return rt.eachKey(iterable, s.Add)
}

// reserve grows the table as Python does before it adds the keys of a dict.
func (s *Set) reserve(more int) {
	if s.members.hashed {
		s.members.makeRoom(more)
	} else if s.layout != nil {
		s.layout.makeRoom(more)
	}
}

// eachKey visits the items of an iterable, all of which have to be hashable.
func (rt *Runtime) eachKey(iterable Value, visit func(key Value)) error {
	items, err := rt.Collect(iterable)
	if err != nil {
		return err
	}
	for _, item := range items {
		if err := CheckKey(item); err != nil {
			return err
		}
		visit(item)
	}
	return rt.Budget.makeItems(len(items))
}

// isSetLike reports whether v compares as a set: a set, or a view of keys or items.
func isSetLike(v Value) bool {
	switch v := v.(type) {
	case *Set:
		return true
	case *DictView:
		return v.Part != ViewValues
	}
	return false
}

// compareSets orders by inclusion.
func (rt *Runtime) compareSets(op Op, a, b Sized) (bool, error) {
	if !op.holds(a.Len() - b.Len()) {
		return false, nil
	}
	if op == Gt || op == Ge {
		a, b = b, a
	}
	items, err := rt.Collect(a)
	for _, item := range items {
		if found, err := rt.Contains(b, item); !found || err != nil {
			return false, err
		}
	}
	return true, err
}

// subtractSets is a - b for two sets, or for a view and any iterable. It gives nil for other operands.
func (rt *Runtime) subtractSets(a, b Value) (Value, error) {
	x, aIsSet := a.(*Set)
	_, bIsSet := b.(*Set)
	switch {
	case aIsSet && bIsSet:
		return rt.setDifference(x, b)
	case isSetLike(a) && !aIsSet, isSetLike(b) && !bIsSet:
		if view, ok := a.(*DictView); ok && view.Part == ViewKeys && !rt.Python.DictLists && view.Dict.Kind == Plain {
			a = view.Dict
		}
		result, err := rt.ToSet(a)
		if err != nil {
			return nil, err
		}
		return result, rt.removeFromSet(result, b)
	}
	return nil, nil
}

func (rt *Runtime) setDifference(s *Set, other Value) (*Set, error) {
	var lookup *Dict
	if set, ok := other.(*Set); ok {
		lookup = &set.members
	} else if d, ok := other.(*Dict); ok && d.Kind == Plain {
		lookup = d
	}
	result := rt.setOf(nil)
	// Python 3 copies and removes if there is little to remove; the two ways give different orders.
	if lookup == nil || !s.members.hashed && s.Len()/4 > lookup.Len() {
		result.merge(s)
		return result, rt.removeFromSet(result, other)
	}
	for _, key := range s.Items() {
		if lookup.indexOf(key) < 0 {
			result.Add(key)
		}
	}
	return result, rt.Budget.makeItems(s.Len())
}

func (rt *Runtime) removeFromSet(s *Set, iterable Value) error {
	err := rt.eachKey(iterable, func(key Value) { s.Discard(key) })
	// Python then rebuilds a table that has many vacated slots.
	if d := &s.members; d.hashed && d.table.slots != nil && (d.table.fill-d.live)*5 >= len(d.table.slots)-1 {
		d.rebuild(roomFor(d.live))
	} else if l := s.layout; l != nil && l.fill-l.used > (len(l.slots)-1)/4 {
		l.rebuild(roomFor(l.used))
	}
	return err
}
