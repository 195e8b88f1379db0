// Package memo keeps the results of a function for any goroutine.
package memo

import (
	"iter"
	"sync"
)

// Map holds one result for each key. The zero Map is empty, and must not be copied once used.
type Map[K comparable, V any] struct {
	results sync.Map // from K to func() V
}

// Get is the result for a key. Only the first caller computes it, and the others wait for that.
// Compute may ask for other keys.
func (m *Map[K, V]) Get(key K, compute func(K) V) V {
	result, known := m.results.Load(key)
	if !known {
		result, _ = m.results.LoadOrStore(key, sync.OnceValue(func() V { return compute(key) }))
	}
	return result.(func() V)()
}

// Keys yields those that have been asked for, in no order.
func (m *Map[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		m.results.Range(func(key, _ any) bool { return yield(key.(K)) })
	}
}

// Clear forgets every result.
func (m *Map[K, V]) Clear() { m.results.Clear() }
