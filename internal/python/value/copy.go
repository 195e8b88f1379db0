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

	// The copy of each container. Maps keyed by a pointer are much faster than one keyed by Value.
	dicts  map[*Dict]*Dict
	lists  map[*List]*List
	others map[Value]Value

	pending    []Value // copies that still hold the originals' members
	visited    int
	uncopiable Value
}

func (c *copier) run(v Value) Value {
	copied := c.copy(v)
	for len(c.pending) > 0 {
		next := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		if d, ok := next.(*Dict); ok {
			d.ReplaceValues(c.copy)
		}
		items, _ := AsSequence(next)
		for i, item := range items {
			items[i] = c.copy(item)
		}
	}
	return copied
}

func (c *copier) copy(v Value) Value {
	c.visited++
	switch v := v.(type) {
	case *Dict:
		return copyOnce(c, &c.dicts, v, c.shallow)
	case *List:
		return copyOnce(c, &c.lists, v, (*List).Clone)
	case *Tuple, *Set:
		return copyOnce(c, &c.others, v, c.shallowOther)
	case *Generator, *DictView:
		c.uncopiable = v
	}
	return v
}

func copyOnce[T interface {
	comparable
	Value
}](c *copier, made *map[T]T, original T, shallow func(T) T) T {
	copied, found := (*made)[original]
	if !found {
		if *made == nil {
			*made = map[T]T{}
		}
		copied = shallow(original)
		(*made)[original], c.pending = copied, append(c.pending, copied)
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
