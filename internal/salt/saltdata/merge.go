package saltdata

import (
	"strings"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Strategy is how two maps are merged.
type Strategy struct {
	Name       string // smart, recurse, overwrite, aggregate, list or none; smart if empty
	Renderer   string // the default render pipe, by which smart chooses
	MergeLists bool
}

// StrategyOf is the strategy that a minion's options choose for pillar.
func StrategyOf(opts *value.Dict) Strategy {
	name, _ := value.AsString(opts.Get("pillar_source_merging_strategy"))
	renderer, _ := value.AsString(opts.Get("renderer"))
	return Strategy{Name: name, Renderer: renderer, MergeLists: value.Truthy(opts.Get("pillar_merge_lists"))}
}

// resolve reduces a strategy to recurse, overwrite, aggregate or list.
func (s Strategy) resolve(rt *value.Runtime) Strategy {
	switch s.Name {
	case "recurse", "overwrite", "aggregate", "list":
	case "smart", "":
		s.Name = "recurse"
		if s.Renderer == "yamlex" || strings.HasPrefix(s.Renderer, "yamlex_") ||
			rt.Functions.SmartReadsPipe && strings.HasSuffix(s.Renderer, "|yamlex") {
			s.Name = "aggregate"
		}
	default:
		s.Name, s.MergeLists = "recurse", false
	}
	return s
}

// copies reports whether a resolved strategy starts from a deep copy of the first map.
func (s Strategy) copies() bool { return s.Name == "recurse" || s.Name == "overwrite" }

// Merge combines two maps into a new one, which shares with b what it takes from b.
// Only overwrite changes a, and only at its top level.
func Merge(rt *value.Runtime, a, b value.Value, strategy Strategy) (value.Value, error) {
	strategy = strategy.resolve(rt)
	if strategy.Name == "aggregate" {
		return yamlio.Aggregate(rt, a, b, 1)
	}
	first, second, err := bothMaps(a, b)
	if err != nil {
		return nil, err
	}
	switch strategy.Name {
	case "list":
		return pairUp(rt, first, second), nil
	case "overwrite":
		overwrite(rt, first, second)
	}
	copied, err := rt.DeepCopy(first)
	if err != nil {
		return nil, err
	}
	return Update(rt, copied, second, UpdateOptions{MergeLists: strategy.MergeLists})
}

func overwrite(rt *value.Runtime, dest, changes *value.Dict) {
	for e := range changes.Entries() {
		if dest.Find(e.Key) != nil {
			rt.NoteOverride(dest, e)
			dest.Put(e)
		}
	}
}

// pairUp keeps only the keys of first, with both values for those that second has too.
func pairUp(rt *value.Runtime, first, second *value.Dict) *value.Dict {
	paired := rt.NewDict(value.Plain)
	for e := range first.Entries() {
		if other := second.Entry(e.Key); other.Value != nil {
			both := value.NewList()
			both.AppendAt(e.Value, e.Origin)
			both.AppendAt(other.Value, other.Origin)
			e.Value, e.Origin = both, other.Origin
		}
		paired.Put(e)
	}
	return paired
}
