package convert

import (
	"math"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Sum is Python's sum.
func Sum(rt *value.Runtime, total value.Value, items []value.Value) (_ value.Value, err error) {
	for len(items) > 0 && err == nil {
		total, err = rt.Operate(value.Add, total, items[0])
		items = items[1:]
		switch sum := total.(type) {
		case value.Float:
			if rt.Python.CompensatedSums {
				total, items = addCompensated(sum, items)
			}
		case *value.List:
			// The total is now a private copy, so flattening can take linear time.
			items, err = addLists(rt, sum, items)
		}
	}
	return total, err
}

// addCompensated adds the numbers that lead items, and keeps track of what rounding loses, by Neumaier's method.
func addCompensated(total value.Float, items []value.Value) (sum value.Value, rest []value.Value) {
	var lost value.Float
	for ; len(items) > 0; items = items[1:] {
		term, isFloat := items[0].(value.Float)
		if whole, isInt := value.AsInt(items[0]); isInt {
			term = value.Float(whole)
		} else if !isFloat {
			break
		}
		larger, smaller := total, term
		if math.Abs(float64(larger)) < math.Abs(float64(smaller)) {
			larger, smaller = smaller, larger
		}
		total += term
		lost += larger - total + smaller
	}
	if lost != 0 && !math.IsInf(float64(lost), 0) && !math.IsNaN(float64(lost)) {
		total += lost
	}
	return total, items
}

// addLists extends total by the lists that lead items.
func addLists(rt *value.Runtime, total *value.List, items []value.Value) (rest []value.Value, err error) {
	for ; len(items) > 0; items = items[1:] {
		more, isList := items[0].(*value.List)
		if !isList {
			break
		}
		if err := rt.Budget.AllowItems(total.Len() + more.Len()); err != nil {
			return nil, err
		}
		total.Extend(more)
	}
	return items, nil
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
