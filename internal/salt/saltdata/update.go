package saltdata

import "github.com/saltrender/saltrender/internal/python/value"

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
	return nil, nil, value.TypeError.New("cannot merge %s into %s: both must be maps", second.Type(), first.Type()).About(first, second)
}

func update(rt *value.Runtime, dest, changes *value.Dict, options UpdateOptions) error {
	if err := rt.Budget.Enter(); err != nil {
		return err
	}
	defer rt.Budget.Leave()
	for _, key := range changes.Keys() {
		if err := rt.Budget.Step(); err != nil {
			return err
		}
		change := changes.Entry(key)
		combined, err := combine(rt, dest, change, options)
		switch {
		case err != nil:
			return err
		case combined != nil:
			change.Value = combined
		default:
			rt.NoteOverride(dest, change)
		}
		dest.Put(change)
	}
	return rt.Budget.AllowItems(dest.Len())
}

// combine joins a change with the value that dest has for its key. It is nil where the change replaces that.
func combine(rt *value.Runtime, dest *value.Dict, change value.Entry, options UpdateOptions) (value.Value, error) {
	if options.Shallow {
		return nil, nil
	}
	switch added := change.Value.(type) {
	case *value.Dict:
		if old, ok := dest.Find(change.Key).(*value.Dict); ok {
			rt.NoteOverride(dest, value.Entry{Key: change.Key, Value: old, Origin: change.Origin})
			return old, update(rt, old, added, options)
		}
	case *value.List:
		if old, ok := dest.Find(change.Key).(*value.List); ok && options.MergeLists {
			return Union(rt, old, added)
		}
	}
	return nil, nil
}
