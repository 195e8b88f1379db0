package engine

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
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

func (*macro) Type() string { return "Macro" }

func (m *macro) Repr(*value.Runtime) (string, error) {
	if m.name == "" {
		return "<Macro anonymous>", nil
	}
	return "<Macro '" + m.name + "'>", nil
}

func (m *macro) paramNames(yield func(string) bool) {
	for _, param := range m.params {
		if !yield(param.name) {
			return
		}
	}
}

func (m *macro) Attr(rt *value.Runtime, name string) (value.Value, error) {
	switch {
	case name == "name" && m.name == "":
		return value.None, nil
	case name == "name":
		return rt.Native(m.name), nil
	case name == "arguments":
		return value.NewTuple(value.ListOf(slices.Collect(m.paramNames), rt.Native).Items...), nil
	case name == "defaults" && rt.Jinja.EarlyDefaults:
		return value.NewTuple(m.defaults...), nil
	case name == "catch_kwargs":
		return value.Bool(m.kwargs != nil), nil
	case name == "catch_varargs":
		return value.Bool(m.varargs != nil), nil
	case name == "caller":
		return value.Bool(m.readsCaller), nil
	}
	return nil, nil
}

// Call renders the macro's body.
func (m *macro) Call(rt *value.Runtime, args value.Args) (value.Value, error) {
	return m.run(rt, args, false)
}

// run is Call or, inPlace, writes the body to the current output and returns no text.
func (m *macro) run(rt *value.Runtime, args value.Args, inPlace bool) (value.Value, error) {
	if m.fn.generator {
		return strayGenerator{m.fn}, nil
	}
	escaping := rt.Env.Autoescape
	f, err := m.outer.enter(m.fn, m.outer, m.outer.context)
	if err != nil {
		return nil, err
	}
	var text string
	err = m.bind(f, args)
	if err == nil && inPlace {
		err = m.body(f)
	} else if err == nil {
		text, err = f.capture(m.body)
	}
	f.leave()
	return markedSafe(text, escaping), err
}

func (m *macro) bind(f *frame, args value.Args) error {
	given := min(len(args.Positional), len(m.params))
	for i, arg := range args.Positional[:given] {
		f.slots[m.params[i].slot] = arg
		f.remember(arg)
	}
	if len(args.Keywords) > 0 || m.kwargs != nil {
		if err := m.bindKeywords(f, args.Keywords, m.params[given:]); err != nil {
			return err
		}
	}
	if m.varargs != nil {
		f.set(m.varargs, value.NewTuple(slices.Clone(args.Positional[given:])...))
	} else if len(args.Positional) > given {
		return value.TypeError.New("%s takes at most %d arguments (%d given)", m.fn, given, len(args.Positional))
	}
	if m.caller != nil && value.IsNone(f.get(m.caller)) {
		f.set(m.caller, f.rt.Env.MissingBecause("there is no caller: "+m.fn.String()+" was not called by a call block"))
	}
	f.set(m.macroCode.loop, m.loop)
	if err := m.start.run(f); err != nil {
		return err
	}
	return m.applyDefaults(f, given)
}

func (m *macro) bindKeywords(f *frame, keywords []value.Keyword, open []*variable) error {
	var others *value.Dict
	if m.kwargs != nil {
		others = f.rt.KeywordDict(keywords)
		f.set(m.kwargs, others)
	}
	for _, keyword := range keywords {
		var param *variable
		if index := slices.IndexFunc(open, func(v *variable) bool { return v.name == keyword.Name }); index >= 0 {
			param = open[index]
		} else if keyword.Name == "caller" {
			param = m.caller
		}
		switch {
		case param == nil && others == nil:
			return m.refuse(keyword.Name)
		case param != nil && others != nil:
			others.Delete(value.Str(keyword.Name))
		}
		f.set(param, keyword.Value)
		f.remember(keyword.Value)
	}
	return nil
}

func (m *macro) refuse(keyword string) error {
	switch {
	case slices.Contains(slices.Collect(m.paramNames), keyword):
		return value.TypeError.New("%s got multiple values for argument '%s'", m.fn, keyword)
	case keyword == "caller":
		return value.TypeError.New("%s never uses caller(), so a call block cannot call it", m.fn)
	}
	return value.TypeError.New("%s takes no keyword argument '%s'", m.fn, keyword).WithAdvice(source.DidYouMean(keyword, m.paramNames))
}

func (m *macro) applyDefaults(f *frame, given int) (err error) {
	required := len(m.params) - len(m.defaults) - len(m.macroCode.defaults)
	for i := given; i < len(m.params) && err == nil; i++ {
		switch slot := &f.slots[m.params[i].slot]; {
		case *slot != nil:
		case i < required:
			*slot = f.rt.Env.MissingBecause("parameter '" + m.params[i].name + "' was not provided")
		case m.defaults != nil:
			*slot = m.defaults[i-required]
		default:
			*slot, err = m.macroCode.defaults[i-required](f)
		}
	}
	return err
}
