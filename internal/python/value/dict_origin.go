package value

import (
	"iter"

	"github.com/saltrender/saltrender/internal/source"
)

// Entry is a key of a dict, with its value and the place that set it.
type Entry struct {
	Key, Value Value
	Origin     source.Origin
}

// Entries is All with the origins.
func (d *Dict) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if d == nil {
			return
		}
		hashOrder := d.InHashOrder()
		for e, cursor := d.advance(0, hashOrder); e != nil; e, cursor = d.advance(cursor, hashOrder) {
			if !yield(Entry{e.key, e.value, e.origin()}) {
				return
			}
		}
	}
}

// Entry is the entry of a key. Its Value is nil if there is none.
func (d *Dict) Entry(key Value) Entry {
	index := d.indexOf(key)
	if index < 0 {
		return Entry{Key: key}
	}
	e := &d.entries[index]
	return Entry{e.key, e.value, e.origin()}
}

// Put stores an entry, usually another dict's.
func (d *Dict) Put(e Entry) { d.SetAt(e.Key, e.Value, e.Origin) }

// SetAt is Set for a value that was set at a known place.
func (d *Dict) SetAt(key, v Value, origin source.Origin) { d.store(key, v, true).setOrigin(origin) }

// Replace is Set for another form of the same value, which keeps its origin.
func (d *Dict) Replace(key, v Value) { d.store(key, v, true) }

// OriginOf is where a key's value was set.
func (d *Dict) OriginOf(key Value) source.Origin { return d.Entry(key).Origin }

// PosOf is the place in a file that set a key's value.
func (d *Dict) PosOf(key Value) source.Pos { return d.OriginOf(key).Pos() }
