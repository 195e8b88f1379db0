package engine

import (
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// everything is all the names of the context.
func (f *frame) everything() *value.Dict {
	names := slices.Sorted(maps.Keys(f.cache.library.Globals))
	names = slices.AppendSeq(append(names, fullContextName), f.Vars.Names())
	names = append(names, slices.Sorted(maps.Keys(f.context.assigned))...)
	for l := f.context.inherited; l != nil; l = l.below {
		names = append(names, l.names()...)
	}
	all := f.rt.NewDict(value.Plain)
	for _, name := range names {
		if v := f.resolve(name); v != nil {
			all.Set(f.rt.NativeIfASCII(name), v)
		}
	}
	return all
}

const fullContextName = "show_full_context"

// fullContext is Salt's show_full_context, the one function that is given its caller's context.
type fullContext struct{}

func (fullContext) Type() string { return "function" }

func (f *frame) showFullContext(args value.Args) (value.Value, error) {
	if len(args.Positional)+len(args.Keywords) > 0 {
		return nil, value.TypeError.New("%s() takes no arguments", fullContextName)
	}
	if !f.rt.Templates.SimpleFullContext {
		return f.everything(), nil
	}
	return simplified(f.rt, f.everything())
}

// simplified copies plain data, and replaces any other value by a description of it.
func simplified(rt *value.Runtime, v value.Value) (result value.Value, err error) {
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	switch v := v.(type) {
	case value.NoneType, value.Bool, value.Int, *value.BigInt, value.Float, value.Str, value.ByteStr, value.Markup, *value.SLSString:
		return v, nil
	case *value.Dict:
		simple := rt.NewDict(value.Plain)
		for key, item := range v.All() {
			if item, err = simplified(rt, item); err != nil {
				return nil, err
			}
			simple.Set(key, item)
		}
		return simple, nil
	case *value.List, *value.Tuple:
		items, _ := value.AsSequence(v)
		simple := value.NewList(slices.Clone(items)...)
		for i := 0; i < len(items) && err == nil; i++ {
			simple.Items[i], err = simplified(rt, items[i])
		}
		return simple, err
	}
	text, err := rt.Repr(v)
	if err != nil {
		text = "<" + v.Type() + ">" // Python would add an address
	}
	return rt.Native(text), nil
}
