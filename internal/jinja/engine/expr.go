package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// condition is an expression that is compiled for its truth.
type condition func(f *frame) (bool, error)

// expr compiles a whole expression.
func (c *compiler) expr(e syntax.Expr) eval { return c.operand(c.folded(e)) }

func (c *compiler) folded(e syntax.Expr) syntax.Expr {
	if !c.rules.EarlyOptimizer {
		c.folder.fold(&e)
	}
	return e
}

func (c *compiler) exprs(list []syntax.Expr) []eval {
	compiled := make([]eval, len(list))
	for i, e := range list {
		compiled[i] = c.expr(e)
	}
	return compiled
}

func (c *compiler) condition(e syntax.Expr) condition { return c.truth(c.folded(e)) }

// operand compiles an expression whose constants are already folded.
func (c *compiler) operand(e syntax.Expr) eval {
	if c.probing() {
		if noting := c.notingKey(e); noting != nil {
			return noting
		}
	}
	if c.tracing() {
		return c.trace(e)
	}
	return c.evaluation(e)
}

func (c *compiler) evaluation(e syntax.Expr) eval {
	switch e := e.(type) {
	case *syntax.Name:
		if c.folder.evaluating {
			return notConstant
		}
		if e.Name == directoryName {
			c.directoryReads++
		}
		return c.scoping.load(c, e)
	case *syntax.Literal:
		return c.literal(e)
	case *syntax.Attr:
		return c.attribute(e)
	case *syntax.Item:
		return c.item(e)
	case *syntax.Call:
		return c.call(e, callSite{})
	case *syntax.Filter:
		return c.filter(e)
	case *syntax.List:
		return c.list(e)
	case *syntax.Tuple:
		return tupleOf(c.operands(e.Items))
	case *syntax.Dict:
		return c.dict(e)
	case *syntax.Slice:
		return c.slice(e)
	case *syntax.Conditional:
		return c.conditional(e)
	}
	return c.operation(e)
}

func (c *compiler) operands(list []syntax.Expr) []eval {
	compiled := make([]eval, len(list))
	for i, e := range list {
		compiled[i] = c.operand(e)
	}
	return compiled
}

func (c *compiler) truth(e syntax.Expr) condition {
	evaluate, at := c.operand(e), syntax.Focus(e)
	return func(f *frame) (bool, error) {
		v, err := evaluate(f)
		if err != nil {
			return false, err
		}
		if holds, ok := v.(value.Bool); ok {
			return bool(holds), nil
		}
		return f.truth(v, at)
	}
}

func (f *frame) truth(v value.Value, at int) (bool, error) {
	holds, err := value.Truth(v)
	if err != nil {
		return false, f.fail(err, at)
	}
	return holds, nil
}

func constant(v value.Value) eval { return func(*frame) (value.Value, error) { return v, nil } }

// evaluateAll returns the values in a new slice, which is nil if there are none.
func (f *frame) evaluateAll(items []eval) (values []value.Value, err error) {
	if len(items) > 0 {
		values = make([]value.Value, len(items))
	}
	for i := 0; i < len(items) && err == nil; i++ {
		values[i], err = items[i](f)
	}
	return values, err
}

func (c *compiler) list(e *syntax.List) eval {
	origins := make([]source.Origin, len(e.Items))
	for i, item := range e.Items {
		origins[i] = c.verbatim.At(item.Bounds().Start)
	}
	return listOf(c.operands(e.Items), origins)
}

//go:noinline
func listOf(items []eval, origins []source.Origin) eval {
	return func(f *frame) (value.Value, error) {
		values, err := f.evaluateAll(items)
		return value.NewList().Fill(values, origins), err
	}
}

func tupleOf(items []eval) eval {
	return func(f *frame) (value.Value, error) {
		values, err := f.evaluateAll(items)
		return value.NewTuple(values...), err
	}
}

type entry struct {
	key, value eval
	origin     source.Origin
}

