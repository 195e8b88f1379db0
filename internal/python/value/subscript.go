package value

import (
	"cmp"
	"math"
	"slices"
)

// Length is Python's len(v).
func (rt *Runtime) Length(v Value) (int, error) {
	switch v := v.(type) {
	case Sized:
		return v.Len(), nil
	case *Undefined:
		return 0, v.FailIfStrict()
	}
	if text, kind, ok := textOf(v); ok {
		return rt.indexed(text, kind).len(), nil
	}
	return 0, TypeError.New("object of type '%s' has no len()", rt.TypeName(v)).About(v)
}

// Subscript is Python's v[key].
func (rt *Runtime) Subscript(v, key Value) (Value, error) {
	if item, err := rt.lookUp(v, key); item != nil || err != nil {
		return item, err
	}
	switch v.(type) {
	case *Dict, HasItems:
		if err := CheckKey(key); err != nil {
			return nil, err
		}
		return nil, rt.noSuchKey(key)
	case *List, *Tuple, *Range, Str, ByteStr, Markup, Bytes, *SLSString:
		if AsBig(key) == nil {
			return nil, TypeError.New("%s indices must be integers, not %s", rt.TypeName(v), rt.TypeName(key)).About(key)
		}
		return nil, IndexError.New("%s index out of range", rt.TypeName(v))
	}
	return nil, TypeError.New("'%s' object is not subscriptable", rt.TypeName(v)).About(v)
}

// lookUp is v[key], or nil where Python raises a TypeError or a LookupError.
func (rt *Runtime) lookUp(v, key Value) (Value, error) {
	switch v := v.(type) {
	case *Dict:
		if err := CheckKey(key); err != nil {
			return nil, unlessCaught(err, TypeError)
		}
		return v.Find(key), nil
	case *List:
		return itemAt(v.Items, key), nil
	case *Tuple:
		return itemAt(v.Items, key), nil
	case *Range:
		if index, ok := position(key, v.Len()); ok {
			return Int(v.At(index)), nil
		}
	case *Undefined:
		return nil, v.Fail()
	case HasItems:
		item, err := v.Item(rt, key)
		if err != nil {
			return nil, unlessCaught(err, TypeError, KeyError, IndexError)
		}
		return item, nil
	}
	return rt.characterAt(v, key), nil
}

func unlessCaught(err error, classes ...Class) error {
	if Caught(err, classes...) {
		return nil
	}
	return err
}

func (rt *Runtime) characterAt(v, key Value) Value {
	text, kind, ok := textOf(v)
	if !ok {
		return nil
	}
	characters := rt.indexed(text, kind)
	index, ok := position(key, characters.len())
	switch {
	case !ok:
		return nil
	case kind == kindBytes:
		return Int(text[index])
	}
	return kind.wrap(characters.between(index, index+1))
}

func itemAt(items []Value, key Value) Value {
	if index, ok := position(key, len(items)); ok {
		return items[index]
	}
	return nil
}

// position resolves an index, which counts from the end if it is negative.
func position(key Value, length int) (int, bool) {
	index, ok := AsInt(key)
	if index < 0 {
		index += length
	}
	return index, ok && index >= 0 && index < length
}

// clampedIndex is Index for the bound of a slice, which may be an integer of any size.
func (rt *Runtime) clampedIndex(v Value) (int, error) {
	if n, ok := v.(*BigInt); ok && !n.Int.IsInt64() {
		return n.Int.Sign() * math.MaxInt, nil
	}
	index, err := rt.Index(v)
	return max(index, -math.MaxInt), err
}

// sliceBound resolves one end of a slice to between lowest and highest.
func (rt *Runtime) sliceBound(v Value, length, absent, lowest, highest int) (int, error) {
	if IsNone(v) {
		return absent, nil
	}
	index, err := rt.clampedIndex(v)
	if err != nil {
		return 0, TypeError.New("slice indices must be integers or None, not %s", rt.TypeName(v)).About(v)
	}
	if index < 0 {
		index += length
	}
	return max(lowest, min(index, highest)), nil
}

// sliceIndexes is the indexes that a slice picks from a sequence of this length.
func (rt *Runtime) sliceIndexes(length int, start, stop, step Value) (r Range, err error) {
	r.Step = 1
	if !IsNone(step) {
		if r.Step, err = rt.clampedIndex(step); err != nil {
			return r, err
		}
	}
	first, end := 0, length
	switch {
	case r.Step == 0:
		return r, ValueError.New("slice step cannot be zero")
	case r.Step < 0:
		first, end = length-1, -1
	}
	var stopErr error
	r.Start, err = rt.sliceBound(start, length, first, min(first, end), max(first, end))
	r.Stop, stopErr = rt.sliceBound(stop, length, end, min(first, end), max(first, end))
	return r, cmp.Or(err, stopErr)
}

// Slice is Python's v[start:stop:step]. An absent bound is nil or None.
func (rt *Runtime) Slice(v, start, stop, step Value) (Value, error) {
	if text, kind, ok := textOf(v); ok {
		characters := rt.indexed(text, kind)
		picked, err := rt.sliceIndexes(characters.len(), start, stop, step)
		if err != nil {
			return nil, err
		}
		return kind.wrap(characters.pick(&picked)), rt.Budget.spend(picked.Len())
	}
	if items, ok := AsSequence(v); ok {
		picked, err := rt.sliceIndexes(len(items), start, stop, step)
		if err != nil {
			return nil, err
		}
		if list, isList := v.(*List); isList {
			return list.sliced(&picked), rt.Budget.makeItems(picked.Len())
		}
		return NewTuple(pickItems(items, &picked)...), rt.Budget.makeItems(picked.Len())
	}
	if r, ok := v.(*Range); ok && !rt.Python.OpaqueRanges {
		picked, err := rt.sliceIndexes(r.Len(), start, stop, step)
		if err != nil {
			return nil, err
		}
		step, fits := operateSmall(Mul, int64(r.Step), int64(picked.Step))
		if !fits {
			return nil, hugeRange()
		}
		return &Range{Start: r.At(picked.Start), Stop: r.At(picked.Stop), Step: int(step)}, nil
	}
	return nil, rt.wrongType(v, "'%s' object is not subscriptable by a slice", rt.TypeName(v))
}

func pickItems[T any](items []T, indexes *Range) []T {
	if indexes.Step == 1 {
		return slices.Clone(items[indexes.Start:max(indexes.Start, indexes.Stop)])
	}
	picked := make([]T, indexes.Len())
	for i := range picked {
		picked[i] = items[indexes.At(i)]
	}
	return picked
}

func (t indexedText) pick(indexes *Range) string {
	if indexes.Step == 1 {
		return t.between(indexes.Start, max(indexes.Start, indexes.Stop))
	}
	picked := make([]byte, 0, indexes.Len())
	for i := range indexes.Len() {
		picked = append(picked, t.between(indexes.At(i), indexes.At(i)+1)...)
	}
	return string(picked)
}
