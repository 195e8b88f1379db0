package engine

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// spellings is each operator of package value, at its own index.
var spellings = [...]syntax.Operator{
	value.Add: "+", value.Sub: "-", value.Mul: "*", value.Div: "/", value.FloorDiv: "//", value.Mod: "%", value.Pow: "**",
	value.Eq: "==", value.Ne: "!=", value.Lt: "<", value.Le: "<=", value.Gt: ">", value.Ge: ">=",
}

func opOf(spelling syntax.Operator) value.Op { return value.Op(slices.Index(spellings[:], spelling)) }

func (c *compiler) operation(e syntax.Expr) eval {
	if regrouped := c.regroup(e); regrouped != nil {
		e = regrouped
	}
	switch e := e.(type) {
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Binary:
		if e.Op == "and" || e.Op == "or" {
			return c.logical(e)
		}
		return c.arithmetic(e)
	case *syntax.Concat:
		return c.concat(e)
	}
	return c.compare(e.(*syntax.Compare))
}

func (c *compiler) unary(e *syntax.Unary) eval {
	if e.Op == "not" {
		test := c.truth(e.Operand)
		return func(f *frame) (value.Value, error) {
			holds, err := test(f)
			return value.Bool(!holds), err
		}
	}
	operand, apply, at := c.operand(e.Operand), (*value.Runtime).Negate, e.Start
	if e.Op == "+" {
		apply = (*value.Runtime).Plus
	}
	return func(f *frame) (value.Value, error) {
		v, err := operand(f)
		if err != nil {
			return nil, err
		}
		v, err = apply(f.rt, v)
		return f.result(v, err, at)
	}
}

func (c *compiler) logical(e *syntax.Binary) eval {
	left, decisive, at := c.operand(e.Left), e.Op == "or", syntax.Focus(e.Left)
	right, _ := c.optional(e.Right)
	return func(f *frame) (value.Value, error) {
		v, err := left(f)
		if err != nil {
			return nil, err
		}
		if holds, err := f.truth(v, at); holds == decisive || err != nil {
			return v, err
		}
		return right(f)
	}
}

func (c *compiler) arithmetic(e *syntax.Binary) eval {
	left, right, op, at := c.operand(e.Left), c.operand(e.Right), opOf(e.Op), e.At
	return func(f *frame) (value.Value, error) {
		a, b, err := f.both(left, right)
		if err != nil {
			return nil, err
		}
		v, err := f.rt.Operate(op, a, b)
		return f.result(v, err, at)
	}
}

// link is one comparison of a chain.
type link struct {
	right       eval
	op          value.Op
	in, negated bool
	at          int
}

func (l *link) holds(rt *value.Runtime, left, right value.Value) (bool, error) {
	if !l.in {
		return rt.Compare(l.op, left, right)
	}
	found, err := rt.Contains(right, left)
	return found != l.negated, err
}

func (c *compiler) compare(e *syntax.Compare) eval {
	first, links := c.operand(e.First), make([]link, len(e.Links))
	for i, l := range e.Links {
		links[i] = link{right: c.operand(l.Right), op: opOf(l.Op), in: l.Op == "in" || l.Op == "not in", negated: l.Op == "not in", at: l.At}
	}
	lastDecides := c.folder.evaluating && c.rules.LastComparisonDecides
	return func(f *frame) (value.Value, error) {
		left, err := first(f)
		holds := true
		for i := 0; i < len(links) && err == nil && (holds || lastDecides); i++ {
			var right value.Value
			if right, err = links[i].right(f); err != nil {
				break
			}
			if holds, err = links[i].holds(f.rt, left, right); err != nil {
				err = f.fail(err, links[i].at)
			}
			left = right
		}
		return value.Bool(holds), err
	}
}

func (c *compiler) concat(e *syntax.Concat) eval {
	parts, at := c.operands(e.Parts), e.Start
	escaping := c.escaping.on && !c.escaping.dynamic && !c.folder.evaluating
	return func(f *frame) (value.Value, error) {
		values, err := f.push(parts)
		if err != nil {
			return nil, err
		}
		v, err := join(f.rt, values, escaping && slices.ContainsFunc(values, isMarkup))
		f.pop(values)
		return f.result(v, err, at)
	}
}

func isMarkup(v value.Value) bool {
	_, ok := v.(value.Markup)
	return ok
}

func join(rt *value.Runtime, values []value.Value, escape bool) (value.Value, error) {
	texts, size := make([]string, 0, 8), 0
	for _, v := range values {
		text, err := rt.Env.Text(v)
		if err != nil {
			return nil, err
		}
		if escape && !isMarkup(v) {
			text = value.EscapeHTML(text)
		}
		size += len(text)
		if err := rt.Budget.AllowBytes(size); err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return markedSafe(rt, rt.Join(texts, ""), escape), nil
}
