package saltdata

import (
	"github.com/saltrender/saltrender/internal/value"
)

// UpdateOptions is the options of Update.
type UpdateOptions struct {
	Shallow    bool // replace nested maps instead of updating them
	MergeLists bool // add to lists instead of replacing them
}

// Update lays changes over dest, in place and recursively, and returns dest.
// Whatever dest gains it shares with changes.
func Update(rt *value.Runtime, dest, changes value.Value, options UpdateOptions) (*value.Dict, error) {
	into, from, err := bothMaps(dest, changes)
	if err != nil {
		return nil, err
	}
	return into, update(rt, into, from, options)
}

func bothMaps(first, second value.Value) (a, b *value.Dict, err error) {
	a, firstIsMap := first.(*value.Dict)
	b, secondIsMap := second.(*value.Dict)
	if firstIsMap && secondIsMap {
		return a, b, nil
	}
	for _, v := range [...]value.Value{first, second} {
		if undefined, ok := v.(*value.Undefined); ok {
			return nil, nil, undefined.Fail()
		}
	}
	return nil, nil, value.TypeError.New("cannot merge %s into %s: both must be maps", second.Type(), first.Type())
}

func update(rt *value.Runtime, dest, changes *value.Dict, options UpdateOptions) error {
	if err := rt.Enter(); err != nil {
		return err
	}
	defer rt.Leave()
	for _, key := range changes.Keys() {
		if err := rt.Step(); err != nil {
			return err
		}
		change := changes.Find(key)
		if !options.Shallow {
			var err error
			if change, err = updated(rt, dest, key, change, options); err != nil {
				return err
			}
		}
		dest.Set(key, change)
	}
	return rt.AllowItems(dest.Len())
}

// updated is the value that a key of dest has after the change.
func updated(rt *value.Runtime, dest *value.Dict, key, change value.Value, options UpdateOptions) (value.Value, error) {
	switch change := change.(type) {
	case *value.Dict:
		if old, ok := dest.Find(key).(*value.Dict); ok {
			return old, update(rt, old, change, options)
		}
	case *value.List:
		if old, ok := dest.Find(key).(*value.List); ok && options.MergeLists {
			return Union(rt, old, change)
		}
	}
	return change, nil
}

// Union is a deep copy of first, followed by the items of second that first lacks.
func Union(rt *value.Runtime, first, second *value.List) (value.Value, error) {
	if err := rt.AllowItems(first.Len() + second.Len()); err != nil {
		return nil, err
	}
	copied, err := rt.DeepCopy(first)
	if err != nil {
		return nil, err
	}
	union := copied.(*value.List)
	alike := make(map[int64]*value.List, first.Len())
	for _, item := range first.Items {
		mark := fingerprint(item, fingerprintDepth)
		if alike[mark] == nil {
			alike[mark] = value.NewList()
		}
		alike[mark].Append(item)
	}
	for _, item := range second.Items {
		present := false
		if candidates := alike[fingerprint(item, fingerprintDepth)]; candidates != nil {
			if present, err = rt.Contains(candidates, item); err != nil {
				return nil, err
			}
		}
		if !present {
			union.Append(item)
		}
	}
	return union, nil
}

// fingerprintDepth is enough to tell apart the records of real lists, and bounds the work on cyclic ones.
const fingerprintDepth = 2

// fingerprint is the same for equal values, even those that Python cannot hash.
func fingerprint(v value.Value, depth int) int64 {
	var sum int64
	if dict, ok := v.(*value.Dict); ok {
		for key, item := range dict.All() {
			if depth == 0 {
				break
			}
			sum += (value.Hash(key) | 1) * (fingerprint(item, depth-1) + 1)
		}
		return sum
	}
	items, ok := value.AsSequence(v)
	if !ok {
		return value.Hash(v)
	}
	for i := 0; i < len(items) && depth > 0; i++ {
		sum = sum*31 + fingerprint(items[i], depth-1)
	}
	return sum
}
