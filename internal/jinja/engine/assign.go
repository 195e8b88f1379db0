package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// store is a compiled target.
type store func(f *frame, v value.Value) error

// setStatement is {% set target = value %}.
type setStatement struct{ *syntax.Set }

func (st setStatement) survey(s *survey) { s.assignment(st.Target, st.Value) }

func (st setStatement) compile(c *compiler) action {
	evaluate, assign := c.expr(st.Value), c.target(st.Target)
	return func(f *frame) error {
		v, err := evaluate(f)
		if err != nil {
			return err
		}
		f.remember(v)
		return assign(f, v)
	}
}

func assigning(assign store, evaluate eval) action {
	return func(f *frame) error {
		v, err := evaluate(f)
		if err != nil {
			return err
		}
		return assign(f, v)
	}
}

func (c *compiler) target(e syntax.Expr) store {
	switch e := e.(type) {
	case *syntax.Tuple:
		return c.unpacking(e)
	case *syntax.Attr:
		return c.attributeTarget(e, false)
	}
	name := e.(*syntax.Name)
	if name.Name == "loop" && c.loops > 0 {
		c.fail(name.Start, "cannot assign to 'loop' inside a loop")
	}
	return c.variable(name.Name, name.Start, true)
}

// blockTarget is the target of a set block, where Jinja forgets to insist on a namespace.
func (c *compiler) blockTarget(e syntax.Expr) store {
	if attr, ok := e.(*syntax.Attr); ok {
		return c.attributeTarget(attr, true)
	}
	return c.target(e)
}

// variable assigns a name. At the top level it assigns the context too.
func (c *compiler) variable(name string, at int, exported bool) store {
	c.definitions = append(c.definitions, definition{name, at, c.scope})
	slot := c.scoping.store(c, name).slot
	if !c.scope.topLevel {
		return func(f *frame, v value.Value) error {
			f.slots[slot] = v
			return nil
		}
	}
	return func(f *frame, v value.Value) error {
		f.slots[slot] = v
		f.context.assign(name, v, exported)
		return nil
	}
}

func (c *compiler) attributeTarget(e *syntax.Attr, allowDict bool) store {
	object, at := c.operand(e.Object), c.verbatim.At(e.Start)
	var key value.Value = value.Str(e.Name)
	return func(f *frame, v value.Value) error {
		owner, err := object(f)
		if err != nil {
			return err
		}
		if namespace, ok := owner.(*value.Namespace); ok {
			namespace.Attrs.SetAt(key, v, at)
		} else if d, ok := owner.(*value.Dict); ok && allowDict {
			d.SetAt(key, v, at)
		} else {
			return f.fail(value.TemplateError.New("set can assign only to an attribute of a namespace, and this is %s", owner.Type()).
				WithAdvice("to change a map, write {% do name.update({key: value}) %}"), at.Offset)
		}
		return nil
	}
}

func (c *compiler) unpacking(e *syntax.Tuple) store {
	targets, at := make([]store, len(e.Items)), e.Start
	for i, item := range e.Items {
		targets[i] = c.target(item)
	}
	return func(f *frame, v value.Value) error {
		items, err := unpack(f.rt, v, len(targets))
		if err != nil {
			return f.fail(err, at)
		}
		for i := 0; i < len(targets) && err == nil; i++ {
			err = targets[i](f, items[i])
		}
		return err
	}
}

// unpack is the items of v, of which there must be exactly count.
func unpack(rt *value.Runtime, v value.Value, count int) ([]value.Value, error) {
	items, ok := value.AsSequence(v)
	if !ok {
		iterator, err := rt.Iterate(v)
		for item := v; err == nil && item != nil && len(items) <= count; {
			item, err = iterator.Next()
			if item != nil {
				items = append(items, item)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if len(items) == count {
		return items, nil
	}
	failure := value.ValueError.New("not enough values to unpack (expected %d, got %d)", count, len(items))
	if len(items) > count {
		failure = value.ValueError.New("too many values to unpack (expected %d)", count)
	}
	if _, isText := value.AsString(v); isText && count == 2 {
		failure.Advice = "this is a string; to loop over the keys and values of a map, add .items()"
	}
	return nil, failure
}
