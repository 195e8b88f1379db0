package value

import "slices"

// Clone is a deep copy of loaded data that no template could tell from the original: it keeps
// aliases, and the history of each dict.
func Clone(v Value) Value { return (&copier{shallow: (*Dict).Clone}).run(v) }

// DeepCopy is copy.deepcopy. It builds each dict and set again, which in Python 2 can change the order.
func (rt *Runtime) DeepCopy(v Value) (Value, error) {
	c := copier{shallow: (*Dict).refilled, rebuildsSets: rt}
	copied := c.run(v)
	if c.uncopiable != nil {
		return nil, TypeError.New("cannot copy a '%s' object", c.uncopiable.Type()).About(c.uncopiable)
	}
	return copied, rt.Budget.Steps(c.visited)
}

// copier works from a list instead of recursing, so that no depth of nesting can exhaust the stack.
type copier struct {
	shallow      func(*Dict) *Dict
	rebuildsSets *Runtime

	// The copy of each container. Pointers are much faster keys than a Value is.
	dicts  copies[*Dict]
	lists  copies[*List]
	others copies[Value]

	pending    []Value // copies that still hold the originals' members
	visited    int
	uncopiable Value
}

func (c *copier) run(v Value) Value {
	c.replace(&v)
	for len(c.pending) > 0 {
		next := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		if d, ok := next.(*Dict); ok {
			for i := range d.entries {
				if e := &d.entries[i]; e.key != nil {
					c.replace(&e.value)
				}
			}
		}
		items, _ := AsSequence(next)
		for i := range items {
			c.replace(&items[i])
		}
	}
	return v
}

// replace puts a value's copy in its place.
func (c *copier) replace(place *Value) {
	c.visited++
	switch v := (*place).(type) {
	case *Dict:
		*place = copyOnce(c, &c.dicts, v, c.shallow)
	case *List:
		*place = copyOnce(c, &c.lists, v, (*List).Clone)
	case *Tuple, *Set:
		*place = copyOnce(c, &c.others, v, c.shallowOther)
	case *Generator, *DictView:
		c.uncopiable = v
	}
}

// copies is a map that costs no allocation while it is small, as most data is.
type copies[T comparable] struct {
	originals, made [24]T
	count           int
	more            map[T]T
}

func copyOnce[T interface {
	comparable
	Value
}](c *copier, known *copies[T], original T, shallow func(T) T) T {
	if i := slices.Index(known.originals[:known.count], original); i >= 0 {
		return known.made[i]
	}
	copied, found := known.more[original]
	if found {
		return copied
	}
	copied = shallow(original)
	c.pending = append(c.pending, copied)
	switch {
	case known.count < len(known.made):
		known.originals[known.count], known.made[known.count] = original, copied
		known.count++
	case known.more == nil:
		known.more = make(map[T]T, 2*len(known.made))
		fallthrough
	default:
		known.more[original] = copied
	}
	return copied
}

func (c *copier) shallowOther(v Value) Value {
	if t, ok := v.(*Tuple); ok {
		return &Tuple{Items: slices.Clone(t.Items), Class: t.Class}
	}
	if c.rebuildsSets != nil {
		return c.rebuildsSets.setOf(v.(*Set).Items())
	}
	return v.(*Set).clone()
}
