package value

import (
	"slices"

	"github.com/saltrender/saltrender/internal/source"
)

// Fill gives a list items to own, each set at the origin of the same index. It never changes origins.
func (l *List) Fill(items []Value, origins []source.Origin) *List {
	l.Items, l.origins = items, slices.Clip(origins)
	return l
}

// WithItems is a list of items that stand for l's, one for one, and so keep their origins.
func (l *List) WithItems(items []Value) *List { return NewList().Fill(items, l.origins) }

// Clone is a shallow copy.
func (l *List) Clone() *List {
	clone := l.WithItems(slices.Clone(l.Items))
	clone.Aggregated, clone.Masked = l.Aggregated, l.Masked
	return clone
}

// OriginAt is where the item at an index was set. A nil List has no origins.
func (l *List) OriginAt(index int) source.Origin {
	if l == nil || index < 0 || index >= len(l.origins) {
		return source.Origin{}
	}
	return l.origins[index]
}

// OriginOf is where an item was set, by the first that is identical to it.
func (l *List) OriginOf(item Value) source.Origin {
	if l == nil {
		return source.Origin{}
	}
	return l.OriginAt(slices.Index(l.Items, item))
}

// AppendAt adds an item that was set at a known place.
func (l *List) AppendAt(item Value, origin source.Origin) {
	if origin.Known() {
		l.origins = append(l.allOrigins(), origin)
	}
	l.Append(item)
}

// Extend adds the items of another list, with their origins.
func (l *List) Extend(other *List) {
	if len(other.origins) > 0 {
		l.origins = append(l.allOrigins(), other.origins...)
	}
	l.Append(other.Items...)
}

// SetAt replaces the item at an index.
func (l *List) SetAt(index int, item Value, origin source.Origin) {
	l.Items[index] = item
	if origin != l.OriginAt(index) {
		l.origins = slices.Clone(l.allOrigins())
		l.origins[index] = origin
	}
}

// Inherit gives the items of a new list the origins that they have in the lists that they were sorted
// or picked from, and returns it. It passes over whatever is not a list.
func Inherit(made Value, from ...Value) Value {
	list, _ := made.(*List)
	var byItem map[Value]source.Origin
	for _, v := range slices.Backward(from) {
		if earlier, isList := v.(*List); isList && list != nil && len(earlier.origins) > 0 {
			if byItem == nil {
				byItem = make(map[Value]source.Origin, len(earlier.origins))
			}
			for i, origin := range slices.Backward(earlier.origins) {
				byItem[earlier.Items[i]] = origin
			}
		}
	}
	if byItem != nil {
		list.origins = make([]source.Origin, len(list.Items))
		for i, item := range list.Items {
			list.origins[i] = byItem[item]
		}
	}
	return made
}

// sliced is the items at some indexes, as a new list.
func (l *List) sliced(indexes *Range) *List {
	if len(l.origins) == 0 {
		return NewList(pickItems(l.Items, indexes)...)
	}
	return NewList().Fill(pickItems(l.Items, indexes), pickItems(l.allOrigins(), indexes))
}

// allOrigins has one origin for each item.
func (l *List) allOrigins() []source.Origin {
	return append(l.origins, make([]source.Origin, len(l.Items)-len(l.origins))...)
}
