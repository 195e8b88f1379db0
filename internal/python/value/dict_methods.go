package value

import (
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
)

func dictMethod(name string, run func(*Runtime, *Dict, Args) (Value, error), params ...string) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) { return run(rt, args.At(0).(*Dict), args) }, params...)
}

// keyedMethod is a method whose first argument is a key.
func keyedMethod(name string, run func(*Runtime, *Dict, Args) (Value, error), params ...string) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) {
		if err := CheckKey(args.At(1)); err != nil {
			return nil, err
		}
		return run(rt, args.At(0).(*Dict), args)
	}, append([]string{"key"}, params...)...)
}

func dictMethods(python dialect.Python, f family) []Builtin {
	ordered, wrapped := f == orderedDictFamily, f == wrappedDictFamily
	return slices.Concat(
		viewMethods(python, ViewKeys), viewMethods(python, ViewValues), viewMethods(python, ViewItems),
		[]Builtin{
			withKeywords(wrapped, keyedMethod("get", getOrDefault, "default?")),
			withKeywords(ordered || wrapped, keyedMethod("setdefault", setDefault, "default?")),
			withKeywords(ordered || wrapped, keyedMethod("pop", popKey, "default?")),
			withKeywords(ordered, dictMethod("fromkeys", fromKeys, "iterable", "value?")),
			withKeywords(true, dictMethod("update", func(rt *Runtime, d *Dict, args Args) (Value, error) {
				return None, rt.updateDict(d, Args{Positional: args.From(1), Keywords: args.Keywords})
			}, "*", "**")),
			dictMethod("copy", func(rt *Runtime, d *Dict, _ Args) (Value, error) { return d.Copy(), rt.Budget.makeItems(d.Len()) }),
			dictMethod("clear", func(_ *Runtime, d *Dict, _ Args) (Value, error) {
				d.Clear()
				return None, nil
			}),
		},
		only(!ordered, dictMethod("popitem", popPair)),
		only(ordered, withKeywords(true, dictMethod("popitem", popPair, "last?"))),
		only(ordered, withKeywords(true, keyedMethod("move_to_end", moveToEnd, "last?"))),
		only(python.DictLists, keyedMethod("has_key", func(_ *Runtime, d *Dict, args Args) (Value, error) {
			return Bool(d.Find(args.At(1)) != nil), nil
		})),
	)
}

func viewMethods(python dialect.Python, part ViewPart) []Builtin {
	view := func(_ *Runtime, d *Dict, _ Args) (Value, error) { return d.View(part), nil }
	if !python.DictLists {
		return []Builtin{dictMethod(part.String(), view)}
	}
	return []Builtin{
		dictMethod("view"+part.String(), view),
		dictMethod(part.String(), func(rt *Runtime, d *Dict, _ Args) (Value, error) {
			return NewList(d.View(part).Collect()...), rt.Budget.makeItems(d.Len())
		}),
		dictMethod("iter"+part.String(), func(_ *Runtime, d *Dict, _ Args) (Value, error) {
			if d.Kind != Plain {
				return &Generator{Class: "generator", Yield: d.View(part).Iterate().Next}, nil
			}
			class := [...]string{"dictionary-keyiterator", "dictionary-valueiterator", "dictionary-itemiterator"}[part]
			return &Generator{Class: class, Yield: d.View(part).Iterate().Next}, nil
		}),
	}
}

func getOrDefault(rt *Runtime, d *Dict, args Args) (Value, error) {
	if v := d.Find(args.At(1)); v != nil {
		return v, nil
	}
	if rt.Env.Missed != nil {
		rt.Env.Missed(d, args.At(1))
	}
	return args.Or(2, None), nil
}

func setDefault(rt *Runtime, d *Dict, args Args) (Value, error) {
	if v := d.Find(args.At(1)); v != nil {
		return v, nil
	}
	v := args.Or(2, None)
	d.SetAt(args.At(1), v, rt.Env.CallSite)
	return v, rt.Budget.AllowItems(d.Len())
}

func popKey(rt *Runtime, d *Dict, args Args) (Value, error) {
	if v := d.Delete(args.At(1)); v != nil {
		return v, nil
	}
	if v := args.At(2); v != nil {
		return v, nil
	}
	return nil, rt.noSuchKey(args.At(1))
}

func (rt *Runtime) noSuchKey(key Value) error {
	return KeyError.New("no such key: %s", rt.describe(key))
}

func fromKeys(rt *Runtime, d *Dict, args Args) (Value, error) {
	made := d.Empty(d.Kind)
	if from, ok := args.At(1).(*Dict); ok && made.InHashOrder() && from.Kind == Plain {
		made.rebuild(from.Len() / 2 * 3)
	}
	return made, rt.eachKey(args.At(1), func(key Value) { made.SetAt(key, args.Or(2, None), rt.Env.CallSite) })
}

func popPair(_ *Runtime, d *Dict, args Args) (Value, error) {
	last, err := args.Flag(1, true)
	switch {
	case err != nil:
		return nil, err
	case d.Len() == 0:
		return nil, KeyError.New("popitem(): dictionary is empty")
	}
	return d.popEntry(last), nil
}

func moveToEnd(rt *Runtime, d *Dict, args Args) (Value, error) {
	last, err := args.Flag(2, true)
	index := d.indexOf(args.At(1))
	switch {
	case err != nil:
		return nil, err
	case index < 0:
		return nil, rt.noSuchKey(args.At(1))
	}
	moved := d.entries[index]
	d.Delete(moved.key)
	if last {
		d.SetAt(moved.key, moved.value, moved.origin())
		return None, nil
	}
	rest := d.Clone()
	d.Clear()
	d.SetAt(moved.key, moved.value, moved.origin())
	d.Update(rest)
	return None, rt.Budget.makeItems(d.Len())
}
