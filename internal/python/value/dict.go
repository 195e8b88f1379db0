package value

import (
	"iter"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
)

// DictKind is the Python class of a dict.
type DictKind uint8

// The classes of dict that a template can meet.
const (
	Plain     DictKind = iota // dict
	Ordered                   // OrderedDict, which YAML loads
	Printable                 // the ordered copy, shown with braces, that Salt makes to print a map
)

// scanLimit is the size up to which comparing every key is faster than hashing one.
const scanLimit = 16

// Dict is Python's dict. The zero Dict is empty and keeps insertion order; Runtime.NewDict
// makes one that is ordered as the dialect's are.
type Dict struct {
	Kind DictKind
	// Aggregated is yamlex's !aggregate mark, as on a List.
	Aggregated bool
	// Yamlex marks an SLSMap, which yamlex loads.
	Yamlex bool
	// Wrapped marks the pillar or grains while a template sees them through Salt's NamespacedDictWrapper.
	Wrapped bool
	// Masked marks pillar from a master as Salt's MaskedDict, as on a List.
	Masked bool
	hashed bool  // the table always exists and has the history that Python 2's would have
	popped int32 // entries before this index have all been removed
	names  nameFilter

	live    int
	entries []entry // in insertion order; a removed entry has no key
	watch   *Watch  // usually nil
	table   table   // absent while the dict is small, unless hashed
}

// entry is packed, since entries are the bulk of a run's memory.
type entry struct {
	key, value Value
	text       *source.Text // with offset, the origin
	offset     int32
	mark       nameMark
}

func (e *entry) origin() source.Origin { return e.text.At(int(e.offset)) }

func (e *entry) setOrigin(origin source.Origin) { e.text, e.offset = origin.Text, int32(origin.Offset) }

// NewDict makes an empty dict.
func (rt *Runtime) NewDict(kind DictKind) *Dict {
	return &Dict{Kind: kind, hashed: rt.Python.HashOrder}
}

// NewDictLiteral makes the dict for a display of size pairs, which Python 2 sizes in advance.
func (rt *Runtime) NewDictLiteral(size int) *Dict {
	d := rt.NewDictFor(Plain, size)
	if d.hashed && size > 5 {
		d.rebuild(min(size, 0xffff))
	}
	return d
}

// NewDictFor is NewDict with room for some keys, which has no effect on order.
func (rt *Runtime) NewDictFor(kind DictKind, size int) *Dict {
	d := newDictFor(size)
	d.Kind, d.hashed = kind, rt.Python.HashOrder
	return d
}

// newDictFor takes one allocation if the keys are few.
func newDictFor(size int) *Dict {
	switch size {
	case 1:
		both := &struct {
			Dict
			room [1]entry
		}{}
		both.entries = both.room[:0]
		return &both.Dict
	case 2:
		both := &struct {
			Dict
			room [2]entry
		}{}
		both.entries = both.room[:0]
		return &both.Dict
	case 3, 4, 5:
		both := &struct {
			Dict
			room [5]entry
		}{}
		both.entries = both.room[:0]
		return &both.Dict
	}
	return &Dict{entries: make([]entry, 0, size)}
}

// Empty makes an empty dict of the same dialect as d.
func (d *Dict) Empty(kind DictKind) *Dict { return &Dict{Kind: kind, hashed: d.hashed} }

// Reserve makes room for more keys. It has no effect on order.
func (d *Dict) Reserve(more int) { d.entries = slices.Grow(d.entries, more) }

func (d *Dict) Type() string {
	return [...]string{Plain: "dict", Ordered: "OrderedDict", Printable: "PrintableDict"}[d.Kind]
}

// Len is the number of keys. A nil Dict reads as empty, here and in Get, Find and All.
func (d *Dict) Len() int {
	if d == nil {
		return 0
	}
	return d.live
}

// InHashOrder reports whether the dict iterates in Python 2's arbitrary order.
func (d *Dict) InHashOrder() bool { return d.hashed && d.Kind == Plain }

// Get is the value of a string key, or nil.
func (d *Dict) Get(name string) Value { return d.valueAt(d.indexOfName(name)) }

// Find is the value of a key, or nil. A key from a template must first pass CheckKey.
func (d *Dict) Find(key Value) Value { return d.valueAt(d.indexOf(key)) }

func (d *Dict) valueAt(index int) Value {
	if index < 0 {
		return nil
	}
	return d.entries[index].value
}

// Set stores a value of unknown origin. An existing key keeps its place and its first spelling.
// A key from a template must first pass CheckKey.
func (d *Dict) Set(key, v Value) { d.SetAt(key, v, source.Origin{}) }

// Delete removes a key and returns its value, or nil.
func (d *Dict) Delete(key Value) Value {
	index := d.indexOf(key)
	if index < 0 {
		return nil
	}
	removed := d.entries[index]
	if d.table.slots != nil {
		d.table.vacate(Hash(removed.key), index)
	}
	d.entries[index] = entry{}
	d.live--
	return removed.value
}

