package saltdata

import (
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Filter chooses an entry of a lookup table by a grain or a pillar value.
type Filter struct {
	Table   value.Value // keyed by globs
	Path    value.Value // of the value to match
	Default value.Value // the key of the entry to use if none matches
	Base    value.Value // the key of the entry to lay under the chosen one, or nil
	Merge   value.Value // a map to lay over the result, or nil
}

// FilterBy is the entry that data selects. Without a base, the merge changes the table's own entry.
func FilterBy(rt *value.Runtime, data *value.Dict, f Filter) (value.Value, error) {
	table, ok := f.Table.(*value.Dict)
	if !ok {
		return nil, convert.WrongType(f.Table, "the lookup table of filter_by", "a map")
	}
	chosen, err := matchingEntry(rt, table, data, f.Path)
	if err == nil && value.IsNone(chosen) {
		chosen, err = Lookup(table, f.Default)
	}
	if err == nil {
		chosen, err = overBase(rt, table, f.Base, chosen)
	}
	if err != nil {
		return nil, err
	}
	return MergeOver(rt, chosen, f.Merge, false)
}

func matchingEntry(rt *value.Runtime, table, data *value.Dict, path value.Value) (value.Value, error) {
	found, err := Traverse(rt, data, path, nil)
	if found == nil || err != nil {
		return nil, err
	}
	subjects := []value.Value{found}
	if list, ok := found.(*value.List); ok {
		subjects = list.Items
	}
	for _, subject := range subjects {
		if entry, err := firstMatch(rt, table, subject); err != nil || !value.IsNone(entry) {
			return entry, err
		}
	}
	return nil, nil
}

func firstMatch(rt *value.Runtime, table *value.Dict, subject value.Value) (value.Value, error) {
	name, err := rt.PyStr(value.Bare(subject))
	if err != nil {
		return nil, err
	}
	for key, entry := range table.All() {
		glob, err := rt.PyStr(value.Bare(key))
		if err == nil {
			err = rt.Budget.Step()
		}
		if err != nil || pyre.Fnmatch(name, glob) {
			return entry, err
		}
	}
	return nil, nil
}

func overBase(rt *value.Runtime, table *value.Dict, baseKey, chosen value.Value) (value.Value, error) {
	if named, err := value.Truth(baseKey); !named {
		return chosen, err
	}
	base, err := Lookup(table, baseKey)
	if base == nil {
		return chosen, err
	}
	if value.IsNone(chosen) {
		return base, nil
	}
	if _, ok := base.(*value.Dict); !ok {
		return chosen, nil
	}
	if _, ok := chosen.(*value.Dict); !ok {
		return nil, value.SaltError.New("filter_by cannot lay the chosen entry, a %s, over its base: both must be maps", chosen.Type()).About(chosen)
	}
	return Merge(rt, base, chosen, Strategy{Name: "recurse"})
}

// MergeOver applies the merge argument of a filter_by function to the chosen entry, in place.
func MergeOver(rt *value.Runtime, chosen, merge value.Value, mergeLists bool) (value.Value, error) {
	if chosen == nil {
		chosen = value.None
	}
	if given, err := value.Truth(merge); !given {
		return chosen, err
	}
	if _, ok := merge.(*value.Dict); !ok {
		return nil, value.SaltError.New("the merge argument of filter_by must be a map, not %s", merge.Type()).About(merge)
	}
	if chosen == value.None {
		return merge, nil
	}
	copied, err := rt.DeepCopy(merge)
	if err != nil {
		return nil, err
	}
	return Update(rt, chosen, copied, UpdateOptions{MergeLists: mergeLists})
}
