package engine

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// arguments are the compiled arguments of a call, a filter or a test.
type arguments struct {
	positional     []eval
	keywords       []keyword
	star, starStar eval
	at             int
	origin         source.Origin // the same place, for what the call sets
	none           bool          // there are no arguments of any kind
	printed        bool          // as in callSite
}

type keyword struct {
	name  string
	value eval
}

func (c *compiler) arguments(args *syntax.Arguments, at int) *arguments {
	compiled := &arguments{positional: c.operands(args.Positional), at: at, origin: c.verbatim.At(at)}
	for _, k := range args.Keywords {
		compiled.keywords = append(compiled.keywords, keyword{k.Name, c.operand(k.Value)})
	}
	if args.Star != nil {
		compiled.star = c.operand(args.Star)
	}
	if args.StarStar != nil {
		compiled.starStar = c.operand(args.StarStar)
	}
	compiled.none = len(args.Positional)+len(args.Keywords) == 0 && args.Star == nil && args.StarStar == nil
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

// evaluate puts the arguments on the stacks, where they last until release, and returns the keywords.
func (a *arguments) evaluate(f *frame) (keywords []value.Keyword, err error) {
	for _, item := range a.positional {
		v, err := item(f)
		if err != nil {
			return nil, err
		}
		f.stack = append(f.stack, v)
	}
	base := len(f.keywords)
	for _, k := range a.keywords {
		v, err := k.value(f)
		if err != nil {
			return nil, err
		}
		f.keywords = append(f.keywords, value.Keyword{Name: k.name, Value: v})
	}
	if a.star != nil || a.starStar != nil {
		err = a.spread(f, base)
	}
	return slices.Clip(f.keywords[base:]), err
}

// release takes a call's arguments off the stacks. The first positional one is at base.
func (r *render) release(base int, keywords []value.Keyword) {
	r.stack, r.keywords = r.stack[:base], r.keywords[:len(r.keywords)-len(keywords)]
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
		err = f.rt.Budget.AllowItems(len(f.stack) + len(f.keywords))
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
		return value.TypeError.New("the argument after ** must be a mapping, not %s", f.rt.TypeName(more)).About(more)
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
