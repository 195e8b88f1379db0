package saltfilters

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/jsonquery"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// saltDataFilters read, compare and reshape maps and lists.
func saltDataFilters() []value.Builtin {
	return []value.Builtin{
		builtins.Define("traverse", saltTraverse, "data", "key", "default?", "delimiter?"),
		builtins.Define("sequence", saltSequence, "data"),
		builtins.Define("flatten", saltFlatten, "data", "levels?", "preserve_nulls?"),
		builtins.Define("compare_dicts", saltCompareDicts, "old", "new?"),
		builtins.Define("compare_lists", saltCompareLists, "old", "new"),
		builtins.Define("to_entries", saltToEntries, "data"),
		builtins.Define("from_entries", saltFromEntries, "entries"),
		builtins.Define("is_sorted", saltSortIgnoringCase, "to_sort"),
		builtins.Define("sorted_ignorecase", saltSortIgnoringCase, "to_sort"),
		builtins.Define("method_call", saltMethodCall, "obj", "f_name", "*", "**"),
		builtins.Define("json_query", saltJSONQuery, "data", "expr"),
	}
}

// saltRecord is a map with two keys, as Salt's code writes it.
func saltRecord(rt *value.Runtime, firstKey string, first value.Value, secondKey string, second value.Value) *value.Dict {
	record := rt.NewDict(value.Plain)
	record.Set(convert.Literal(rt, firstKey), first)
	record.Set(convert.Literal(rt, secondKey), second)
	return record
}

func saltTraverse(rt *value.Runtime, args value.Args) (value.Value, error) {
	found, err := saltdata.Traverse(rt, args.At(0), args.At(1), args.At(3))
	return cmp.Or(found, args.At(2), value.None), err
}

func saltSequence(_ *value.Runtime, args value.Args) (value.Value, error) {
	switch v := args.At(0).(type) {
	case *value.List, *value.Tuple, *value.Set, *value.Dict:
		return v, nil
	}
	return value.NewList(args.At(0)), nil
}

type saltFlattener struct {
	rt    *value.Runtime
	nulls *value.Tuple
	flat  *value.List
	seen  map[value.Value]bool
}

func saltFlatten(rt *value.Runtime, args value.Args) (value.Value, error) {
	f := saltFlattener{rt: rt, nulls: value.NewTuple(), flat: value.NewList(), seen: map[value.Value]bool{}}
	keepNulls, err := args.Flag(2, false)
	if !keepNulls {
		f.nulls = value.NewTuple(value.None, value.Str("None"), value.Str("null"))
	}
	return f.flat, cmp.Or(err, f.spread(args.At(0), args.Or(1, value.None)))
}

func (f *saltFlattener) spread(collection, levels value.Value) error {
	// Salt never forgets a collection that it has left, so it takes any repeat for a cycle.
	if f.seen[collection] {
		return value.RuntimeError.New("flatten met the same collection twice, which Salt takes for a reference cycle")
	}
	_, isBytes := collection.(value.Bytes)
	f.seen[collection] = !isBytes
	if err := f.rt.Budget.Enter(); err != nil {
		return err
	}
	defer f.rt.Budget.Leave()
	return saltEach(f.rt, collection, func(item value.Value) error {
		if null, err := f.rt.Contains(f.nulls, item); null || err != nil {
			return err
		}
		inner, err := f.levelsInside(item, levels)
		if err != nil {
			return err
		}
		if inner != nil {
			return f.spread(item, inner)
		}
		f.flat.Append(item)
		return f.rt.Budget.AllowItems(f.flat.Len())
	})
}

// levelsInside is how many levels remain within an item, or nil if it stays whole.
func (f *saltFlattener) levelsInside(item, levels value.Value) (value.Value, error) {
	if _, isText := value.AsString(item); isText {
		return nil, nil
	}
	if iterable, err := builtins.IsIterable(f.rt, item); !iterable || err != nil {
		return nil, err
	}
	if levels == value.None {
		return levels, nil
	}
	if deeper, err := f.rt.Compare(value.Ge, levels, value.Int(1)); !deeper || err != nil {
		return nil, err
	}
	return f.rt.Operate(value.Sub, levels, value.Int(1))
}

func saltCompareDicts(rt *value.Runtime, args value.Args) (value.Value, error) {
	before, after := args.At(0), args.Or(1, value.None)
	keys, err := saltKeysOfEither(rt, after, before)
	if err != nil {
		return nil, err
	}
	changes := rt.NewDict(value.Plain)
	return changes, saltEach(rt, keys, func(key value.Value) error {
		change, err := saltChangeOf(rt, before, after, key)
		if change != nil {
			changes.Set(key, change)
		}
		return err
	})
}

