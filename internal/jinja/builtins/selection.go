package builtins

import (
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// selectionFilters apply another filter, a test or an attribute to each item, lazily.
func selectionFilters() []value.Builtin {
	return []value.Builtin{
		eachItem("map", planMap),
		eachItem("reject", selector{}.plan),
		eachItem("rejectattr", selector{byAttribute: true}.plan),
		eachItem("select", selector{keep: true}.plan),
		eachItem("selectattr", selector{keep: true, byAttribute: true}.plan),
	}
}

// itemStep is what becomes of one item: its replacement, or nil to drop it.
type itemStep func(item value.Value) (value.Value, error)

// eachItem is a filter whose plan turns the arguments after the input into the step for each item.
func eachItem(name string, plan func(*value.Runtime, value.Args) (itemStep, error)) value.Builtin {
	run := func(rt *value.Runtime, args value.Args) (value.Value, error) {
		input, rest := args.At(0), keepArguments(args, 1)
		return lazily(rt, func() (producer, error) {
			hasItems, err := value.Truth(input)
			if err != nil || !hasItems && rt.Builtins.EmptyInputSkipsChecks {
				return produceNothing, err
			}
			step, err := plan(rt, rest)
			if err != nil || !hasItems {
				return produceNothing, err
			}
			items, err := rt.Iterate(input)
			return func() (value.Value, error) { return nextKept(rt, items, step) }, err
		}), nil
	}
	return value.Builtin{Name: name, Params: value.Params{"value", "*", "**"}, Run: run, Contextual: true}
}

func nextKept(rt *value.Runtime, items value.Iterator, step itemStep) (value.Value, error) {
	for {
		item, err := items.Next()
		if item == nil || err != nil {
			return nil, err
		}
		item, err = step(item)
		if item != nil || err != nil {
			return item, err
		}
		if err := rt.Budget.Step(); err != nil {
			return nil, err
		}
	}
}

func planMap(rt *value.Runtime, args value.Args) (itemStep, error) {
	if len(args.Positional) > 0 {
		return applyNamed(rt, "filter", rt.Env.Library.Filters, args), nil
	}
	attribute := args.Keyword("attribute")
	if attribute == nil {
		return nil, value.TemplateError.New("map requires the name of a filter, or attribute=")
	}
	for _, keyword := range args.Keywords {
		if keyword.Name != "attribute" && (keyword.Name != "default" || !rt.Builtins.MapTakesDefault) {
			return nil, value.TemplateError.New("map() got an unexpected keyword argument '%s'", keyword.Name).WithKind(source.UnknownKeyword)
		}
	}
	path, err := parsePath(rt, attribute)
	if fallback := args.Keyword("default"); rt.Builtins.FalseDefaultCounts || value.Truthy(fallback) {
		path.fallback = fallback
	}
	return func(item value.Value) (value.Value, error) { return path.follow(rt, item) }, err
}

// applyNamed calls the filter or test that the first argument names, with the item in the name's place.
// An unknown name fails only when there is an item.
func applyNamed(rt *value.Runtime, kind string, table map[string]*value.Builtin, args value.Args) itemStep {
	name, err := convert.Text(args.At(0), "the name of a "+kind)
	builtin := table[name]
	if builtin == nil && kind == "filter" && rt.Env.Library.Foreign != nil {
		builtin = rt.Env.Library.Foreign(name)
	}
	if builtin == nil && err == nil {
		err = value.TemplateError.New("no %s named '%s'", kind, name).WithKind(source.UnknownFilter).WithAdvice(source.DidYouMean(name, maps.Keys(table)))
	}
	call := value.Args{Positional: slices.Clone(args.Positional), Keywords: args.Keywords}
	return func(item value.Value) (value.Value, error) {
		if err != nil {
			return nil, err
		}
		call.Positional[0] = item
		return builtin.Call(rt, call)
	}
}

// selector is one of select, reject, selectattr and rejectattr.
type selector struct {
	keep        bool // the verdict of the items that pass
	byAttribute bool
}

func (s selector) plan(rt *value.Runtime, args value.Args) (itemStep, error) {
	var path attributePath
	if s.byAttribute {
		if len(args.Positional) == 0 {
			return nil, value.TemplateError.New("missing parameter for the attribute's name")
		}
		var err error
		if path, err = parsePath(rt, args.At(0)); err != nil {
			return nil, err
		}
		args.Positional = args.From(1)
	}
	var test itemStep
	if len(args.Positional) > 0 {
		test = applyNamed(rt, "test", rt.Env.Library.Tests, args)
	}
	return func(item value.Value) (value.Value, error) {
		verdict, err := path.follow(rt, item)
		if err == nil && test != nil {
			verdict, err = test(verdict)
		}
		if err != nil {
			return nil, err
		}
		if truth, err := value.Truth(verdict); truth != s.keep || err != nil {
			return nil, err
		}
		return item, nil
	}, nil
}
