package engine

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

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
	result := value.Value(value.Str(""))
	err = m.bind(f, args)
	if err == nil && inPlace {
		err = m.body(f)
	} else if err == nil {
		var text string
		text, err = f.capture(m.body)
		result = markedSafe(rt, text, escaping)
	}
	f.leave()
	return result, err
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
