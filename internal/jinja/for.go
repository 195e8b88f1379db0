package jinja

import (
	"slices"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/syntax"
	"github.com/saltrender/saltrender/internal/value"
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
		return sequence(l.start, assigning(func(f *frame, v value.Value) error { return l.run(f, v, 0) }, items), l.finish)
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
	if l.target = c.target(st.Target); !st.Recursive {
		items = c.expr(st.Items)
	}
	if st.Test != nil {
		// With a loop object the test runs ahead, in a generator that has its own copy of the target.
		c.scope.markTarget(st.Target, filtering, l.loop != nil)
		l.testTarget, l.test = c.target(st.Target), c.condition(st.Test)
		c.scope.markTarget(st.Target, filtering, false)
	}
	if st.compileBody(c, l); st.otherwise != nil {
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
	if s.expr(st.Test); s.isRead && !nested {
		loop := c.fn.local(variableKey{name: "loop"})
		l.start = sequence(enter.run, func(f *frame) error {
			f.set(loop, f.rt.MissingBecause("'loop' is undefined in a loop's own test and in its else"))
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

// recurse runs a recursive loop, that was written in outer's function, and returns its output.
func (l *forLoop) recurse(outer *frame, items value.Value, depth int) (value.Value, error) {
	if l.fn.generator {
		return strayGenerator{l.fn}, nil
	}
	f, err := outer.enter(l.fn, outer, outer.context)
	if err != nil {
		return nil, err
	}
	defer f.leave()
	if err := l.start(f); err != nil {
		return nil, err
	}
	text, err := f.capture(func(f *frame) error { return l.run(f, items, depth) })
	return markedSafe(text, l.escaping.applies(f)), err
}

func (l *forLoop) run(f *frame, items value.Value, depth int) error {
	iterator, err := l.iterate(f, items, depth)
	if err != nil {
		return l.fail(f, err)
	}
	completed := false // some pass reached the end of the body
	for {
		item, err := iterator.Next()
		if err == nil {
			err = f.rt.Step()
		}
		if err != nil {
			return l.fail(f, err)
		}
		if item == nil {
			break
		}
		if err = l.pass(f, item, iterator); err == nil {
			completed = true
		} else if err == error(errBreak) { //nolint:errorlint // never wrapped
			break
		} else if err != error(errContinue) { //nolint:errorlint // never wrapped
			return err
		}
	}
	if err := l.after.run(f); err != nil || completed || l.otherwise == nil {
		return err
	}
	return l.otherwise(f)
}

// fail places an error of the items. One of the test has its place already.
func (l *forLoop) fail(f *frame, err error) error {
	if _, placed := err.(*source.Error); placed { //nolint:errorlint // as in source.Place
		return err
	}
	return f.fail(err, l.at)
}

func (l *forLoop) pass(f *frame, item value.Value, iterator value.Iterator) error {
	if err := l.target(f, item); err != nil {
		return err
	}
	if l.loop != nil {
		f.slots[l.loop.slot] = iterator.(*loopObject)
	}
	if err := l.eachPass.run(f); err != nil {
		return err
	}
	return l.body(f)
}

func (l *forLoop) iterate(f *frame, items value.Value, depth int) (value.Iterator, error) {
	iterator, err := f.rt.Iterate(items)
	if value.Caught(err, value.TypeError) {
		return nil, value.TypeError.New("%s", err).WithAdvice(standInHint(items))
	} else if err != nil {
		return nil, err
	}
	if l.test != nil {
		if err := l.testStart.run(f); err != nil {
			return nil, err
		}
		iterator, items = &testedItems{l, f, iterator}, nil
	}
	if l.loop == nil {
		return iterator, nil
	}
	loop := &loopObject{rt: f.rt, items: items, iterator: iterator, depth: depth, length: -1}
	if l.fn != nil {
		loop.recursive, loop.outer = l, f.outer
	}
	return loop, loop.start()
}

// testedItems yields the items that pass a loop's test.
type testedItems struct {
	loop  *forLoop
	frame *frame
	all   value.Iterator
}

func (t *testedItems) Next() (value.Value, error) {
	for {
		item, err := t.all.Next()
		if item == nil || err != nil {
			return nil, err
		}
		if item, err = t.try(item); item != nil || err != nil {
			return item, err
		}
	}
}

// try returns the item, packed anew if the target unpacks it, or nil if it fails the test.
func (t *testedItems) try(item value.Value) (value.Value, error) {
	l, f := t.loop, t.frame
	if err := f.rt.Step(); err != nil {
		return nil, err
	}
	if _, isTuple := item.(*value.Tuple); l.targets > 0 && !isTuple {
		parts, err := unpack(f.rt, item, l.targets)
		if err != nil {
			return nil, err
		}
		item = value.NewTuple(slices.Clone(parts)...)
	}
	if err := l.testTarget(f, item); err != nil {
		return nil, err
	}
	if holds, err := l.test(f); !holds || err != nil {
		return nil, err
	}
	return item, nil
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
