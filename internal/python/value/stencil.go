package value

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/source"
)

// Stencil is data laid out flat, from which a deep copy takes a few allocations however many maps and lists it has.
// As with Clone, no template could tell a copy from the data. A Stencil never changes, so goroutines may share it.
type Stencil struct {
	roots int // the first items are the data itself
	dicts []Dict
	lists []List
	// The contents of them all, in their order.
	entries []entry
	slots   []int32
	items   []Value
	origins []source.Origin

	inEntries, inItems []stencilLink
}

// stencilLink says which dict or list an entry or an item holds.
type stencilLink struct {
	at, to int32
	isList bool
}

// NewStencil lays out some values. Copies will share with them what shared accepts, which may be nil.
// It is nil if they hold anything else than dicts, lists and scalars.
func NewStencil(shared func(Value) bool, values ...Value) *Stencil {
	c := cutter{Stencil: &Stencil{roots: len(values)}, shared: shared, places: map[Value]int32{}}
	c.items = slices.Clone(values)
	for entry, item := 0, 0; !c.refused; {
		switch {
		case entry < len(c.entries):
			c.refused = c.entries[entry].key != nil && !IsScalar(c.entries[entry].key)
			if link, isLink := c.linkTo(c.entries[entry].value, entry); isLink {
				c.entries[entry].value, c.inEntries = nil, append(c.inEntries, link)
			}
			entry++
		case item < len(c.items):
			if link, isLink := c.linkTo(c.items[item], item); isLink {
				c.items[item], c.inItems = nil, append(c.inItems, link)
			}
			item++
		default:
			c.lay(c.dicts, c.lists, c.entries, c.slots, c.items, c.origins) // so that nothing leads to the data any more
			return c.Stencil
		}
	}
	return nil
}

// IsScalar reports whether a value is data that holds no other, and that nothing can change.
func IsScalar(v Value) bool {
	switch v.(type) {
	case Str, ByteStr, Int, Bool, NoneType, Float, Markup, Bytes, *BigInt, *Date, *DateTime, *TimeDelta:
		return true
	}
	return false
}

// cutter makes a Stencil.
type cutter struct {
	*Stencil
	shared  func(Value) bool
	places  map[Value]int32
	refused bool
}

// linkTo adds a dict or a list, unless it was met before.
func (c *cutter) linkTo(v Value, at int) (_ stencilLink, isLink bool) {
	if v == nil || IsScalar(v) || c.shared != nil && c.shared(v) {
		return stencilLink{}, false
	}
	dict, isDict := v.(*Dict)
	list, isList := v.(*List)
	if !isDict && !isList {
		c.refused = true
		return stencilLink{}, false
	}
	place, met := c.places[v]
	switch {
	case met:
	case isDict:
		place, c.dicts = int32(len(c.dicts)), append(c.dicts, *dict)
		c.entries, c.slots = append(c.entries, dict.entries...), append(c.slots, dict.table.slots...)
	default:
		place, c.lists = int32(len(c.lists)), append(c.lists, *list)
		c.items, c.origins = append(c.items, list.Items...), append(c.origins, list.origins...)
	}
	c.places[v] = place
	return stencilLink{int32(at), place, isList}, true
}

// Collections is the number of its dicts and lists.
func (s *Stencil) Collections() int { return len(s.dicts) + len(s.lists) }

// Has reports whether any scalar in it passes a test.
func (s *Stencil) Has(test func(Value) bool) bool {
	return slices.ContainsFunc(s.items, test) || slices.ContainsFunc(s.entries, func(e entry) bool { return test(e.key) || test(e.value) })
}

// Copy makes the values anew. Given a text, it moves every origin to the same offset of that.
func (s *Stencil) Copy(text *source.Text) []Value {
	dicts, lists, entries, items, origins := slices.Clone(s.dicts), slices.Clone(s.lists), slices.Clone(s.entries), slices.Clone(s.items), s.origins
	if text != nil {
		origins = slices.Clone(origins)
		for i := range origins {
			origins[i].Text = text
		}
		for i := range entries {
			entries[i].text = text
		}
	}
	s.lay(dicts, lists, entries, slices.Clone(s.slots), items, origins)
	target := func(link stencilLink) Value {
		if link.isList {
			return &lists[link.to]
		}
		return &dicts[link.to]
	}
	for _, link := range s.inEntries {
		entries[link.at].value = target(link)
	}
	for _, link := range s.inItems {
		items[link.at] = target(link)
	}
	return items[:s.roots:s.roots]
}

// lay gives each dict and list its part of the contents.
func (s *Stencil) lay(dicts []Dict, lists []List, entries []entry, slots []int32, items []Value, origins []source.Origin) {
	items = items[s.roots:]
	for i := range dicts {
		d := &dicts[i]
		d.entries, d.table.slots = takeLike(&entries, d.entries), takeLike(&slots, d.table.slots)
	}
	for i := range lists {
		l := &lists[i]
		l.Items, l.origins = takeLike(&items, l.Items), takeLike(&origins, l.origins)
	}
}

// takeLike cuts a slice as long as the model from the start of all. It has no room to grow into the next.
func takeLike[T any](all *[]T, model []T) (part []T) {
	if len(model) > 0 {
		part, *all = (*all)[:len(model):len(model)], (*all)[len(model):]
	}
	return part
}

// Cloner gives copies of a dict that does not change after the first is asked for. Any goroutine may call it.
func Cloner(d *Dict) func() *Dict {
	var asked atomic.Bool
	stencil := sync.OnceValue(func() *Stencil { return NewStencil(nil, d) })
	return func() *Dict {
		if !asked.Swap(true) || stencil() == nil { // a stencil pays only from the second copy on
			return Clone(d).(*Dict)
		}
		return stencil().Copy(nil)[0].(*Dict)
	}
}
