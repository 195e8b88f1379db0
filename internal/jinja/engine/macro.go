package engine

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// macroStatement is a macro, or a call block, whose body is a macro without a name.
type macroStatement struct {
	*syntax.Macro
	body *body
}

// macroCode is what all the macros that one tag defines have in common.
type macroCode struct {
	fn       *function
	name     string
	params   []*variable
	defaults []eval // of the last parameters
	start    steps
	body     action

	// The names that Jinja adds, each nil unless the body reads it.
	caller, kwargs, varargs *variable
	readsCaller             bool
	loop                    *variable // Jinja 2.8 passes the enclosing loop as it was at the definition
}

// macro is a macro as a value.
type macro struct {
	*macroCode
	outer    *frame
	defaults []value.Value // if the dialect evaluates them at the definition
	loop     value.Value
}

func (st macroStatement) survey(s *survey) {
	if st.Call != nil {
		s.expr(st.Call)
	} else {
		s.name(st.Name, defined)
	}
	if s.deep() {
		surveyMacro(s, st.Macro, st.body)
	}
}

func surveyMacro(s *survey, tag *syntax.Macro, b *body) {
	for _, param := range tag.Params {
		s.name(param, parameter)
	}
	for _, fallback := range tag.Defaults {
		s.expr(fallback)
	}
	s.body(b)
}

func (st macroStatement) compile(c *compiler) action {
	if st.Call == nil {
		define := c.macro(st.Macro, st.body, nil)
		return assigning(c.variable(st.Name, st.Start, true), define)
	}
	var call eval
	caller := c.fn.temporary()
	compileCall := func() {
		st.Call.Operands(c.folder.visit)
		call = c.call(st.Call, callSite{caller: func(f *frame) (value.Value, error) { return f.get(caller), nil }})
	}
	define, site := c.macro(st.Macro, st.body, compileCall), c.site(st.Span, true)
	return sequence(
		assigning(func(f *frame, v value.Value) error { f.set(caller, v); return nil }, define),
		assigning(func(f *frame, v value.Value) error { return f.writeResult(v, &site) }, call),
	)
}

// macro compiles the definition of a macro. If there is a compileCall, it runs in the scope in which
// the dialect resolves the call of a call block.
func (c *compiler) macro(tag *syntax.Macro, b *body, compileCall func()) eval {
	code := c.macroCode(tag, b)
	if compileCall == nil {
		compileCall = func() {}
	}
	if !c.rules.EarlyDefaults {
		c.closeScope()
		compileCall()
		return func(f *frame) (value.Value, error) { return &macro{macroCode: code, outer: f}, nil }
	}
	// Jinja 2.8 declares these names in the macro's scope, but evaluates them in the enclosing function.
	defaults, loop := c.exprs(tag.Defaults), constant(nil)
	if code.loop != nil {
		loop = readLocal(c.fn.variable(code.loop.variableKey), tag.Start)
	}
	compileCall()
	c.closeScope()
	return func(f *frame) (_ value.Value, err error) {
		m := &macro{macroCode: code, outer: f}
		if m.loop, err = loop(f); err == nil {
			m.defaults, err = f.evaluateAll(defaults)
		}
		return m, err
	}
}

// macroCode compiles a macro's function. It leaves the macro's scope open.
func (c *compiler) macroCode(tag *syntax.Macro, b *body) *macroCode {
	code := &macroCode{name: tag.Name, fn: c.openFunction("macro", cmp.Or(tag.Name, "caller"))}
	sc := c.openScope(tag.Start)
	sc.startsFunction, sc.checksExtends = true, false
	c.addImplicitParameters(code, tag, b)
	for _, param := range tag.Params {
		code.params = append(code.params, c.parameter(param, parameter))
	}
	surveyMacro(c.newSurvey(sc), tag, b)
	code.start, _ = c.scoping.plan(c)
	if !c.rules.EarlyDefaults {
		code.defaults = c.lateDefaults(tag)
	}
	code.body = c.body(b)
	c.closeFunction()
	return code
}

func (c *compiler) addImplicitParameters(code *macroCode, tag *syntax.Macro, b *body) {
	implicit := func(name string) *variable {
		if slices.Contains(tag.Params, name) {
			return nil
		}
		return c.special(b, name)
	}
	code.caller, code.kwargs, code.varargs = implicit("caller"), implicit("kwargs"), implicit("varargs")
	code.readsCaller = code.caller != nil
	if index := slices.Index(tag.Params, "caller"); index >= 0 && !c.rules.FunctionScope && c.reads(b, "caller") {
		code.readsCaller = true
		if index < len(tag.Params)-len(tag.Defaults) {
			c.fail(tag.Start, "a parameter named 'caller' must have a default")
		}
	}
	if c.rules.FunctionScope && inherited(c.scope, "loop") {
		if slices.Contains(tag.Params, "loop") {
			c.fail(tag.Start, "a parameter cannot be named 'loop' where that name is already in use")
		}
		code.loop = c.fn.local(variableKey{name: "loop"})
	}
}

// lateDefaults compiles defaults that run at each call, and see the parameters before them.
func (c *compiler) lateDefaults(tag *syntax.Macro) []eval {
	names := tag.Params[len(tag.Params)-len(tag.Defaults):]
	for _, name := range names {
		c.scope.symbol(name).marks |= pending
	}
	defaults := make([]eval, len(names))
	for i, name := range names {
		defaults[i], _ = c.optional(c.folded(tag.Defaults[i]))
		c.scope.symbol(name).marks &^= pending
	}
	return defaults
}
