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
		if i > 0 && inPlace {
			if err := mergeInPlace(rt, base, layer, strategy, &order); err != nil {
				return nil, err
			}
			continue
		}
		merged, err := Merge(rt, base, layer, strategy)
		if err != nil {
			return nil, err
		}
		base = merged.(*value.Dict)
		order.unwatched = []value.Value{base}
	}
	return base, nil
}

func mergeInPlace(rt *value.Runtime, result, layer *value.Dict, strategy Strategy, order *hashOrder) error {
	if err := order.disturb(rt); err != nil {
		return err
	}
	order.unwatched = append(order.unwatched, layer)
	if strategy.Name == "overwrite" {
		// Salt copies its result only after it has put the layer's values there.
		replacing := rt.NewDict(value.Ordered)
		for key, v := range layer.All() {
			if result.Find(key) != nil {
				replacing.Set(key, v)
			}
		}
		copied, err := rt.DeepCopy(replacing)
		if err != nil {
			return err
		}
		overwrite(result, copied.(*value.Dict))
		order.unwatched = append(order.unwatched, copied)
	}
	return update(rt, result, layer, UpdateOptions{MergeLists: strategy.MergeLists})
}

// hashOrder reproduces the one visible effect of the copies that MergeAll skips:
// on Python 2, copying a plain dict can change its order.
type hashOrder struct {
	unwatched []value.Value // what has joined the result since the last copy
	seen      map[value.Value]bool
	dicts     []watchedDict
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

// disturb changes the order of each plain dict in the result as one copy would.
func (h *hashOrder) disturb(rt *value.Runtime) error {
	for i := 0; i < len(h.unwatched) && rt.Python.HashOrder; i++ {
		if err := h.watch(rt, h.unwatched[i]); err != nil {
			return err
		}
	}
	h.unwatched = h.unwatched[:0]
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
	return nil
}
