package renderer

import (
	"cmp"
	"iter"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/opaque"
)

// Dict is Python's dict. It is no copy: a template that holds the same dict sees what Set does.
// The zero Dict is empty and keeps insertion order, and a nil Dict reads as empty.
type Dict struct{ dictHandle }

func (d *Dict) inner() *value.Dict {
	if d == nil {
		return nil
	}
	return opaque.Inner(d)
}

// writable is inner, which a zero Dict does not have yet.
func (d *Dict) writable() *value.Dict {
	if d != nil && d.inner() == nil {
		*d = *opaque.Wrap[Dict](&value.Dict{})
	}
	return d.inner()
}

// Type implements Value.
func (d *Dict) Type() string { return cmp.Or(d.inner(), &value.Dict{}).Type() }

// Len is the number of keys.
func (d *Dict) Len() int { return d.inner().Len() }

// Get is the value of a string key, or nil.
func (d *Dict) Get(name string) Value { return publicValue(d.inner().Get(name)) }

// Find is the value of a key of any type, or nil.
func (d *Dict) Find(key Value) Value { return publicValue(d.inner().Find(innerValue(key))) }

// Set stores a value. An existing key keeps its place.
func (d *Dict) Set(key, v Value) { d.writable().Set(innerValue(key), innerValue(v)) }

// Delete removes a key and returns its value, or nil.
func (d *Dict) Delete(key Value) Value { return publicValue(d.writable().Delete(innerValue(key))) }

// All yields the keys and values in the order that a template's loop sees.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for key, v := range d.inner().All() {
			if !yield(publicValue(key), publicValue(v)) {
				return
			}
		}
	}
}

// Keys lists the keys, in the order of All.
func (d *Dict) Keys() []Value { return publicValue(value.NewList(d.inner().Keys()...)).(*List).Items }

// PosOf is the place that set a key's value, if a file did.
func (d *Dict) PosOf(key Value) Pos { return publicPos(d.inner().PosOf(innerValue(key))) }
