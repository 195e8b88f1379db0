package yamlio

import "slices"

const (
	usualLine = 128 // bytes
	slabSize  = 256 // items
)

// roomFor doubles a buffer that lacks room for more items. Left to append, a large one would
// grow by a quarter at a time and leave four times its size in garbage.
func roomFor[T any](buffer []T, more int) []T {
	if len(buffer)+more <= cap(buffer) {
		return buffer
	}
	return slices.Grow(buffer, len(buffer)+more)
}

// An arena hands out slices that all last until it is reset, and then hands out the same memory again.
type arena[T any] struct {
	slabs   [][]T
	current int
}

func (a *arena[T]) take(count int) []T {
	for ; a.current < len(a.slabs); a.current++ {
		if slab := a.slabs[a.current]; len(slab)+count <= cap(slab) {
			a.slabs[a.current] = slab[:len(slab)+count]
			return slab[len(slab) : len(slab)+count : len(slab)+count]
		}
	}
	a.slabs = append(a.slabs, make([]T, 0, max(count, slabSize)))
	return a.take(count)
}

func (a *arena[T]) reset() {
	for i, slab := range a.slabs[:min(a.current+1, len(a.slabs))] {
		clear(slab)
		a.slabs[i] = slab[:0]
	}
	a.current = 0
}
