package saltdata

import "github.com/saltrender/saltrender/internal/python/value"

// MergeAll gives what Merge would give for each layer in turn, in linear time: where Salt copies
// the whole result again for every layer, it updates one result in place. It takes over the
// layers, which must share nothing with each other.
func MergeAll(rt *value.Runtime, base *value.Dict, layers []*value.Dict, strategy Strategy) (*value.Dict, error) {
	strategy = strategy.resolve(rt)
	var order hashOrder
	for i, layer := range layers {
		if i > 0 && strategy.copies() {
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

// MergeEach is MergeAll over an empty map, for layers that stay their owner's.
func MergeEach(rt *value.Runtime, layers []value.Value, strategy Strategy) (merged value.Value, err error) {
	// Where every step copies, the result shares only with the last layer.
	var copies []*value.Dict
	for ; len(layers) > 1 && strategy.resolve(rt).copies(); layers = layers[1:] {
		layer, ok := value.Clone(layers[0]).(*value.Dict)
		if !ok {
			break
		}
		copies = append(copies, layer)
	}
	merged, err = MergeAll(rt, rt.NewDict(value.Plain), copies, strategy)
	for i := 0; i < len(layers) && err == nil; i++ {
		merged, err = Merge(rt, merged, layers[i], strategy)
	}
	return merged, err
}

func mergeInPlace(rt *value.Runtime, result, layer *value.Dict, strategy Strategy, order *hashOrder) error {
	if err := order.disturb(rt); err != nil {
		return err
	}
	order.unwatched = append(order.unwatched, layer)
	if strategy.Name == "overwrite" {
		// Salt copies its result only after it has put the layer's values there.
		replacing := rt.NewDict(value.Ordered)
		for e := range layer.Entries() {
			if result.Find(e.Key) != nil {
				replacing.Put(e)
			}
		}
		copied, err := rt.DeepCopy(replacing)
		if err != nil {
			return err
		}
		overwrite(rt, result, copied.(*value.Dict))
		order.unwatched = append(order.unwatched, copied)
	}
	return update(rt, result, layer, UpdateOptions{MergeLists: strategy.MergeLists})
}
