package value

import (
	"fmt"
	"math"
)

// Range is Python 3's range and Python 2's xrange. Its step is never zero.
type Range struct{ Start, Stop, Step int }

// NewRange is range(stop) or range(start, stop[, step]), without the sandbox's limit on its length.
func (rt *Runtime) NewRange(args ...Value) (*Range, error) {
	if len(args) < 1 || len(args) > 3 {
		return nil, TypeError.New("range expected 1 to 3 arguments, got %d", len(args))
	}
	bounds := [3]int{0, 0, 1}
	for i, arg := range args {
		if _, fits := AsInt(arg); !fits && AsBig(arg) != nil && !rt.Python.OpaqueRanges {
			return nil, hugeRange()
		}
		var err error
		if bounds[i], err = rt.Index(arg); err != nil {
			return nil, err
		}
	}
	if len(args) == 1 {
		bounds[0], bounds[1] = 0, bounds[0]
	}
	if bounds[2] == 0 {
		return nil, ValueError.New("range() arg 3 must not be zero")
	}
	return &Range{Start: bounds[0], Stop: bounds[1], Step: bounds[2]}, nil
}

func hugeRange() error { return Unsupported.New("a range cannot have numbers of more than 64 bits") }

func (*Range) Type() string { return "range" }

func (r *Range) Len() int {
	low, high, step := r.Start, r.Stop, uint64(r.Step)
	if r.Step < 0 {
		low, high, step = high, low, -step
	}
	if low >= high {
		return 0
	}
	return int(min((uint64(high-low)-1)/step+1, math.MaxInt))
}

// At is the number at an index.
func (r *Range) At(index int) int { return r.Start + index*r.Step }

func (r *Range) sameItems(other *Range) bool {
	length := r.Len()
	return length == other.Len() && (length == 0 || r.Start == other.Start && (length == 1 || r.Step == other.Step))
}

func (r *Range) Contains(rt *Runtime, member Value) (bool, error) {
	n, ok := AsInt(member)
	if !ok {
		return rt.yields(r, member)
	}
	index := (n - r.Start) / r.Step
	return index >= 0 && index < r.Len() && r.At(index) == n, nil
}

func (r *Range) Repr(rt *Runtime) (string, error) {
	name, stop := rt.TypeName(r), r.Stop
	if rt.Python.OpaqueRanges {
		stop = r.At(r.Len())
		if r.Start == 0 && r.Step == 1 {
			return fmt.Sprintf("%s(%d)", name, stop), nil
		}
	}
	if r.Step == 1 {
		return fmt.Sprintf("%s(%d, %d)", name, r.Start, stop), nil
	}
	return fmt.Sprintf("%s(%d, %d, %d)", name, r.Start, stop, r.Step), nil
}

func (r *Range) Iterate() Iterator { return &rangeIterator{next: r.Start, step: r.Step, left: r.Len()} }

type rangeIterator struct{ next, step, left int }

func (it *rangeIterator) Next() (Value, error) {
	if it.left == 0 {
		return nil, nil
	}
	n := it.next
	it.next, it.left = n+it.step, it.left-1
	return Int(n), nil
}

func (r *Range) Attr(rt *Runtime, name string) (Value, error) {
	if rt.Python.OpaqueRanges {
		return nil, nil
	}
	return fieldNamed(name, []string{"start", "stop", "step"}, []int{r.Start, r.Stop, r.Step}), nil
}
