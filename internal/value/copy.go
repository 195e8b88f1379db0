package value

// Clone is a deep copy of loaded data that no template could tell from the original: it keeps
// aliases, and the history of each dict.
func Clone(v Value) Value {
	var c cloner
	return c.clone(v)
}

type cloner struct{ made map[Value]Value }

func (c *cloner) clone(v Value) Value {
	switch v.(type) {
	case *List, *Tuple, *Dict, *Set:
	default:
		return v
	}
	if made, ok := c.made[v]; ok {
		return made
	}
	if c.made == nil {
		c.made = map[Value]Value{}
	}
	switch v := v.(type) {
	case *List:
		list := &List{Aggregated: v.Aggregated}
		c.made[v] = list
		list.Items = c.cloneAll(v.Items)
		return list
	case *Tuple:
		tuple := &Tuple{Class: v.Class}
		c.made[v] = tuple
		tuple.Items = c.cloneAll(v.Items)
		return tuple
	case *Dict:
		d := v.Clone()
		c.made[v] = d
		d.ReplaceValues(c.clone)
		return d
	}
	set := v.(*Set).clone()
	c.made[v] = set
	return set
}

func (c *cloner) cloneAll(items []Value) []Value {
	clones := make([]Value, len(items))
	for i, item := range items {
		clones[i] = c.clone(item)
	}
	return clones
}

// DeepCopy is copy.deepcopy. It builds each dict again, which in Python 2 can change the order.
func (rt *Runtime) DeepCopy(v Value) (Value, error) {
	return (&copier{rt: rt, made: map[Value]Value{}}).copy(v)
}

type copier struct {
	rt   *Runtime
	made map[Value]Value
}

func (c *copier) copy(v Value) (Value, error) {
	switch v := v.(type) {
	case *List, *Tuple, *Dict, *Set:
	case *Generator, *DictView:
		return nil, TypeError.New("cannot copy a '%s' object", v.Type())
	default:
		return v, nil
	}
	if made, ok := c.made[v]; ok {
		return made, nil
	}
	if err := c.rt.Enter(); err != nil {
		return nil, err
	}
	defer c.rt.Leave()
	switch v := v.(type) {
	case *List:
		list := &List{Items: make([]Value, len(v.Items)), Aggregated: v.Aggregated}
		c.made[v] = list
		return list, c.copyAll(list.Items, v.Items)
	case *Tuple:
		tuple := &Tuple{Items: make([]Value, len(v.Items)), Class: v.Class}
		c.made[v] = tuple
		return tuple, c.copyAll(tuple.Items, v.Items)
	case *Dict:
		return c.copyDict(v)
	}
	set := c.rt.setOf(v.(*Set).Items())
	c.made[v] = set
	return set, nil
}

func (c *copier) copyAll(into, items []Value) (err error) {
	for i := 0; i < len(items) && err == nil; i++ {
		into[i], err = c.copy(items[i])
	}
	return err
}

func (c *copier) copyDict(d *Dict) (Value, error) {
	copied := d.Empty(d.Kind)
	copied.Origin = d.Origin
	copied.Reserve(d.live)
	c.made[d] = copied
	for e, cursor := d.advance(0, d.InHashOrder()); e != nil; e, cursor = d.advance(cursor, d.InHashOrder()) {
		v, err := c.copy(e.value)
		if err != nil {
			return nil, err
		}
		copied.store(e.key, v, true).place = e.place
	}
	return copied, nil
}