func (c *compiler) dict(e *syntax.Dict) eval {
	entries := make([]entry, len(e.Pairs))
	for i, pair := range e.Pairs {
		entries[i] = entry{c.operand(pair.Key), c.operand(pair.Value), c.verbatim.At(pair.Key.Bounds().Start)}
	}
	if c.folder.evaluating {
		// Jinja builds a constant from a generator, so Python cannot size it in advance.
		return dictOf(entries, 0)
	}
	return dictOf(entries, len(entries))
}

//go:noinline
func dictOf(entries []entry, size int) eval {
	return func(f *frame) (value.Value, error) {
		d := f.rt.NewDictLiteral(size)
		for _, e := range entries {
			key, v, err := f.both(e.key, e.value)
			if err != nil {
				return nil, err
			}
			if err := value.CheckKey(key); err != nil {
				return nil, f.fail(err, e.origin.Offset)
			}
			d.SetAt(key, v, e.origin)
		}
		return d, nil
	}
}

func (f *frame) both(left, right eval) (a, b value.Value, err error) {
	if a, err = left(f); err == nil {
		b, err = right(f)
	}
	return a, b, err
}

func (c *compiler) attribute(e *syntax.Attr) eval {
	object, owner, name, at := c.operand(e.Object), e.Object.Bounds(), e.Name, syntax.Focus(e)
	return func(f *frame) (value.Value, error) {
		v, err := object(f)
		if err != nil {
			return nil, err
		}
		if loop, ok := v.(*loopObject); ok {
			if attr, err := loop.Attr(f.rt, name); attr != nil {
				return f.result(attr, err, at)
			}
		}
		v, err = f.rt.Env.Attr(v, name)
		return f.lookedUp(v, err, owner, at)
	}
}

func (c *compiler) item(e *syntax.Item) eval {
	object, owner, key, at := c.operand(e.Object), e.Object.Bounds(), c.operand(e.Key), syntax.Focus(e)
	if !c.folder.evaluating && takesRootOfDirectory(e) {
		c.directoryReads--
	}
	return func(f *frame) (value.Value, error) {
		v, k, err := f.both(object, key)
		if err != nil {
			return nil, err
		}
		v, err = f.rt.Env.Item(v, k)
		return f.lookedUp(v, err, owner, at)
	}
}

func (c *compiler) slice(e *syntax.Slice) eval {
	if regrouped := c.regroup(e); regrouped != nil {
		return c.operand(regrouped)
	}
	parts, at, folding := make([]eval, 4), e.At, c.folder.evaluating
	for i, part := range [...]syntax.Expr{e.Object, e.From, e.To, e.Step} {
		parts[i] = constant(value.None)
		if part != nil {
			parts[i] = c.operand(part)
		}
	}
	return func(f *frame) (value.Value, error) {
		values, err := f.push(parts)
		if err != nil {
			return nil, err
		}
		v, err := f.rt.Slice(values[0], values[1], values[2], values[3])
		f.pop(values)
		if folding && value.Caught(err, value.TypeError, value.KeyError) {
			return f.rt.Env.MissingBecause(err.Error()), nil
		}
		return f.result(v, err, at)
	}
}

func (c *compiler) conditional(e *syntax.Conditional) eval {
	c.inlineIfs++
	then, test, otherwise := c.alternatives(e)
	c.inlineIfs--
	return func(f *frame) (value.Value, error) {
		holds, err := test(f)
		switch {
		case err != nil:
			return nil, err
		case holds:
			return then(f)
		}
		return otherwise(f)
	}
}

func (c *compiler) missingElse(at int) eval {
	if c.folder.evaluating {
		return notConstant
	}
	return func(f *frame) (value.Value, error) {
		undefined := f.rt.Env.MissingBecause("this inline if is false, and has no else")
		undefined.Lenient = undefined.Lenient || f.rt.Jinja.LenientInlineIf
		return f.watch(undefined, at), nil
	}
}
