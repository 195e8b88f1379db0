package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// doStatement evaluates an expression for its effects. With a body it is a profile block, which only logs.
type doStatement struct {
	*syntax.ExprTag
	body *body
}

func (st doStatement) survey(s *survey) {
	s.expr(st.Value)
	s.body(st.body)
}

func (st doStatement) compile(c *compiler) action {
	evaluate := c.expr(st.Value)
	run := func(f *frame) error {
		_, err := evaluate(f)
		return err
	}
	if st.body == nil {
		return run
	}
	return sequence(run, c.body(st.body))
}

// withStatement is a scope that starts with some assignments.
type withStatement struct {
	*syntax.With
	body *body
}

func (st withStatement) survey(s *survey) {
	if s.deep() {
		st.surveyInside(s)
	} else if !s.rules.FunctionScope {
		st.Operands(s.visit)
	}
}

// surveyInside takes the assignments as part of the body, as Jinja 2.8 does.
func (st withStatement) surveyInside(s *survey) {
	for i, target := range st.Targets {
		s.assignment(target, st.Values[i])
	}
	s.body(st.body)
}

func (st withStatement) compile(c *compiler) action {
	var values []eval
	if c.rules.FunctionScope {
		st.surveyInside(c.newSurvey(c.openScope(st.Start)))
		values = c.exprs(st.Values)
	} else {
		values = c.exprs(st.Values)
		s := c.newSurvey(c.openScope(st.Start))
		for _, target := range st.Targets {
			s.target(target, parameter)
		}
		s.body(st.body)
	}
	enter, leave := c.scoping.plan(c)
	actions := []action{enter.run}
	for i, target := range st.Targets {
		actions = append(actions, assigning(c.target(target), values[i]))
	}
	actions = append(actions, c.body(st.body), leave.run)
	c.closeScope()
	return sequence(actions...)
}

// captureStatement is a set block or a filter block.
type captureStatement struct {
	*syntax.Capture
	body *body
}

func (st captureStatement) survey(s *survey) {
	// Jinja 2.8 overlooks the target, so a set block's variable outlives a loop around it.
	if s.deep() || !s.rules.FunctionScope {
		s.target(st.Target, assigned)
	}
	s.nested(st.body)
	if s.deep() || st.Target == nil {
		s.expr(st.Filter)
	}
}

func (st captureStatement) compile(c *compiler) action {
	s := c.newSurvey(c.openScope(st.Start))
	s.body(st.body)
	if st.Target == nil {
		s.expr(st.Filter)
	} else if c.rules.SetBlockAfterExtends {
		c.scope.checksExtends = false
	}
	enter, leave := c.scoping.plan(c)
	content := c.filtered(st.Filter, c.body(st.body))
	c.closeScope()
	if st.Target == nil {
		site := c.site(st.Span, true)
		return sequence(enter.run, assigning(func(f *frame, v value.Value) error { return f.writeResult(v, &site) }, content), leave.run)
	}
	store, at := c.blockTarget(st.Target), st.Start
	return sequence(enter.run, assigning(func(f *frame, v value.Value) error {
		if f.context.autoescape {
			text, err := f.rt.Env.Text(v)
			if err != nil {
				return f.fail(err, at)
			}
			v = value.Markup(text)
		}
		f.remember(v)
		if err := leave.run(f); err != nil {
			return err
		}
		return store(f, v)
	}, content))
}

// filtered is the output of an action, passed through a chain of filters that may be nil.
func (c *compiler) filtered(filter syntax.Expr, run action) eval {
	escaping := c.escaping
	c.blockText = func(f *frame) (value.Value, error) {
		text, err := f.capture(run)
		return markedSafe(f.rt, text, filter != nil && escaping.applies(f)), err
	}
	if filter == nil {
		return c.blockText
	}
	return c.expr(filter)
}

// loadStatement is Salt's load_yaml, load_json or load_text. Its body runs as a macro does.
type loadStatement struct {
	*syntax.Capture
	body *body
}

func (st loadStatement) survey(s *survey) {
	s.nested(st.body)
	s.target(st.Target, assigned)
}

func (st loadStatement) compile(c *compiler) action {
	define := c.macro(&syntax.Macro{Header: st.Header, Name: st.Keyword}, st.body, nil)
	at, isText := st.Start, st.Keyword == "load_text"
	load := c.builtin(&syntax.Filter{Name: st.Keyword, At: at})
	return assigning(c.target(st.Target), func(f *frame) (value.Value, error) {
		body, err := define(f)
		if err != nil {
			return nil, err
		}
		mapped := f.Mapped
		f.Mapped = true
		text, err := f.rt.Call(body, value.Args{})
		f.Mapped = mapped
		if err != nil {
			return nil, source.Place(f.fn.file.At(at), err)
		}
		if stray, ok := text.(strayGenerator); ok && !isText {
			return nil, f.fail(stray.refusal(), at)
		}
		if isText {
			f.remember(text)
			return text, nil
		}
		loaded, err := load.Call(f.rt, value.ArgsOf(&module{text: f.latestText(), context: &templateContext{}}))
		if err != nil {
			return nil, f.failVia(err, at, "in the block that starts at")
		}
		return loaded, nil
	})
}
