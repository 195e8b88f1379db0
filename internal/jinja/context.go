package jinja

import (
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/value"
)

// templateContext is Jinja's Context: the names that a running template can look up.
type templateContext struct {
	assigned   map[string]value.Value // by the template's top level
	exported   map[string]bool
	inherited  *layer
	blocks     map[string][]*block // the most derived first
	autoescape bool
}

// layer is names that a template was given, above the globals. It never changes.
type layer struct {
	names map[string]value.Value
	below *layer
}

func newContext(t *template, inherited *layer) *templateContext {
	context := &templateContext{inherited: inherited}
	context.addBlocks(t)
	return context
}

func (c *templateContext) addBlocks(t *template) {
	for _, b := range t.blocks {
		if c.blocks == nil {
			c.blocks = map[string][]*block{}
		}
		c.blocks[b.name] = append(slices.Clip(c.blocks[b.name]), b)
	}
}

func (c *templateContext) assign(name string, v value.Value, exported bool) {
	if c.assigned == nil {
		c.assigned, c.exported = map[string]value.Value{}, map[string]bool{}
	}
	c.assigned[name], c.exported[name] = v, exported && name[0] != '_'
}

// resolve is the context's value for a name, or nil.
func (f *frame) resolve(name string) value.Value {
	if v := f.context.assigned[name]; v != nil {
		return v
	}
	for l := f.context.inherited; l != nil; l = l.below {
		if v := l.names[name]; v != nil {
			return v
		}
	}
	return f.global(name)
}

func (r *render) global(name string) value.Value {
	switch v := r.Vars.Get(name).(type) {
	case nil:
	case value.ByteStr:
		// Salt decodes the strings of its context, though not those inside collections.
		if utf8.ValidString(string(v)) {
			return value.Str(v)
		}
		return v
	default:
		return v
	}
	if name == fullContextName {
		return fullContext{}
	}
	return r.cache.library.Globals[name]
}

// snapshot is what another template inherits when it is given this one's context and these variables.
func (f *frame) snapshot(variables []*variable) *layer {
	names, ownLevels := make(map[string]value.Value, len(variables)), !f.rt.Jinja.FunctionScope
	if ownLevels {
		maps.Copy(names, f.context.assigned)
	}
	for _, v := range variables {
		if found := f.get(v); found != nil && found != (missing{}) && v.name != "" && (ownLevels || v.level == 0) {
			names[v.name] = found
		}
	}
	return &layer{names, f.context.inherited}
}

// everything is all the names of the context.
func (f *frame) everything() *value.Dict {
	names := slices.Sorted(maps.Keys(f.cache.library.Globals))
	names = slices.AppendSeq(append(names, fullContextName), f.Vars.Names())
	for l := (&layer{f.context.assigned, f.context.inherited}); l != nil; l = l.below {
		names = append(names, slices.Sorted(maps.Keys(l.names))...)
	}
	all := f.rt.NewDict(value.Plain)
	for _, name := range names {
		all.Set(f.rt.NativeIfASCII(name), f.resolve(name))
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
	if !f.rt.Jinja.SimpleFullContext {
		return f.everything(), nil
	}
	return simplified(f.rt, f.everything())
}

// simplified copies plain data, and replaces any other value by a description of it.
func simplified(rt *value.Runtime, v value.Value) (result value.Value, err error) {
	if err := rt.Enter(); err != nil {
		return nil, err
	}
	defer rt.Leave()
	switch v := v.(type) {
	case value.NoneType, value.Bool, value.Int, *value.BigInt, value.Float, value.Str, value.ByteStr, value.Markup:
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
