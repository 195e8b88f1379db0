package value

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
)

func listMethod(name string, run func(*Runtime, *List, Args) (Value, error), params ...string) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) { return run(rt, args.At(0).(*List), args) }, params...)
}

func listMethods(python dialect.Python) []Builtin {
	return slices.Concat(
		sequenceMethods(),
		[]Builtin{
			listMethod("append", func(rt *Runtime, l *List, args Args) (Value, error) {
				l.AppendAt(args.At(1), rt.Env.CallSite)
				return None, rt.Budget.AllowItems(l.Len())
			}, "item"),
			listMethod("reverse", func(rt *Runtime, l *List, _ Args) (Value, error) {
				l.origins = slices.Clone(l.allOrigins())
				slices.Reverse(l.origins)
				slices.Reverse(l.Items)
				return None, rt.Budget.makeItems(l.Len())
			}),
			listMethod("extend", extendList, "iterable"),
			listMethod("insert", insertItem, "index", "item"),
			listMethod("pop", popItem, "index?"),
			listMethod("remove", removeItem, "item"),
			listMethod("clear", func(_ *Runtime, l *List, _ Args) (Value, error) {
				l.Items, l.origins = nil, nil
				return None, nil
			}),
			listMethod("copy", func(rt *Runtime, l *List, _ Args) (Value, error) { return rt.Slice(l, nil, nil, nil) }),
		},
		only(python.SortTakesCmp, withKeywords(true, listMethod("sort", sortList, "cmp?", "key?", "reverse?"))),
		only(!python.SortTakesCmp, withKeywords(true, listMethod("sort", sortByKeywords, "**"))),
	)
}

// sequenceMethods are those that lists, tuples and ranges share.
func sequenceMethods() []Builtin {
	return []Builtin{method("index", indexOfItem, "item", "start?", "stop?"), method("count", countItems, "item")}
}

func indexOfItem(rt *Runtime, args Args) (Value, error) {
	items, isSequence := AsSequence(args.At(0))
	if !isSequence {
		var err error
		if items, err = rt.Collect(args.At(0)); err != nil {
			return nil, err
		}
	}
	if slices.Contains(args.From(2), None) {
		return nil, TypeError.New("slice indices must be integers")
	}
	window, err := rt.sliceIndexes(len(items), args.At(2), args.At(3), nil)
	if err != nil {
		return nil, err
	}
	index, err := rt.find(items[window.Start:max(window.Start, window.Stop)], args.At(1))
	if index < 0 && err == nil {
		return nil, ValueError.New("%s is not in %s", rt.describe(args.At(1)), args.At(0).Type())
	}
	return Int(window.Start + index), err
}

func countItems(rt *Runtime, args Args) (Value, error) {
	items, err := rt.Collect(args.At(0))
	count := 0
	for err == nil {
		var index int
		index, err = rt.find(items, args.At(1))
		if index < 0 {
			break
		}
		count, items = count+1, items[index+1:]
	}
	return Int(count), err
}

func extendList(rt *Runtime, l *List, args Args) (Value, error) {
	items, err := rt.Collect(args.At(1))
	if err := cmp.Or(err, rt.Budget.AllowItems(l.Len()+len(items)), rt.Budget.makeItems(len(items))); err != nil {
		return nil, err
	}
	if other, isList := args.At(1).(*List); isList {
		l.Extend(other)
		return None, nil
	}
	for _, item := range items {
		l.AppendAt(item, rt.Env.CallSite)
	}
	return None, nil
}

func insertItem(rt *Runtime, l *List, args Args) (Value, error) {
	if _, err := rt.Index(args.At(1)); err != nil {
		return nil, err
	}
	index, err := rt.sliceBound(args.At(1), l.Len(), 0, 0, l.Len())
	l.origins = slices.Insert(slices.Clip(l.allOrigins()), index, rt.Env.CallSite)
	l.Items = slices.Insert(l.Items, index, args.At(2))
	return None, cmp.Or(err, rt.Budget.AllowItems(l.Len()), rt.Budget.makeItems(l.Len()-index))
}

// removeAt takes an item out. It does not clear the slot that frees, which a loop may still be reading.
func (rt *Runtime) removeAt(l *List, index int) (Value, error) {
	item := l.Items[index]
	if index == 0 {
		l.Items, l.origins = l.Items[1:], l.origins[min(1, len(l.origins)):]
		return item, nil
	}
	if index < len(l.origins) {
		l.origins = append(l.origins[:index:index], l.origins[index+1:]...)
	}
	l.Items = append(l.Items[:index], l.Items[index+1:]...)
	return item, rt.Budget.makeItems(l.Len() - index)
}

func popItem(rt *Runtime, l *List, args Args) (Value, error) {
	key := args.Or(1, Int(-1))
	if _, err := rt.Index(key); err != nil {
		return nil, err
	}
	index, ok := position(key, l.Len())
	switch {
	case l.Len() == 0:
		return nil, IndexError.New("pop from empty list")
	case !ok:
		return nil, IndexError.New("pop index out of range")
	}
	return rt.removeAt(l, index)
}

func removeItem(rt *Runtime, l *List, args Args) (Value, error) {
	index, err := rt.find(l.Items, args.At(1))
	switch {
	case err != nil:
		return nil, err
	case index < 0:
		return nil, ValueError.New("list.remove(x): %s is not in the list", rt.describe(args.At(1)))
	}
	_, err = rt.removeAt(l, index)
	return None, err
}

func sortByKeywords(rt *Runtime, l *List, args Args) (Value, error) {
	for _, keyword := range args.Keywords {
		if keyword.Name != "key" && keyword.Name != "reverse" {
			return nil, TypeError.New("'%s' is an invalid keyword argument for sort()", keyword.Name)
		}
	}
	return sortList(rt, l, ArgsOf(l, nil, args.Keyword("key"), args.Keyword("reverse")))
}

func sortList(rt *Runtime, l *List, args Args) (Value, error) {
	if !IsNone(args.At(1)) {
		return nil, Unsupported.New("sort cannot take a cmp function")
	}
	reverse, err := rt.Index(args.Or(3, Int(0)))
	items := slices.Clone(l.Items)
	var keys []Value
	if function := args.At(2); !IsNone(function) {
		keys = make([]Value, len(items))
		for i := 0; i < len(items) && err == nil; i++ {
			keys[i], err = rt.Call(function, ArgsOf(items[i]))
		}
	}
	if err != nil {
		return nil, err
	}
	unsorted := *l
	l.Items = items
	defer Inherit(l, &unsorted)
	return None, rt.Sort(items, keys, reverse != 0)
}
