package highstate

import (
	"cmp"
	"iter"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// textOf is a string's content, and empty for any other value.
func textOf(v value.Value) string {
	text, _ := value.AsString(v)
	return text
}

func isText(v value.Value) bool {
	_, ok := value.AsString(v)
	return ok
}

// isInternal reports whether a key is Salt's bookkeeping, not an ID or a module.
func isInternal(key value.Value) bool { return strings.HasPrefix(textOf(key), "__") }

// itemsOf is a list's items, and nil for any other value.
func itemsOf(v value.Value) []value.Value {
	if list, ok := v.(*value.List); ok {
		return list.Items
	}
	return nil
}

// oneOrMany is a list's items, or else the value alone.
func oneOrMany(v value.Value) []value.Value {
	if list, ok := v.(*value.List); ok {
		return list.Items
	}
	return []value.Value{v}
}

// dictOf is the value as a map, or nil, which reads as empty.
func dictOf(v value.Value) *value.Dict {
	d, _ := v.(*value.Dict)
	return d
}

// listOf is the value as a list, or nil.
func listOf(v value.Value) *value.List {
	list, _ := v.(*value.List)
	return list
}

// firstPair is the first key of a map, by which Salt knows an argument or a requisite.
// Both results are nil for an empty map and for any other value.
func firstPair(v value.Value) (key, item value.Value) { return dictOf(v).First() }

// popLast is Python's popitem.
func popLast(d *value.Dict) (key, item value.Value) {
	keys := d.Keys()
	if len(keys) == 0 {
		return nil, nil
	}
	key = keys[len(keys)-1]
	return key, d.Delete(key)
}

// modulesOf yields the state modules under an ID, with their arguments.
func modulesOf(body value.Value) iter.Seq2[value.Value, value.Value] {
	return func(yield func(value.Value, value.Value) bool) {
		for module, arguments := range dictOf(body).All() {
			if !isInternal(module) && !yield(module, arguments) {
				return
			}
		}
	}
}

// firstModule is nil for an ID that has no module.
func firstModule(body value.Value) value.Value {
	for module := range modulesOf(body) {
		return module
	}
	return nil
}

// isScalar reports whether a loaded value can be a key.
func isScalar(v value.Value) bool {
	switch v.(type) {
	case *value.List, *value.Dict, *value.Set:
		return false
	}
	return true
}

// mapKey makes equal strings of different types one key of a Go map.
func mapKey(v value.Value) value.Value {
	if text, ok := value.AsString(v); ok {
		return value.Str(text)
	}
	return v
}

// place is a key of a loaded map. Working out its position is left until something fails.
type place struct {
	in  *value.Dict
	key value.Value
}

// placeOf is the place of a map's first key.
func placeOf(v value.Value) place {
	key, _ := firstPair(v)
	return place{dictOf(v), key}
}

func (p place) origin() source.Origin {
	if p.key == nil {
		return source.Origin{}
	}
	return p.in.OriginOf(p.key)
}

func (p place) pos() source.Pos { return p.origin().Pos() }

// or is the position of the key, if that is known.
func (p place) or(fallback source.Pos) source.Pos {
	if pos := p.pos(); pos.Known() {
		return pos
	}
	return fallback
}

// posOfItem is where an item of the key's list was written.
func (p place) posOfItem(item value.Value) source.Pos {
	var listed source.Origin
	if p.key != nil {
		listed = listOf(p.in.Find(p.key)).OriginOf(item)
	}
	return cmp.Or(placeOf(item).origin(), listed, p.origin()).Pos()
}

// set stores a value in d under a new key, as though that key had been written at this place.
func (p place) set(d *value.Dict, key, v value.Value) *value.Dict {
	d.SetAt(key, v, p.origin())
	return d
}

// pair is a map of one key that seems to have been written at this place.
func (p place) pair(key, v value.Value) *value.Dict { return p.set(&value.Dict{}, key, v) }
