package value

import (
	"slices"
	"unsafe"
)

// Checkpoint is the state of some data at one moment. It tells whether anything has changed since, by whatever means.
type Checkpoint struct {
	roots   []*Dict
	members map[Value]bool
	dicts   []earlier[Dict]
	lists   []earlier[List]
}

// usualCollections is about how many a minion's options, grains and pillar hold.
const usualCollections = 200

// earlier is a collection, with a shallow copy.
type earlier[T any] struct {
	now  *T
	then T
}

// NewCheckpoint notes all that lies below the roots, and tells no Watch of it.
// It is nil if that is more than so many values, or if one is anything else than plain data.
func NewCheckpoint(roots []*Dict, most int) *Checkpoint {
	c := &Checkpoint{roots: roots, members: make(map[Value]bool, usualCollections)}
	c.dicts, c.lists = make([]earlier[Dict], 0, usualCollections/2), make([]earlier[List], 0, usualCollections/2)
	var pending []Value
	note := func(v Value) {
		most--
		if v != nil && !IsScalar(v) && !c.members[v] {
			c.members[v], pending = true, append(pending, v)
		}
	}
	for _, root := range roots {
		note(root)
	}
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if sized, ok := next.(Sized); !ok || sized.Len() > most || !HasMembers(next) {
			return nil
		}
		switch v := next.(type) {
		case *Dict:
			then := *v
			then.entries, then.table.slots = slices.Clone(v.entries), slices.Clone(v.table.slots)
			c.dicts = append(c.dicts, earlier[Dict]{v, then})
			for i := range v.entries {
				note(v.entries[i].value)
			}
		case *List:
			then := *v
			then.Items = slices.Clone(v.Items)
			c.lists = append(c.lists, earlier[List]{v, then})
		}
		items, _ := AsSequence(next)
		for _, item := range items {
			note(item)
		}
	}
	return c
}

// Holds reports whether a collection is a part of the data.
func (c *Checkpoint) Holds(v Value) bool { return c.members[v] }

// Describes reports whether these are its roots, and all is as it was. An equal value in place of another may count as a change.
func (c *Checkpoint) Describes(roots []*Dict) bool {
	for i := range c.dicts {
		now, then := c.dicts[i].now, &c.dicts[i].then
		if now.Kind != then.Kind || now.Wrapped != then.Wrapped || now.Masked != then.Masked || now.Aggregated != then.Aggregated ||
			now.table.fill != then.table.fill || now.table.finger != then.table.finger ||
			!sameMemory(now.entries, then.entries) || !sameMemory(now.table.slots, then.table.slots) {
			return false
		}
	}
	for i := range c.lists {
		now, then := c.lists[i].now, &c.lists[i].then
		if now.Masked != then.Masked || now.Proxied != then.Proxied || now.Aggregated != then.Aggregated ||
			!sameMemory(now.Items, then.Items) || !sameMemory(now.origins, then.origins) {
			return false
		}
	}
	return slices.Equal(c.roots, roots)
}

// sameMemory compares bytes, which takes a tenth of the time that == takes for interfaces.
func sameMemory[T any](a, b []T) bool {
	bytesOf := func(s []T) string {
		return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
	}
	return bytesOf(a) == bytesOf(b)
}
