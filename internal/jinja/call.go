package jinja

import (
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/syntax"
	"github.com/saltrender/saltrender/internal/value"
)

// arguments are the compiled arguments of a call, a filter or a test.
type arguments struct {
	positional     []eval
	keywords       []keyword
	star, starStar eval
	at             int
}

type keyword struct {
	name  string
	value eval
}

func (c *compiler) arguments(args *syntax.Arguments, at int) *arguments {
	compiled := &arguments{positional: c.operands(args.Positional), at: at}
	for _, k := range args.Keywords {
		compiled.keywords = append(compiled.keywords, keyword{k.Name, c.operand(k.Value)})
	}
	if args.Star != nil {
		compiled.star = c.operand(args.Star)
	}
	if args.StarStar != nil {
		compiled.starStar = c.operand(args.StarStar)
	}
	return compiled
}

// push evaluates onto the argument stack. The values last until pop; a failure ends the render, and so needs none.
func (f *frame) push(items []eval) ([]value.Value, error) {
	base := len(f.stack)
	for _, item := range items {
		v, err := item(f)
		if err != nil {
			return nil, err
		}
		f.stack = append(f.stack, v)
	}
	return slices.Clip(f.stack[base:]), nil
}

func (f *frame) pop(values []value.Value) { f.stack = f.stack[:len(f.stack)-len(values)] }

// evaluate puts the arguments on the stacks, after first unless that is nil. They last until release.
func (a *arguments) evaluate(f *frame, first value.Value) (args value.Args, err error) {
	base, keywordBase := len(f.stack), len(f.keywords)
	if first != nil {
		f.stack = append(f.stack, first)
	}
	for _, item := range a.positional {
		v, err := item(f)
		if err != nil {
			return args, err
		}
		f.stack = append(f.stack, v)
	}
	if a.keywords == nil && a.star == nil && a.starStar == nil {
		return value.Args{Positional: slices.Clip(f.stack[base:])}, nil
	}
	for _, k := range a.keywords {
		v, err := k.value(f)
		if err != nil {
			return args, err
		}
		f.keywords = append(f.keywords, value.Keyword{Name: k.name, Value: v})
	}
	if a.star != nil || a.starStar != nil {
		err = a.spread(f, keywordBase)
	}
	return value.Args{Positional: slices.Clip(f.stack[base:]), Keywords: slices.Clip(f.keywords[keywordBase:])}, err
}

func (f *frame) release(args value.Args) {
	f.pop(args.Positional)
	f.keywords = f.keywords[:len(f.keywords)-len(args.Keywords)]
}

// spread adds *args and **kwargs.
func (a *arguments) spread(f *frame, keywordBase int) (err error) {
	var star, starStar value.Value
	if a.star != nil {
		star, err = a.star(f)
	}
	if a.starStar != nil && err == nil {
		starStar, err = a.starStar(f)
	}
	if err != nil {
		return err
	}
	if star != nil {
		var items []value.Value
		items, err = f.rt.Collect(star)
		f.stack = append(f.stack, items...)
	}
	if err == nil {
		err = f.mergeKeywords(starStar, keywordBase)
	}
	if err == nil {
		err = f.rt.AllowItems(len(f.stack) + len(f.keywords))
	}
	if err != nil {
		return f.fail(err, a.at)
	}
	return nil
}

// mergeKeywords joins the keywords on the stack with those of a map, which may be nil, in one dict as Python does.
func (f *frame) mergeKeywords(more value.Value, base int) error {
	extra, ok := more.(*value.Dict)
	if undefined, isUndefined := more.(*value.Undefined); isUndefined {
		return undefined.Fail()
	} else if !ok && more != nil {
		return value.TypeError.New("the argument after ** must be a mapping, not %s", f.rt.TypeName(more))
	}
	written, merged := f.keywords[base:], f.rt.NewDict(value.Plain)
	if f.rt.Python.HashOrder && extra != nil && len(written) == 0 {
		merged = extra
	} else if f.rt.Python.HashOrder {
		merged.Update(extra)
		slices.Reverse(written)
	}
	for _, k := range written {
		if extra.Get(k.Name) != nil {
			return value.TypeError.New("got multiple values for keyword argument '%s'", k.Name)
		}
		merged.Set(f.rt.Native(k.Name), k.Value)
	}
	if !f.rt.Python.HashOrder {
		merged.Update(extra)
	}
	return f.setKeywords(merged, base)
}

