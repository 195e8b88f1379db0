package saltdata

import (
	"slices"

	"github.com/saltrender/saltrender/internal/value"
)

// MergeAll gives what Merge would give for each layer in turn, in linear time: where Salt copies
// the whole result again for every layer, it updates one result in place. It takes over the
// layers, which must share nothing with each other.
func MergeAll(rt *value.Runtime, base *value.Dict, layers []*value.Dict, strategy Strategy) (*value.Dict, error) {
	strategy = strategy.resolve(rt)
	inPlace := strategy.Name == "recurse" || strategy.Name == "overwrite"
	var order hashOrder
	for i, layer := range layers {
		if i == 0 || !inPlace {
			merged, err := Merge(rt, base, layer, strategy)
			if err != nil {
				return nil, err
			}
			base = merged.(*value.Dict)
			continue
		}
		if rt.Python.HashOrder {
			added := layers[i-1]
			if i == 1 {
				added = base
			}
			if err := order.watch(rt, added); err != nil {
				return nil, err
			}
			order.disturb()
		}
		if strategy.Name == "overwrite" {
			overwrite(base, layer)
		}
		if err := update(rt, base, layer, UpdateOptions{MergeLists: strategy.MergeLists}); err != nil {
			return nil, err
		}
	}
	return base, nil
}

// hashOrder reproduces the one visible effect of the copies that MergeAll skips:
// on Python 2, copying a plain dict can change its order.
type hashOrder struct {
	seen  map[value.Value]bool
	dicts []watchedDict
}

type watchedDict struct {
	*value.Dict
	settledAt int // the length at which a copy last left its order alone
}

func (h *hashOrder) watch(rt *value.Runtime, v value.Value) error {
	dict, isDict := v.(*value.Dict)
	items, isSequence := value.AsSequence(v)
	if !isDict && !isSequence || h.seen[v] {
		return nil
	}
	if err := rt.Enter(); err != nil {
		return err
	}
	defer rt.Leave()
	if h.seen == nil {
		h.seen = map[value.Value]bool{}
	}
	h.seen[v] = true
	if isDict && dict.InHashOrder() {
		h.dicts = append(h.dicts, watchedDict{Dict: dict})
	}
	for _, item := range dict.All() {
		if err := h.watch(rt, item); err != nil {
			return err
		}
	}
	for _, item := range items {
		if err := h.watch(rt, item); err != nil {
			return err
		}
	}
	return nil
}

func (h *hashOrder) disturb() {
	for i := range h.dicts {
		watched := &h.dicts[i]
		if watched.settledAt == watched.Len() {
			continue
		}
		copied := watched.Empty(value.Plain)
		copied.Reserve(watched.Len())
		for key, v := range watched.All() {
			copied.Set(key, v)
		}
		if slices.Equal(copied.Keys(), watched.Keys()) {
			watched.settledAt = copied.Len()
		}
		*watched.Dict = *copied
	}
}
