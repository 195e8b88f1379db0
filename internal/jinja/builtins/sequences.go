package builtins

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyrandom"
	"github.com/saltrender/saltrender/internal/python/value"
)

// sequenceFilters measure a value or pick from it.
func sequenceFilters() []value.Builtin {
	return []value.Builtin{
		Define("attr", attrFilter, "obj", "name"),
		Define("count", lengthFilter, "obj", "/"),
		Define("d", defaultFilter, "value", "default_value?", "boolean?"),
		Define("default", defaultFilter, "value", "default_value?", "boolean?"),
		Define("first", firstFilter, "seq"),
		Define("last", lastFilter, "seq"),
		Define("length", lengthFilter, "obj", "/"),
		Define("list", listFilter, "value"),
		Define("reverse", reverseFilter, "value"),
		Impure(Define("random", randomFilter, "seq")),
	}
}

func defaultFilter(_ *value.Runtime, args value.Args) (value.Value, error) {
	v, fallback := args.At(0), args.Or(1, value.Str(""))
	if value.IsUndefined(v) {
		return fallback, nil
	}
	replaceFalse, err := args.Flag(2, false)
	if replaceFalse && !value.Truthy(v) {
		return fallback, nil
	}
	return v, err
}

func lengthFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	length, err := rt.Length(args.At(0))
	return value.Int(length), err
}

func listFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	items, err := collectCopy(rt, args.At(0))
	if list, isList := args.At(0).(*value.List); isList && err == nil {
		return list.WithItems(items), nil
	}
	return value.NewList(items...), err
}

// collectCopy is the items of v in a slice that the caller may change.
func collectCopy(rt *value.Runtime, v value.Value) ([]value.Value, error) {
	items, err := rt.Collect(v)
	if _, shared := value.AsSequence(v); shared {
		items = slices.Clone(items)
	}
	return items, err
}

func firstFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	items, err := rt.Iterate(args.At(0))
	if err != nil {
		return nil, err
	}
	return nextOrMissing(rt, items, "there is no first item: the sequence was empty")
}

func lastFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	if !isReversible(rt, args.At(0)) {
		return nil, convert.WrongType(args.At(0), "last: the input", "a sequence")
	}
	items, err := backwards(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	return nextOrMissing(rt, items, "there is no last item: the sequence was empty")
}

func nextOrMissing(rt *value.Runtime, items value.Iterator, reason string) (value.Value, error) {
	item, err := items.Next()
	if item == nil && err == nil {
		return rt.Env.MissingBecause(reason), nil
	}
	return item, err
}

func reverseFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	v := args.At(0)
	if _, isString := value.AsString(v); isString {
		return rt.Slice(v, nil, nil, value.Int(-1))
	}
	if isReversible(rt, v) {
		return backwards(rt, v)
	}
	items, err := collectCopy(rt, v)
	slices.Reverse(items)
	return value.NewList(items...), err
}

// isReversible reports whether Python's reversed takes v.
func isReversible(rt *value.Runtime, v value.Value) bool {
	if dict, ok := v.(*value.Dict); ok {
		return dict.Kind != value.Plain || rt.Python.ReversibleDicts
	}
	return isIndexed(v) || rt.Python.ReversibleDicts && HasType[*value.DictView](v)
}

// isIndexed reports whether v has a length and items at the positions below it.
func isIndexed(v value.Value) bool {
	switch v.(type) {
	case value.Str, value.ByteStr, value.Bytes, value.Markup, *value.SLSString, *value.List, *value.Tuple, *value.Range, *value.Undefined:
		return true
	}
	return false
}

// backwards is Python's reversed(v), for a v that isReversible.
func backwards(rt *value.Runtime, v value.Value) (*value.Generator, error) {
	if !isIndexed(v) {
		items, err := rt.Collect(v)
		if err != nil {
			return nil, err
		}
		v = value.NewTuple(items...)
	}
	left, err := rt.Length(v)
	return &value.Generator{Class: "reversed", Yield: func() (value.Value, error) {
		// A list can shrink while it is walked.
		if list, ok := v.(*value.List); left == 0 || ok && left > list.Len() {
			left = 0
			return nil, nil
		}
		left--
		return rt.Subscript(v, value.Int(left))
	}}, err
}

func randomFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	length, err := rt.Length(args.At(0))
	if err != nil {
		return nil, err
	}
	index := 0
	if length > 0 {
		index = pyrandom.For(rt).Below(length)
	}
	item, err := rt.Subscript(args.At(0), value.Int(index))
	if value.Caught(err, value.IndexError) {
		return rt.Env.MissingBecause("there is no random item: the sequence was empty"), nil
	}
	return item, err
}
