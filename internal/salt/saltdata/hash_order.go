package saltdata

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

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
	if err := rt.Budget.Enter(); err != nil {
		return err
	}
	defer rt.Budget.Leave()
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
		for e := range watched.Entries() {
			copied.Put(e)
		}
		if slices.Equal(copied.Keys(), watched.Keys()) {
			watched.settledAt = copied.Len()
		}
		*watched.Dict = *copied
	}
	return nil
}
