package engine

import (
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// callSite is what a call's surroundings add to it.
type callSite struct {
	caller  eval // the body of a call block
	printed bool // the result is only written, so a macro need not capture its text
}

func (c *compiler) call(e *syntax.Call, site callSite) eval {
	if c.folder.evaluating && !c.rules.EarlyOptimizer {
		return notConstant
	}
	attr, isMethod := e.Callee.(*syntax.Attr)
	var callee eval
	if isMethod {
		callee = c.operand(attr.Object)
	} else {
		callee = c.operand(e.Callee)
	}
	args := c.arguments(&e.Args, syntax.Focus(e))
	args.printed = site.printed
	if site.caller != nil {
		args.keywords, args.none = append(args.keywords, keyword{"caller", site.caller}), false
	}
	if isMethod {
		return methodCall(callee, attr.Object.Bounds(), attr.Name, args)
	}
	return func(f *frame) (value.Value, error) {
		v, err := callee(f)
		if err != nil {
			return nil, err
		}
		return f.call(v, args)
	}
}

// methodCall is object.name(...), which needs no bound method if object is of a built-in type.
//
//go:noinline
func methodCall(object eval, owner syntax.Span, name string, args *arguments) eval {
	return func(f *frame) (value.Value, error) {
		v, err := object(f)
		if err != nil {
			return nil, err
		}
		if method := f.rt.MethodOf(v, name); method != nil {
			return f.apply(method, v, args)
		}
		v, err = f.rt.Env.Attr(v, name)
		if v, err = f.lookedUp(v, err, owner, args.at); err != nil {
			return nil, err
		}
		return f.call(v, args)
	}
}

// apply calls a filter, a test or a method.
func (f *frame) apply(builtin *value.Builtin, first value.Value, a *arguments) (value.Value, error) {
	base := len(f.stack)
	f.stack = append(f.stack, first)
	var keywords []value.Keyword
	if !a.none {
		var err error
		if keywords, err = a.evaluate(f); err != nil {
			return nil, err
		}
	}
	if builtin.Impure {
		f.announce(a.at)
	}
	f.rt.Env.CallSite = a.origin
	v, err := builtin.Call(f.rt, value.Args{Positional: slices.Clip(f.stack[base:]), Keywords: keywords})
	f.release(base, keywords)
	if err != nil {
		return nil, f.fail(err, a.at)
	}
	return f.watch(v, a.at), nil
}

func (f *frame) call(callee value.Value, a *arguments) (v value.Value, err error) {
	base := len(f.stack)
	keywords, err := a.evaluate(f)
	if err != nil {
		return nil, err
	}
	args := value.Args{Positional: slices.Clip(f.stack[base:]), Keywords: keywords}
	if f.rt.Python.HashOrder && len(args.Keywords) > 1 && callee != value.TypeObject("dict") {
		// Jinja collects the keywords in a dict, which a function written in Python receives key by key.
		first := len(f.keywords) - len(keywords)
		if err := f.setKeywords(f.rt.KeywordDict(keywords), first); err != nil {
			return nil, f.fail(err, a.at)
		}
		args.Keywords = slices.Clip(f.keywords[first:])
	}
	f.announce(a.at)
	f.rt.Env.CallSite = a.origin
	switch callee := callee.(type) {
	case *macro:
		v, err = callee.run(f.rt, args, a.printed && f.rt.Env.Observer == nil)
	case fullContext:
		v, err = f.showFullContext(args)
	default:
		v, err = f.rt.Call(callee, args)
	}
	f.release(base, keywords)
	if err == nil {
		return f.watch(v, a.at), nil
	}
	if m, ok := callee.(*macro); ok {
		return nil, f.failVia(err, a.at, fmt.Sprintf("in %s, called at", m.fn))
	}
	if _, isMap := callee.(*value.Dict); isMap {
		err = source.Place(source.Pos{}, err).WithHint("read a key with ['key'] or .get('key')")
	}
	return nil, f.failVia(err, a.at, "called at")
}

func (f *frame) announce(at int) {
	f.rt.Account.At(f.fn.file.At(at))
	if f.rt.Env.Calling != nil {
		f.rt.Env.Calling(f.fn.file.At(at))
	}
}

func (c *compiler) filter(e *syntax.Filter) eval {
	if c.folder.evaluating && !c.folder.mayCall(e) {
		return notConstant
	}
	builtin, input := c.builtin(e), c.blockText
	if e.Input != nil {
		input = c.operand(e.Input)
	}
	args := c.arguments(&e.Args, e.At)
	if respaces(e.Name) {
		return respacing(builtin, input, args)
	}
	if e.Name == "load_yaml" {
		input = withSourceMap(input)
	}
	if loads(e.Name) {
		return loading(builtin, input, args)
	}
	if serializes(e.Name) {
		return serializing(builtin, input, args)
	}
	if builtin.Unary != nil && args.none {
		return applyingUnary(builtin, input, args.at)
	}
	return func(f *frame) (value.Value, error) {
		v, err := input(f)
		if err != nil {
			return nil, err
		}
		return f.apply(builtin, v, args)
	}
}

//go:noinline
func applyingUnary(builtin *value.Builtin, input eval, at int) eval {
	return func(f *frame) (value.Value, error) {
		v, err := input(f)
		if err != nil {
			return nil, err
		}
		if v, err = builtin.CallUnary(f.rt, v); err != nil {
			return nil, f.fail(err, at)
		}
		return v, nil
	}
}

func tableOf(lib *value.Library, e *syntax.Filter) (kind string, table map[string]*value.Builtin) {
	if e.IsTest {
		return "test", lib.Tests
	}
	return "filter", lib.Filters
}

// knownBuiltin finds a filter or a test, or is nil.
func (c *compiler) knownBuiltin(e *syntax.Filter) *value.Builtin {
	_, table := tableOf(c.rt.Env.Library, e)
	found := table[e.Name]
	if foreign := c.rt.Env.Library.Foreign; found == nil && foreign != nil && !e.IsTest {
		return foreign(e.Name)
	}
	return found
}

// builtin finds a filter or a test. An unknown one fails now, or, where the dialect allows, once it is reached.
func (c *compiler) builtin(e *syntax.Filter) *value.Builtin {
	if found := c.knownBuiltin(e); found != nil {
		return found
	}
	if !c.rules.LateUnknownFilters || c.scope.conditions+c.inlineIfs == 0 {
		panic(bailout{source.Place(c.file.At(e.At), unknownBuiltin(c.rt, e, value.TemplateError))})
	}
	unknown := func(rt *value.Runtime, _ value.Args) (value.Value, error) {
		return nil, unknownBuiltin(rt, e, value.TemplateError)
	}
	return &value.Builtin{Name: e.Name, Params: value.Params{"*", "**"}, Run: unknown}
}

// withSourceMap hands on captured text with its map, as a load tag does.
func withSourceMap(input eval) eval {
	return func(f *frame) (value.Value, error) {
		v, err := input(f)
		if text, isText := v.(value.Str); isText {
			if pieces := f.piecesOf(string(text)); len(pieces) > 0 {
				v = &module{text: &source.Text{String: string(text), Pieces: slices.Clone(pieces)}, context: &templateContext{}}
			}
		}
		return v, err
	}
}
