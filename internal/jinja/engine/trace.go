package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// tracing reports whether the code being compiled is to tell a value.Tracer of each expression.
func (c *compiler) tracing() bool { return c.mode == traced && !c.folder.evaluating }

// trace compiles an expression that does.
func (c *compiler) trace(e syntax.Expr) eval {
	expression, isOperand := c.expressionOf(e), c.inExpression
	_, isCall := e.(*syntax.Call)
	c.inExpression = true
	evaluate := c.evaluation(e)
	c.inExpression = isOperand
	return func(f *frame) (value.Value, error) {
		base := len(f.operands)
		v, err := evaluate(f)
		if err != nil {
			return nil, err
		}
		text, _ := value.AsString(v)
		pieces := f.piecesOf(text)
		if isCall && len(text) == 1 && text == f.latest.String {
			pieces = f.latest.Pieces // a single byte has no identity
		}
		v = f.rt.Env.Tracer.Evaluated(value.Evaluation{Expression: expression, Operands: f.operands[base:], Result: v, Pieces: pieces})
		f.operands = f.operands[:base]
		if isOperand {
			f.operands = append(f.operands, v)
		}
		return v, nil
	}
}

func (c *compiler) expressionOf(e syntax.Expr) *value.Expression {
	expression := &value.Expression{Pos: c.file.At(syntax.Focus(e))}
	switch e := e.(type) {
	case *syntax.Literal:
		expression.Kind = value.Constant
	case *syntax.Name:
		expression.Kind, expression.Name = value.Lookup, e.Name
	case *syntax.Attr:
		expression.Kind = value.Lookup
	case *syntax.Item:
		expression.Kind = value.ComputedLookup
		if _, isConstant := e.Key.(*syntax.Literal); isConstant {
			expression.Kind = value.Lookup
		}
	case *syntax.Conditional:
		expression.Kind, expression.Name = value.InlineIf, "if"
	case *syntax.Filter:
		expression.Kind, expression.Name = value.Call, e.Name
	case *syntax.Call:
		expression.Kind = value.Call
		if method, isMethod := e.Callee.(*syntax.Attr); isMethod {
			expression.Name = method.Name
		}
	}
	return expression
}
