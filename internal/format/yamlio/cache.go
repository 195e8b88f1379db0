package yamlio

import "sync"

// boundedCache is a concurrent map that forgets what has not been used lately. It keeps two
// generations and drops the older when the newer has used half of the budget.
type boundedCache[K comparable, V any] struct {
	budget       int
	mutex        sync.RWMutex
	newer, older map[K]V
	used         int
}

func (c *boundedCache[K, V]) get(key K) (v V, found, aging bool) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	v, found = c.newer[key]
	if found {
		return v, true, false
	}
	v, found = c.older[key]
	return v, found, found
}

func (c *boundedCache[K, V]) fits(size int) bool { return size <= c.budget/2 }

func (c *boundedCache[K, V]) put(key K, v V, size int) {
	if !c.fits(size) {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.used += size + cacheEntryBytes
	if c.newer == nil || !c.fits(c.used) {
		c.older, c.newer, c.used = c.newer, map[K]V{}, size
	}
	c.newer[key] = v
}
