package convert

import "github.com/saltrender/saltrender/internal/python/value"

// Sum is Python's sum.
func Sum(rt *value.Runtime, items []value.Value) (total value.Value, err error) {
	total = value.Int(0)
	for i := 0; i < len(items) && err == nil; i++ {
		total, err = rt.Operate(value.Add, total, items[i])
	}
	return total, err
}

// Extreme is Python's min or max: the first item whose key no other beats. There must be one.
func Extreme(rt *value.Runtime, beats value.Op, items, keys []value.Value) (value.Value, error) {
	best := 0
	for i := 1; i < len(keys); i++ {
		better, err := rt.Compare(beats, keys[i], keys[best])
		if err != nil {
			return nil, err
		}
		if better {
			best = i
		}
	}
	return items[best], nil
}

// ToNumber reads a value as an integer, or else as a float. It returns nil for text that is neither.
func ToNumber(rt *value.Runtime, v value.Value) (value.Value, error) {
	number, err := rt.ToInt(v)
	if value.Caught(err, value.ValueError) {
		number, err = rt.ToFloat(v)
	}
	if value.Caught(err, value.ValueError) {
		return nil, nil
	}
	return number, err
}
