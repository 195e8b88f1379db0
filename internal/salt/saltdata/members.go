package saltdata

import "github.com/saltrender/saltrender/internal/python/value"

// Members is a list that answers Python's in operator without comparing every item,
// even for the maps and lists that Python cannot hash.
type Members struct {
	List  value.List
	rt    *value.Runtime
	alike map[int64][]value.Value // by fingerprint
}

// NewMembers starts with these items.
func NewMembers(rt *value.Runtime, items []value.Value) (*Members, error) {
	m := &Members{rt: rt, alike: make(map[int64][]value.Value, len(items))}
	for _, item := range items {
		if err := m.Add(item); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Add appends an item.
func (m *Members) Add(item value.Value) error {
	m.List.Append(item)
	mark, err := m.fingerprint(item)
	if m.alike != nil {
		m.alike[mark] = append(m.alike[mark], item)
	}
	return err
}

// Has reports whether some item equals this one.
func (m *Members) Has(item value.Value) (bool, error) {
	mark, err := m.fingerprint(item)
	if err != nil {
		return false, err
	}
	if m.alike == nil {
		return m.rt.Contains(&m.List, item)
	}
	return m.rt.Contains(&value.List{Items: m.alike[mark]}, item)
}

// fingerprint is the same for equal values.
func (m *Members) fingerprint(v value.Value) (sum int64, err error) {
	dict, isDict := v.(*value.Dict)
	items, isSequence := value.AsSequence(v)
	if value.IsUndefined(v) {
		// It fails whatever it is compared with, so from now on no comparison can be skipped.
		m.alike = nil
	}
	if !isDict && !isSequence {
		return value.Hash(v), nil
	}
	if err := m.rt.Budget.Enter(); err != nil {
		return 0, err
	}
	defer m.rt.Budget.Leave()
	for key, item := range dict.All() {
		mark, err := m.fingerprint(item)
		if err != nil {
			return 0, err
		}
		sum += (value.Hash(key) | 1) * (mark + 1)
	}
	for _, item := range items {
		mark, err := m.fingerprint(item)
		if err != nil {
			return 0, err
		}
		sum = sum*1000003 + mark
	}
	return sum, nil
}

// Union is a deep copy of first, followed by the items of second that first lacks.
func Union(rt *value.Runtime, first, second *value.List) (value.Value, error) {
	if err := rt.Budget.AllowItems(first.Len() + second.Len()); err != nil {
		return nil, err
	}
	members, err := NewMembers(rt, first.Items)
	if err != nil {
		return nil, err
	}
	copied, err := rt.DeepCopy(first)
	if err != nil {
		return nil, err
	}
	union := copied.(*value.List)
	for i, item := range second.Items {
		present, err := members.Has(item)
		if err != nil {
			return nil, err
		}
		if !present {
			union.AppendAt(item, second.OriginAt(i))
		}
	}
	return union, nil
}
