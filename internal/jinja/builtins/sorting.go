package builtins

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// sortingFilters put items in order.
func sortingFilters(d *dialect.Dialect) []value.Builtin {
	dictsort := []string{"value", "case_sensitive?", "by?", "reverse?"}
	groupby := []string{"value", "attribute", "default?", "case_sensitive?"}
	return []value.Builtin{
		Define("dictsort", dictsortFilter, Either(d.Builtins.DictsortReverses, dictsort, dictsort[:3])...),
		Define("groupby", groupbyFilter, Either(d.Builtins.GroupsIgnoreCase, groupby, groupby[:2])...),
		Define("sort", sortFilter, "value", "reverse?", "case_sensitive?", "attribute?"),
	}
}

// sortKeys is what path leads to from each item, with strings in lower case unless caseSensitive.
func sortKeys(rt *value.Runtime, items []value.Value, path attributePath, caseSensitive bool) ([]value.Value, error) {
	keys := make([]value.Value, len(items))
	for i, item := range items {
		key, err := path.follow(rt, item)
		if err == nil && !caseSensitive {
			key, err = ignoreCase(rt, key)
		}
		if err != nil {
			return nil, err
		}
		keys[i] = key
	}
	return keys, nil
}

func ignoreCase(rt *value.Runtime, v value.Value) (value.Value, error) {
	if _, isString := value.AsString(v); !isString {
		return v, nil
	}
	return lowerCase.apply(rt, v)
}

// sortedList sorts items, which it takes over. Python's reverse is an integer, not any true value.
func sortedList(rt *value.Runtime, items, keys []value.Value, reverse value.Value) (value.Value, error) {
	direction, err := RequireInt("reverse", reverse)
	if err != nil {
		return nil, err
	}
	return value.NewList(items...), rt.Sort(items, keys, direction != 0)
}

func sortFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	caseSensitive, err := args.Flag(2, false)
	if err != nil {
		return nil, err
	}
	items, err := collectCopy(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	attributes := []value.Value{args.At(3)}
	if names, ok := value.AsString(args.At(3)); ok && rt.Builtins.SortByLists {
		if err := rt.Budget.AllowItems(max(len(items), 1) * strings.Count(names, ",")); err != nil {
			return nil, err
		}
		attributes = value.ListOf(strings.Split(names, ","), rt.Native).Items
	}
	columns := make([][]value.Value, len(attributes))
	for i, attribute := range attributes {
		path, err := optionalPath(rt, attribute)
		if err != nil {
			return nil, err
		}
		if columns[i], err = sortKeys(rt, items, path, caseSensitive); err != nil {
			return nil, err
		}
	}
	keys := columns[0]
	if rt.Builtins.SortByLists && (len(columns) > 1 || slices.ContainsFunc(keys, mayLackOrder)) {
		keys = rowsOf(columns)
	}
	sorted, err := sortedList(rt, items, keys, args.Or(1, value.Bool(false)))
	return value.Inherit(sorted, args.At(0)), err
}

// mayLackOrder reports whether a key could sort differently in a list, where equal keys are never ordered.
func mayLackOrder(key value.Value) bool {
	switch key.(type) {
	case value.Str, value.Int:
		return false
	}
	return true
}

// rowsOf is a list for each position in the columns.
func rowsOf(columns [][]value.Value) []value.Value {
	rows := make([]value.Value, len(columns[0]))
	for i := range rows {
		row := make([]value.Value, len(columns))
		for j, column := range columns {
			row[j] = column[i]
		}
		rows[i] = value.NewList(row...)
	}
	return rows
}

func dictsortFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	by, err := requireChoice("dictsort: by", args.Or(2, value.Str("key")), "key", "value")
	if err != nil {
		return nil, err
	}
	dict, ok := args.At(0).(*value.Dict)
	if !ok {
		return nil, convert.WrongType(args.At(0), "dictsort: the input", "a mapping")
	}
	caseSensitive, err := args.Flag(1, false)
	if err != nil && dict.Len() > 0 {
		return nil, err
	}
	var few [16]value.Value
	pairs, keys := dict.View(value.ViewItems).Collect(), few[:0]
	for _, pair := range pairs {
		keys = append(keys, pair.(*value.Tuple).Items[Either(by == "key", 0, 1)])
	}
	for i := 0; i < len(keys) && !caseSensitive; i++ {
		if keys[i], err = ignoreCase(rt, keys[i]); err != nil {
			return nil, err
		}
	}
	return sortedList(rt, pairs, keys, args.Or(3, value.Bool(false)))
}

func groupbyFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	caseSensitive, err := args.Flag(3, !rt.Builtins.GroupsIgnoreCase)
	if err != nil {
		return nil, err
	}
	path, err := parsePath(rt, args.At(1))
	if err != nil {
		return nil, err
	}
	path.fallback = args.At(2)
	items, err := collectCopy(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	keys, err := sortKeys(rt, items, path, caseSensitive)
	if err == nil {
		err = rt.Sort(items, keys, false)
	}
	if err == nil {
		keys, err = sortKeys(rt, items, path, caseSensitive)
	}
	if err != nil {
		return nil, err
	}
	return groupRuns(rt, items, keys, path)
}

// groupRuns makes a group of each run of equal keys, named by what path leads to from its first item.
func groupRuns(rt *value.Runtime, items, keys []value.Value, path attributePath) (value.Value, error) {
	groups := value.NewList()
	class := &value.NamedTuple{
		Name:         "_GroupTuple",
		Fields:       []string{"grouper", "list"},
		PlainRepr:    true,
		FromIterable: rt.Builtins.GroupsArePrintable,
	}
	for start, end := 0, 0; start < len(items); start = end {
		for end = start + 1; end < len(items); end++ {
			same, err := rt.Equal(keys[start], keys[end])
			if err != nil {
				return nil, err
			}
			if !same {
				break
			}
		}
		grouper, err := path.follow(rt, items[start])
		if err != nil {
			return nil, err
		}
		group := value.Pair(grouper, value.NewList(items[start:end:end]...))
		group.Class = class
		groups.Append(group)
	}
	return groups, nil
}
