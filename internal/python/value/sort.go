package value

import "slices"

// longestInsertionSort is the length up to which Python sorts by binary insertion. Doing the same
// gives its result even for an order that is not consistent, such as Python 2's between types.
const longestInsertionSort = 63

type sortItem struct{ key, item Value }

type sorter struct {
	rt  *Runtime
	err error
}

// Sort sorts items in place and stably, by the keys at the same indexes or, if keys is nil, by themselves.
func (rt *Runtime) Sort(items, keys []Value, reverse bool) error {
	if keys == nil {
		keys = items
	}
	var few [16]sortItem
	pairs := slices.Grow(few[:0], len(items))
	for i, item := range items {
		pairs = append(pairs, sortItem{keys[i], item})
	}
	if reverse {
		slices.Reverse(pairs)
	}
	s := sorter{rt: rt}
	s.sort(pairs)
	if s.err != nil {
		return s.err
	}
	if reverse {
		slices.Reverse(pairs)
	}
	for i := range pairs {
		items[i] = pairs[i].item
	}
	return nil
}

func (s *sorter) less(a, b sortItem) (less bool) {
	if s.err != nil {
		return false
	}
	if x, ok := a.key.(Str); ok {
		if y, ok := b.key.(Str); ok {
			s.err = s.rt.Budget.spend(min(len(x), len(y)))
			return x < y
		}
	}
	less, s.err = s.rt.Compare(Lt, a.key, b.key)
	return less
}

func (s *sorter) sort(pairs []sortItem) {
	if len(pairs) <= longestInsertionSort {
		s.insert(pairs, s.leadingRun(pairs))
		return
	}
	middle := len(pairs) / 2
	for _, half := range [...][]sortItem{pairs[:middle], pairs[middle:]} {
		s.sort(half)
		if s.err == nil {
			s.err = s.rt.Budget.spend(len(half) * bytesPerItem)
		}
		if s.err != nil {
			return
		}
	}
	left, right := slices.Clone(pairs[:middle]), pairs[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && s.less(right[0], left[0]) {
			pairs[i], right = right[0], right[1:]
		} else {
			pairs[i], left = left[0], left[1:]
		}
	}
}

// leadingRun is how many items at the start are in order, once a descending start is turned round.
func (s *sorter) leadingRun(pairs []sortItem) int {
	if len(pairs) < 2 {
		return len(pairs)
	}
	descending, end := s.less(pairs[1], pairs[0]), 2
	for end < len(pairs) && s.less(pairs[end], pairs[end-1]) == descending {
		end++
	}
	if descending {
		slices.Reverse(pairs[:end])
	}
	return end
}

func (s *sorter) insert(pairs []sortItem, sorted int) {
	for ; sorted < len(pairs); sorted++ {
		next, low := pairs[sorted], 0
		for high := sorted; low < high; {
			if middle := (low + high) / 2; s.less(next, pairs[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(pairs[low+1:sorted+1], pairs[low:sorted])
		pairs[low] = next
	}
}