// setKeywords replaces the keywords on the stack by those of a dict, in the order in which it stores them.
func (f *frame) setKeywords(d *value.Dict, base int) error {
	f.keywords = f.keywords[:base]
	for key, v := range d.Stored() {
		name, ok := value.AsString(key)
		if !ok {
			return value.TypeError.New("keywords must be strings")
		}
		f.keywords = append(f.keywords, value.Keyword{Name: name, Value: v, Key: key})
	}
	return nil
}

// call compiles a call. A call block passes its body as caller.
func (c *compiler) call(e *syntax.Call, caller eval) eval {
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
	if caller != nil {
		args.keywords = append(args.keywords, keyword{"caller", caller})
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
func methodCall(object eval, owner syntax.Span, name string, args *arguments) eval {
	return func(f *frame) (value.Value, error) {
		v, err := object(f)
		if err != nil {
			return nil, err
		}
		if method := f.rt.MethodOf(v, name); method != nil {
			return f.apply(method, v, args)
		}
		v, err = f.rt.Attr(v, name)
		if v, err = f.lookedUp(v, err, owner, args.at); err != nil {
			return nil, err
		}
		return f.call(v, args)
	}
}

// apply calls a filter, a test or a method.
func (f *frame) apply(builtin *value.Builtin, first value.Value, a *arguments) (value.Value, error) {
	args, err := a.evaluate(f, first)
	if err != nil {
		return nil, err
	}
	if builtin.Impure {
		f.announce(a.at)
	}
	v, err := builtin.Call(f.rt, args)
	f.release(args)
	return f.result(v, err, a.at)
}

func (f *frame) call(callee value.Value, a *arguments) (v value.Value, err error) {
	args, err := a.evaluate(f, nil)
	if err != nil {
		return nil, err
	}
	if f.rt.Python.HashOrder && len(args.Keywords) > 1 && callee != value.TypeObject("dict") {
		// Jinja collects the keywords in a dict, which a function written in Python receives key by key.
		base := len(f.keywords) - len(args.Keywords)
		err = f.setKeywords(f.rt.KeywordDict(args.Keywords), base)
		args.Keywords = slices.Clip(f.keywords[base:])
	}
	f.announce(a.at)
	if _, wantsContext := callee.(fullContext); wantsContext {
		v, err = f.showFullContext(args)
	} else if err == nil {
		v, err = f.rt.Call(callee, args)
	}
	if f.release(args); err == nil {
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
	if f.rt.Calling != nil {
		f.rt.Calling(f.fn.file.At(at))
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
	args, keepsMap := c.arguments(&e.Args, e.At), respaces(e.Name)
	return func(f *frame) (value.Value, error) {
		v, err := input(f)
		if err != nil {
			return nil, err
		}
		result, err := f.apply(builtin, v, args)
		if keepsMap && f.Mapped && err == nil {
			f.carryMap(v, result)
		}
		return result, err
	}
}

func tableOf(lib *value.Library, e *syntax.Filter) (kind string, table map[string]*value.Builtin) {
	if e.IsTest {
		return "test", lib.Tests
	}
	return "filter", lib.Filters
}

// builtin finds a filter or a test. An unknown one fails now, or, where the dialect allows, once it is reached.
func (c *compiler) builtin(e *syntax.Filter) *value.Builtin {
	_, table := tableOf(c.rt.Library, e)
	found := table[e.Name]
	if foreign := c.rt.Library.Foreign; found == nil && foreign != nil && !e.IsTest {
		found = foreign(e.Name)
	}
	if found != nil {
		return found
	}
	if !c.rules.LateUnknownFilters || c.scope.conditions+c.inlineIfs == 0 {
		panic(bailout{source.Place(c.file.At(e.At), unknownBuiltin(c.rt, e))})
	}
	unknown := func(rt *value.Runtime, _ value.Args) (value.Value, error) { return nil, unknownBuiltin(rt, e) }
	return &value.Builtin{Name: e.Name, Params: value.Params{"*", "**"}, Run: unknown}
}
