package value

import (
	"iter"
	"math"
	"math/big"
	"math/bits"
)

// setLayout places keys as CPython 3's set does, which decides the order of a set of numbers.
type setLayout struct {
	slots      []setSlot
	fill, used int
	finger     int  // where pop looks next
	leavesGaps bool // a key never takes the slot of a removed one
}

type setSlot struct {
	key      Value
	hash     uint64
	occupied bool // now or before
}

func newSetLayout(leavesGaps bool) *setLayout {
	return &setLayout{slots: make([]setSlot, minSlots), leavesGaps: leavesGaps}
}

// probe yields the slots that a hash tries: runs of neighbours, with jumps between them.
func (l *setLayout) probe(hash uint64) iter.Seq[*setSlot] {
	const neighbours = 9
	return func(yield func(*setSlot) bool) {
		mask := uint64(len(l.slots) - 1)
		for index, perturb := hash&mask, hash; ; index = (index*5 + 1 + perturb) & mask {
			last := index
			if index+neighbours <= mask {
				last += neighbours
			}
			for i := index; i <= last; i++ {
				if !yield(&l.slots[i]) {
					return
				}
			}
			perturb >>= 5
		}
	}
}

// add places a new key, unless its hash differs between processes.
func (l *setLayout) add(key Value) bool {
	hash, stable := stableHash(key)
	if stable && l.place(key, hash) && l.crowdedBy(0) {
		l.rebuild(roomFor(l.used))
	}
	return stable
}

// place reports whether it took a slot that had never been used.
func (l *setLayout) place(key Value, hash uint64) (fresh bool) {
	var chosen *setSlot
	for slot := range l.probe(hash) {
		if slot.key == nil && (slot.occupied && !l.leavesGaps || !slot.occupied && chosen == nil) {
			chosen = slot
		}
		if !slot.occupied {
			break
		}
	}
	fresh = !chosen.occupied
	if fresh {
		l.fill++
	}
	l.used++
	*chosen = setSlot{key: key, hash: hash, occupied: true}
	return fresh
}

func (l *setLayout) remove(key Value) {
	hash, _ := stableHash(key)
	for slot := range l.probe(hash) {
		if !slot.occupied {
			return
		}
		if slot.key != nil && sameKey(slot.key, key) {
			slot.key = nil
			l.used--
			return
		}
	}
}

func (l *setLayout) crowdedBy(more int) bool { return (l.fill+more)*5 >= (len(l.slots)-1)*3 }

func (l *setLayout) makeRoom(more int) {
	if l.crowdedBy(more) {
		l.rebuild((l.used + more) * 2)
	}
}

// prepareFor makes room for another set, and reports whether it could take that set's slots as they are.
func (l *setLayout) prepareFor(other *setLayout) (copied bool) {
	l.makeRoom(other.used)
	copied = l.fill == 0 && len(l.slots) == len(other.slots) && other.fill == other.used
	if copied {
		copy(l.slots, other.slots)
		l.fill, l.used = other.fill, other.used
	}
	return copied
}

func (l *setLayout) rebuild(atLeast int) {
	old := l.slots
	l.slots, l.fill, l.used = make([]setSlot, tableSize(atLeast)), 0, 0
	for _, slot := range old {
		if slot.key != nil {
			l.place(slot.key, slot.hash)
		}
	}
}

func (l *setLayout) keys() []Value {
	keys := make([]Value, 0, l.used)
	for _, slot := range l.slots {
		if slot.key != nil {
			keys = append(keys, slot.key)
		}
	}
	return keys
}

// nextToPop takes a set that is not empty.
func (l *setLayout) nextToPop() Value {
	for {
		index := l.finger % len(l.slots)
		l.finger = index + 1
		if l.slots[index].key != nil {
			return l.slots[index].key
		}
	}
}

// stableHash is Python 3's hash of a number, or of a tuple of them.
func stableHash(key Value) (hash uint64, stable bool) {
	const modulusBits = 61
	const modulus = 1<<modulusBits - 1
	switch key := key.(type) {
	case Int, Bool, *BigInt:
		if n, fits := AsInt(key); fits {
			return uint64(finishHash(int64(n) % modulus)), true
		}
		return uint64(finishHash(new(big.Int).Rem(AsBig(key), big.NewInt(modulus)).Int64())), true
	case Float:
		fraction, exponent := math.Frexp(math.Abs(float64(key)))
		mantissa := uint64(fraction * (1 << floatBits))
		turn := ((exponent-floatBits)%modulusBits + modulusBits) % modulusBits
		rotated := int64((mantissa<<turn)&modulus | mantissa>>(modulusBits-turn))
		if key < 0 {
			rotated = -rotated
		}
		return uint64(finishHash(rotated)), nonFiniteName(float64(key)) == ""
	case *Tuple:
		return stableTupleHash(key.Items)
	}
	return 0, false
}

func stableTupleHash(items []Value) (hash uint64, stable bool) {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261 // xxHash's
	hash = prime5
	for _, item := range items {
		lane, stable := stableHash(item)
		if !stable {
			return 0, false
		}
		hash = bits.RotateLeft64(hash+lane*prime2, 31) * prime1
	}
	return hash + (uint64(len(items)) ^ prime5 ^ 3527539), true
}