// Clear removes every key.
func (d *Dict) Clear() { *d = Dict{Kind: d.Kind, hashed: d.hashed} }

// All yields the keys and values in the order that a loop over the dict sees.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if d != nil {
			d.walk(d.InHashOrder(), yield)
		}
	}
}

// Stored is All as Python's C code sees a dict: in Python 2, even an OrderedDict is in hash order.
// That is the order of dict(d), plain.update(d) and f(**d).
func (d *Dict) Stored() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) { d.walk(d.hashed, yield) }
}

func (d *Dict) walk(hashOrder bool, yield func(Value, Value) bool) {
	for e, cursor := d.advance(0, hashOrder); e != nil; e, cursor = d.advance(cursor, hashOrder) {
		if !yield(e.key, e.value) {
			return
		}
	}
}

// advance finds the first entry at or after cursor, and the cursor that follows it.
func (d *Dict) advance(cursor int, hashOrder bool) (*entry, int) {
	d.watch.readAll()
	if hashOrder {
		for ; cursor < len(d.table.slots); cursor++ {
			if slot := d.table.slots[cursor]; slot > 0 {
				return &d.entries[slot-1], cursor + 1
			}
		}
		return nil, cursor
	}
	for ; cursor < len(d.entries); cursor++ {
		if d.entries[cursor].key != nil {
			return &d.entries[cursor], cursor + 1
		}
	}
	return nil, cursor
}

// First is the key and value that a loop over the dict sees first. Both are nil if it is empty.
func (d *Dict) First() (key, v Value) {
	if d == nil {
		return nil, nil
	}
	if e, _ := d.advance(0, d.InHashOrder()); e != nil {
		return e.key, e.value
	}
	return nil, nil
}

// Keys is a new slice of the keys, in the order of All.
func (d *Dict) Keys() []Value {
	keys := make([]Value, 0, d.Len())
	for key := range d.All() {
		keys = append(keys, key)
	}
	return keys
}

// Names yields the keys that are strings.
func (d *Dict) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range d.All() {
			if name, ok := AsString(key); ok && !yield(name) {
				return
			}
		}
	}
}

// Update is Python's d.update(other).
func (d *Dict) Update(other *Dict) {
	if other == d || other.Len() == 0 {
		return
	}
	if !d.InHashOrder() {
		for e := range other.Entries() {
			d.Put(e)
		}
		return
	}
	d.makeRoom(other.live)
	for e, cursor := other.advance(0, other.hashed); e != nil; e, cursor = other.advance(cursor, other.hashed) {
		d.store(e.key, e.value, false).setOrigin(e.origin())
	}
}

// Copy is Python's d.copy(), which in Python 2 can change the order.
func (d *Dict) Copy() *Dict {
	if !d.hashed {
		return d.Clone()
	}
	copied := d.Empty(d.Kind)
	copied.Yamlex = d.Yamlex
	copied.Reserve(d.live)
	copied.Update(d)
	return copied
}

// Clone is a shallow copy that no template could tell from d: it keeps the table's history.
func (d *Dict) Clone() *Dict {
	clone := newDictFor(len(d.entries))
	entries := clone.entries[:len(d.entries)]
	copy(entries, d.entries)
	*clone = *d
	clone.Wrapped, clone.entries, clone.table.slots = false, entries, slices.Clone(d.table.slots)
	return clone
}

// refilled is a shallow copy made key by key, which has none of the table's history.
func (d *Dict) refilled() *Dict {
	if !d.hashed {
		return d.Clone()
	}
	defer d.watch.Pause().Resume()
	copied := &Dict{watch: d.watch, Kind: d.Kind, Aggregated: d.Aggregated, Yamlex: d.Yamlex, hashed: true, entries: make([]entry, 0, d.live)}
	for e, cursor := d.advance(0, d.InHashOrder()); e != nil; e, cursor = d.advance(cursor, d.InHashOrder()) {
		copied.add(e.key, e.mark, e.value, true).setOrigin(e.origin())
	}
	return copied
}

// ReplaceValues replaces each value by the result of change, leaving the keys as they are.
func (d *Dict) ReplaceValues(change func(Value) Value) {
	for i := range d.entries {
		if e := &d.entries[i]; e.key != nil {
			e.value = change(e.value)
		}
	}
}

// ReplaceKeys replaces each key by the result of change, which must equal it.
func (d *Dict) ReplaceKeys(change func(Value) Value) {
	for i := range d.entries {
		if e := &d.entries[i]; e.key != nil {
			e.key = change(e.key)
		}
	}
}

func (d *Dict) Iterate() Iterator { return &dictIterator{dict: d, size: d.live} }