func saltKeysOfEither(rt *value.Runtime, first, second value.Value) (value.Value, error) {
	sides := [...]value.Value{first, second}
	for i, side := range sides {
		if present, err := value.Truth(side); err != nil {
			return nil, err
		} else if !present {
			sides[i] = value.NewTuple()
		}
	}
	keys, err := rt.ToSet(sides[0])
	if err != nil {
		return nil, err
	}
	return rt.CallMethod(keys, "union", sides[1])
}

// saltChangeOf is the old and the new value of a key, or nil if they are equal.
func saltChangeOf(rt *value.Runtime, before, after, key value.Value) (*value.Dict, error) {
	nothing := convert.Literal(rt, "")
	if had, err := rt.Contains(before, key); err != nil {
		return nil, err
	} else if !had {
		added, err := rt.Subscript(after, key)
		return saltRecord(rt, "old", nothing, "new", added), err
	}
	was, err := rt.Subscript(before, key)
	if err != nil {
		return nil, err
	}
	if has, err := rt.Contains(after, key); !has || err != nil {
		return saltRecord(rt, "new", nothing, "old", was), err
	}
	is, err := rt.Subscript(after, key)
	if err != nil {
		return nil, err
	}
	if equal, err := rt.Equal(is, was); equal || err != nil {
		return nil, err
	}
	return saltRecord(rt, "old", was, "new", is), nil
}

func saltCompareLists(rt *value.Runtime, args value.Args) (value.Value, error) {
	changes := rt.NewDict(value.Plain)
	for other, name := range [...]string{"new", "old"} {
		only, err := saltKeep(rt, args.At(1-other), args.At(other), false)
		switch {
		case err != nil:
			return nil, err
		case only.Len() == 0:
		case rt.SaltFilters.ListsEveryChange:
			changes.Set(convert.Literal(rt, name), only)
		default:
			changes.Set(convert.Literal(rt, name), only.Items[only.Len()-1])
		}
	}
	return changes, nil
}

func saltToEntries(rt *value.Runtime, args value.Args) (value.Value, error) {
	entries := value.NewList()
	switch data := args.At(0).(type) {
	case *value.Dict:
		for key, v := range data.All() {
			entries.Append(saltRecord(rt, "key", key, "value", v))
		}
	case *value.List:
		for index, v := range data.Items {
			entries.Append(saltRecord(rt, "key", value.Int(index), "value", v))
		}
	default:
		return nil, convert.WrongType(data, "the input of to_entries", "a map or a list")
	}
	return entries, nil
}

func saltFromEntries(rt *value.Runtime, args value.Args) (value.Value, error) {
	result := rt.NewDict(value.Plain)
	return result, saltEach(rt, args.At(0), func(entry value.Value) error {
		if present, err := value.Truth(entry); !present {
			return err
		}
		given, err := rt.ToDict(value.Plain, value.ArgsOf(entry))
		if err != nil {
			return err
		}
		fields := map[string]value.Value{"value": value.None}
		for name := range given.Names() {
			fields[strings.ToLower(name)] = given.Get(name)
		}
		for _, key := range [...]value.Value{fields["key"], fields["name"]} {
			if named, err := value.Truth(key); err != nil {
				return err
			} else if named {
				return saltStore(result, key, fields["value"])
			}
		}
		return nil
	})
}

// saltStore sets a key that came from a template.
func saltStore(dict *value.Dict, key, v value.Value) error {
	err := value.CheckKey(key)
	if err == nil {
		dict.Set(key, v)
	}
	return err
}

func saltSortIgnoringCase(rt *value.Runtime, args value.Args) (value.Value, error) {
	items, err := rt.Collect(args.At(0))
	if err != nil {
		return nil, err
	}
	sorted := value.NewList(slices.Clone(items)...)
	keys, err := saltMap(rt, sorted, func(item value.Value) (value.Value, error) { return rt.CallMethod(item, "lower") })
	if err != nil {
		return nil, err
	}
	return sorted, rt.Sort(sorted.Items, keys.Items, false)
}

func saltMethodCall(rt *value.Runtime, args value.Args) (value.Value, error) {
	name, err := convert.Text(args.At(1), "the name of the method")
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(name, "__") {
		return nil, value.Unsupported.New("method_call cannot call Python's special method %s", name)
	}
	method, err := rt.PyAttr(args.At(0), name)
	if method == nil || err != nil {
		return value.None, err
	}
	return rt.Call(method, value.Args{Positional: args.From(2), Keywords: args.Keywords})
}

func saltJSONQuery(rt *value.Runtime, args value.Args) (value.Value, error) {
	expression, err := convert.Text(args.At(1), "the query")
	if err != nil {
		return nil, err
	}
	return jsonquery.Search(rt, expression, args.At(0))
}
