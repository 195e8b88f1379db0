package memo

import "sync"

// Bounded is a concurrent map that forgets what has not been used lately. It keeps two
// generations and drops the older when the newer has used half of the budget.
type Bounded[K comparable, V any] struct {
	Budget int // in bytes

	mutex        sync.RWMutex
	newer, older map[K]V
	used         int
}

const entryBytes = 64

// Get is what was put for a key. One that is aging is soon forgotten, unless it is put again.
func (c *Bounded[K, V]) Get(key K) (v V, found, aging bool) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	v, found = c.newer[key]
	if found {
		return v, true, false
	}
	v, found = c.older[key]
	return v, found, found
}

// Recall is what was kept for a key, or else what compute gives, which takes this many bytes.
func (c *Bounded[K, V]) Recall(key K, size int, compute func() V) V {
	v, found, aging := c.Get(key)
	if !found {
		v = compute()
	}
	if !found || aging {
		c.Put(key, v, size)
	}
	return v
}

// Fits reports whether a value of this size would be kept.
func (c *Bounded[K, V]) Fits(size int) bool { return size <= c.Budget/2 }

// Put keeps a value that takes this many bytes.
func (c *Bounded[K, V]) Put(key K, v V, size int) {
	if !c.Fits(size) {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.used += size + entryBytes
	if c.newer == nil || !c.Fits(c.used) {
		c.older, c.newer, c.used = c.newer, map[K]V{}, size
	}
	c.newer[key] = v
}
