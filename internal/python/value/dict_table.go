package value

import "slices"

// table is a dict's index. It probes and grows as CPython 2.7's does, so that one structure
// serves both for finding keys and for Python 2's order of iteration.
type table struct {
	slots  []int32 // empty, vacated, or 1 + the index of an entry
	finger int64   // what CPython keeps in the first slot's hash while it is free: where popitem looks next
	fill   int     // slots that are not empty
}

const (
	emptySlot   = 0
	vacatedSlot = -1
	minSlots    = 8
)

// probe is the sequence of slots that a hash tries.
type probe struct{ index, perturb, mask uint64 }

func (t *table) probe(hash int64) probe {
	return probe{index: uint64(hash), perturb: uint64(hash), mask: uint64(len(t.slots) - 1)}
}

func (p *probe) slot() uint64 { return p.index & p.mask }

func (p *probe) next() {
	p.index = p.index*5 + p.perturb + 1
	p.perturb >>= 5
}

func (t *table) occupy(hash int64, index int) {
	p := t.probe(hash)
	for t.slots[p.slot()] > 0 {
		p.next()
	}
	if t.slots[p.slot()] == emptySlot {
		t.fill++
	}
	t.slots[p.slot()] = int32(index + 1)
}

func (t *table) vacate(hash int64, index int) {
	p := t.probe(hash)
	for t.slots[p.slot()] != int32(index+1) {
		p.next()
	}
	t.slots[p.slot()] = vacatedSlot
	if p.slot() == 0 {
		t.finger = hash
	}
}

func (t *table) crowdedBy(more int) bool { return (t.fill+more)*3 >= len(t.slots)*2 }

// nameMark sums up a string key, so that a search compares the text of few others. Any other key has none.
type nameMark uint32

func markOfName(name string) nameMark {
	if name == "" {
		return 1
	}
	return nameMark(len(name))<<25 | 1<<24 | nameMark(name[0])<<16 | nameMark(name[len(name)/2])<<8 | nameMark(name[len(name)-1])
}

func markOf(key Value) nameMark {
	if name, isText := AsString(key); isText {
		return markOfName(name)
	}
	return 0
}

// nameFilter has a bit for each string key that a dict has had. Most lookups of an absent key end at it.
type nameFilter uint32

func (m nameMark) filter() nameFilter {
	const spread = 0x9e3779b1
	return 1 << (m * spread >> 27)
}

func (d *Dict) indexOfName(name string) int {
	if d == nil {
		return -1
	}
	if d.watch != nil {
		d.watch.Read(name)
	}
	mark := markOfName(name)
	if d.names&mark.filter() == 0 {
		return -1
	}
	if len(d.entries) <= scanLimit || d.table.slots == nil {
		for i := range d.entries {
			if e := &d.entries[i]; e.mark == mark && isName(e.key, name) {
				return i
			}
		}
		return -1
	}
	for p := d.table.probe(hashText(name)); d.table.slots[p.slot()] != emptySlot; p.next() {
		if i := int(d.table.slots[p.slot()]) - 1; i >= 0 && d.entries[i].mark == mark && isName(d.entries[i].key, name) {
			return i
		}
	}
	return -1
}

// isName reports whether key equals the text name.
func isName(key Value, name string) bool {
	switch key := key.(type) {
	case Str:
		return string(key) == name
	case ByteStr:
		return string(key) == name && IsASCII(name)
	case Markup:
		return string(key) == name
	case *SLSString:
		return isName(key.Plain, name)
	}
	return false
}

func (d *Dict) indexOf(key Value) int {
	switch name := key.(type) {
	case Str:
		return d.indexOfName(string(name))
	case ByteStr:
		if IsASCII(string(name)) {
			return d.indexOfName(string(name))
		}
	}
	if d == nil {
		return -1
	}
	d.watch.readAll()
	if d.table.slots == nil {
		return slices.IndexFunc(d.entries, func(e entry) bool { return e.key != nil && sameKey(e.key, key) })
	}
	for p := d.table.probe(Hash(key)); d.table.slots[p.slot()] != emptySlot; p.next() {
		if i := int(d.table.slots[p.slot()]) - 1; i >= 0 && sameKey(d.entries[i].key, key) {
			return i
		}
	}
	return -1
}

