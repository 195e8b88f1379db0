// Package pyrandom is the random numbers of templates: Python's own sequence for a seed that a
// template gives, and a repeatable one for what Salt leaves to chance.
package pyrandom

import (
	"crypto/sha512"
	"math/big"
	"math/bits"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	stateWords = 624
	middleWord = 397
)

// Twister is the Mersenne Twister, MT19937.
type Twister struct {
	state [stateWords]uint32
	next  int
}

// For is the generator of a run, which starts from the run's seed.
func For(rt *value.Runtime) *Twister {
	rt.Effects++
	twister, started := rt.Host.Chance.(*Twister)
	if !started {
		twister = fromNumber(new(big.Int).SetUint64(uint64(rt.Host.Seed)))
		rt.Host.Chance = twister
	}
	return twister
}

// FromText is Python 3's random.Random(seed) for a string.
func FromText(seed string) *Twister {
	digest := sha512.Sum512([]byte(seed))
	return fromNumber(new(big.Int).SetBytes(append([]byte(seed), digest[:]...)))
}

// FirstBelow is random.randrange(limit) just after random.seed(seed), for a string or an integer and a positive limit.
func FirstBelow(rt *value.Runtime, seed value.Value, limit int) (int, error) {
	const floatBits = 53
	var t *Twister
	number, isInt := value.AsInt(seed)
	switch text, isText := value.AsString(seed); {
	case isInt:
		t = fromNumber(new(big.Int).Abs(big.NewInt(int64(number))))
	case !isText || limit >= 1<<floatBits:
		return 0, value.Unsupported.New("only a string or an integer can seed a draw, from a range below 2**%d", floatBits)
	case rt.Python.ByteStrings:
		t = fromNumber(new(big.Int).SetUint64(uint64(value.Hash(seed))))
	default:
		t = FromText(text)
	}
	if !rt.Python.ByteStrings {
		return t.Below(limit), nil
	}
	// Python 2 scales a float.
	high, low := uint64(t.Uint32()>>5), uint64(t.Uint32()>>6)
	return int(float64(high<<26|low) / (1 << floatBits) * float64(limit)), nil
}

func fromNumber(seed *big.Int) *Twister {
	key := make([]uint32, max(1, (seed.BitLen()+31)/32))
	for bit := range seed.BitLen() {
		key[bit/32] |= uint32(seed.Bit(bit)) << (bit % 32)
	}
	t := &Twister{next: stateWords}
	t.state[0] = 19650218
	for i := 1; i < stateWords; i++ {
		t.state[i] = t.spread(i)*1812433253 + uint32(i)
	}
	i := 1
	stir := func(factor, addend uint32) {
		t.state[i] = (t.state[i] ^ t.spread(i)*factor) + addend
		i++
		if i == stateWords {
			t.state[0], i = t.state[stateWords-1], 1
		}
	}
	for k := range max(stateWords, len(key)) {
		stir(1664525, key[k%len(key)]+uint32(k%len(key)))
	}
	for range stateWords - 1 {
		stir(1566083941, -uint32(i))
	}
	t.state[0] = 1 << 31
	return t
}

// spread folds the high bits of the word before i into its low ones.
func (t *Twister) spread(i int) uint32 { return t.state[i-1] ^ t.state[i-1]>>30 }

// Uint32 is the next 32 bits.
func (t *Twister) Uint32() uint32 {
	i := t.next % stateWords
	joined := t.state[i]&(1<<31) | t.state[(i+1)%stateWords]&(1<<31-1)
	y := t.state[(i+middleWord)%stateWords] ^ joined>>1 ^ joined&1*0x9908b0df
	t.state[i], t.next = y, i+1
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// Below is a number in [0, n), for a positive n.
func (t *Twister) Below(n int) int {
	for width := bits.Len(uint(n)); ; {
		drawn := int(t.Uint32() >> max(0, 32-width))
		if width > 32 {
			drawn |= int(t.Uint32()>>(64-width)) << 32
		}
		if drawn < n {
			return drawn
		}
	}
}

// Sample is Python 3's random.sample, for a count no larger than the population.
func (t *Twister) Sample(population []value.Value, count int) []value.Value {
	chosen := make([]value.Value, 0, count)
	if len(population) <= poolLimit(count) {
		for pool := slices.Clone(population); len(chosen) < count; pool = pool[:len(pool)-1] {
			i := t.Below(len(pool))
			chosen, pool[i] = append(chosen, pool[i]), pool[len(pool)-1]
		}
		return chosen
	}
	for taken := make(map[int]bool, count); len(chosen) < count; {
		if i := t.Below(len(population)); !taken[i] {
			chosen, taken[i] = append(chosen, population[i]), true
		}
	}
	return chosen
}

// poolLimit is the population above which Python draws again instead of removing what it drew.
func poolLimit(count int) int {
	const small = 21
	if count <= 5 {
		return small
	}
	table := 1
	for table < count*3 {
		table *= 4
	}
	return small + table
}
