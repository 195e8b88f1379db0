package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

type forStatement struct {
	*syntax.For
	body, otherwise  *body
	holdsScopedBlock bool
}

// forLoop is a compiled for tag, apart from the expression that gives its items.
type forLoop struct {
	at       int
	target   store
	body     action
	loop     *variable // nil unless the body needs the loop object
	eachPass steps     // before the body
	after    steps     // after the last pass

	otherwise action // nil without an else

	test       condition // nil without one
	testStart  steps
	testTarget store
	targets    int // how many the target unpacks, or 0 for a name

	// For a recursive loop:
	fn            *function
	start, finish action
	escaping      escaping
}

func (st *forStatement) survey(s *survey) {
	if s.deep() {
		s.target(st.Target, assigned)
	}
	s.expr(st.Items)
	if s.deep() {
		s.body(st.body)
		s.body(st.otherwise)
		s.expr(st.Test)
	}
}

func (st *forStatement) compile(c *compiler) action {
	l := &forLoop{at: syntax.Focus(st.Items), start: doNothing, finish: doNothing, escaping: c.escaping}
	if tuple, ok := st.Target.(*syntax.Tuple); ok {
		l.targets = len(tuple.Items)
	}
	if st.Recursive {
		l.fn = c.openFunction("recursive loop", c.file.At(st.Start).String())
	}
	c.loops++
	var items eval
	if c.rules.FunctionScope {
		items = st.compileInOneScope(c, l)
	} else {
		st.compileInOwnScopes(c, l)
	}
	c.loops--
	// The loop object holds the test, and a template can keep that object.
	c.fn.captured = c.fn.captured || l.loop != nil && l.test != nil
	if st.Recursive {
		c.closeFunction()
	}
	if items == nil {
		items = c.expr(st.Items)
	}
	if !st.Recursive {
		return func(f *frame) error { return l.runWhole(f, items) }
	}
	site := c.site(st.Span, true)
	return assigning(func(f *frame, v value.Value) error {
		text, err := l.recurse(f, v, 0)
		if err != nil {
			return source.Place(site.Pos, err)
		}
		return f.writeResult(text, &site)
	}, items)
}

func (st *forStatement) compileBody(c *compiler, l *forLoop) {
	c.fn.loops++
	l.body = c.body(st.body)
	c.fn.loops--
}

// compileInOwnScopes gives the test, each pass and the else a scope each.
func (st *forStatement) compileInOwnScopes(c *compiler, l *forLoop) {
	if st.Test != nil {
		s := c.newSurvey(c.openScope(st.Start))
		c.scope.level = -c.scope.level // the test can run ahead of the body, so they share no variable
		s.target(st.Target, parameter)
		s.expr(st.Test)
		l.testStart, _ = c.scoping.plan(c)
		l.testTarget, l.test = c.target(st.Target), c.condition(st.Test)
		c.closeScope()
	}
	s := c.newSurvey(c.openScope(st.Start))
	if st.Recursive || st.holdsScopedBlock || c.reads(st.body, "loop") {
		l.loop = c.parameter("loop", special)
	}
	s.target(st.Target, parameter)
	s.body(st.body)
	l.eachPass, l.after = c.scoping.plan(c)
	l.target = c.target(st.Target)
	st.compileBody(c, l)
	c.closeScope()
	if st.otherwise != nil {
		c.openScope(st.Start)
		c.declare(st.otherwise)
		l.otherwise = c.scoped(st.otherwise)
	}
}

// compileInOneScope enters one scope for the whole loop, so a variable carries over from pass to pass.
// Unless the loop is recursive, even its items are evaluated in there, and they are returned.
func (st *forStatement) compileInOneScope(c *compiler, l *forLoop) (items eval) {
	s := c.newSurvey(c.openScope(st.Start))
	c.scope.startsFunction = st.Recursive
	nested := !st.Recursive && inherited(c.scope, "loop")
	if st.Recursive || c.reads(st.body, "loop") {
		l.loop = c.parameter("loop", special)
	}
	s.target(st.Target, assigned)
	s.body(st.body)
	s.body(st.otherwise)
	s.expr(st.Test)
	st.planLoopVariable(c, l, nested)
	l.target = c.target(st.Target)
	if !st.Recursive {
		items = c.expr(st.Items)
	}
	if st.Test != nil {
		// With a loop object the test runs ahead, in a generator that has its own copy of the target.
		c.scope.markTarget(st.Target, filtering, l.loop != nil)
		l.testTarget, l.test = c.target(st.Target), c.condition(st.Test)
		c.scope.markTarget(st.Target, filtering, false)
	}
	st.compileBody(c, l)
	if st.otherwise != nil {
		l.otherwise = c.body(st.otherwise)
	}
	c.closeScope()
	return items
}

// planLoopVariable plans the scope's entry and exit. The name loop is restored only inside another loop.
func (st *forStatement) planLoopVariable(c *compiler, l *forLoop, nested bool) {
	enter, leave := c.scoping.plan(c)
	if nested {
		save, restore := c.saved("loop")
		enter, leave = append(enter, save), append(leave, restore)
	}
	if l.loop != nil {
		enter = append(enter, step{to: l.loop, constant: missing{}})
	}
	l.start, l.finish = enter.run, leave.run
	s := c.newSurvey(nil)
	s.sought = "loop"
	s.body(st.otherwise)
	s.expr(st.Test)
	if s.isRead && !nested {
		loop := c.fn.local(variableKey{name: "loop"})
		l.start = sequence(enter.run, func(f *frame) error {
			f.set(loop, f.rt.Env.MissingBecause("'loop' is undefined in a loop's own test and in its else"))
			return nil
		})
	}
}

func (sc *scope) markTarget(target syntax.Expr, m mark, on bool) {
	if name, ok := target.(*syntax.Name); !ok {
		target.Operands(func(item *syntax.Expr) { sc.markTarget(*item, m, on) })
	} else if on {
		sc.symbol(name.Name).marks |= m
	} else {
		sc.symbol(name.Name).marks &^= m
	}
}

// controlStatement is break or continue.
type controlStatement struct{ *syntax.Header }

func (controlStatement) survey(*survey) {}

func (st controlStatement) compile(c *compiler) action {
	if c.fn.loops == 0 {
		c.fail(st.Start, "'%s' is outside any loop", st.Keyword)
	}
	if st.Keyword == "break" {
		return func(*frame) error { return errBreak }
	}
	return func(*frame) error { return errContinue }
}