func (d *Dict) store(key, v Value, mayGrow bool) *entry {
	if index := d.indexOf(key); index >= 0 {
		d.entries[index].value = v
		return &d.entries[index]
	}
	return d.add(key, markOf(key), v, mayGrow)
}

// add stores the entry of a new key.
func (d *Dict) add(key Value, mark nameMark, v Value, mayGrow bool) *entry {
	if len(d.entries) > 2*d.live+scanLimit {
		d.compact()
	}
	if d.table.slots == nil && (d.hashed || len(d.entries) >= scanLimit) {
		d.rebuild(d.live * 4)
	}
	index := len(d.entries)
	d.entries = append(d.entries, entry{})
	added := &d.entries[index]
	added.key, added.value, added.mark = key, v, mark
	d.names |= mark.filter()
	d.live++
	if d.table.slots != nil {
		d.table.occupy(Hash(key), index)
		if mayGrow && d.table.crowdedBy(0) {
			d.rebuild(roomFor(d.live))
		}
	}
	return added
}

// compact drops the entries of removed keys. It has no effect on order.
func (d *Dict) compact() {
	moved, kept := make([]int32, len(d.entries)), 0
	for i, e := range d.entries {
		if e.key != nil {
			d.entries[kept] = e
			kept++
			moved[i] = int32(kept)
		}
	}
	d.entries, d.popped = d.entries[:kept], 0
	for i, slot := range d.table.slots {
		if slot > 0 {
			d.table.slots[i] = moved[slot-1]
		}
	}
}

// popEntry removes the last or the first entry of a dict that has one. Python 2's plain dict makes its own choice.
func (d *Dict) popEntry(last bool) *Tuple {
	d.watch.readAll()
	var e *entry
	switch {
	case d.InHashOrder():
		slot := d.table.slotToPop()
		e = &d.entries[d.table.slots[slot]-1]
		defer func() { d.table.finger = slot + 1 }()
	case last:
		for d.entries[len(d.entries)-1].key == nil {
			d.entries = d.entries[:len(d.entries)-1]
		}
		e = &d.entries[len(d.entries)-1]
	default:
		var cursor int
		e, cursor = d.advance(int(d.popped), false)
		d.popped = int32(cursor)
	}
	pair := Pair(e.key, e.value)
	d.Delete(e.key)
	return pair
}

func (t *table) slotToPop() int64 {
	if t.slots[0] > 0 {
		return 0
	}
	for slot := t.finger; ; slot++ {
		if slot < 1 || slot >= int64(len(t.slots)) {
			slot = 1
		}
		if t.slots[slot] > 0 {
			return slot
		}
	}
}

// makeRoom resizes once for more keys, as CPython does before it merges.
func (d *Dict) makeRoom(more int) {
	if d.table.slots == nil {
		d.rebuild(0)
	}
	if d.table.crowdedBy(more) {
		d.rebuild((d.live + more) * 2)
	}
}

// roomFor is how many slots CPython asks for when a table of this many keys is full.
func roomFor(keys int) int {
	if keys > 50000 {
		return keys * 2
	}
	return keys * 4
}

func tableSize(atLeast int) int {
	size := minSlots
	for size <= atLeast {
		size *= 2
	}
	return size
}

// rebuild moves the keys, in the order of their slots, to the smallest table of more than atLeast slots.
func (d *Dict) rebuild(atLeast int) {
	old := d.table.slots
	d.table = table{slots: make([]int32, tableSize(atLeast))}
	if old == nil {
		for i := range d.entries {
			if e := &d.entries[i]; e.key != nil {
				d.table.occupy(Hash(e.key), i)
			}
		}
	}
	for _, slot := range old {
		if slot > 0 {
			d.table.occupy(Hash(d.entries[slot-1].key), int(slot-1))
		}
	}
}
