package highstate

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	orderGap      = 100       // between the highest order and the states that have none
	lastOrderGap  = 1_000_000 // from those to the states that are last
	namesPerOrder = 10000.0   // each of a state's names adds this fraction of one
)

// sortChunks makes every order a number and sorts by it, then by module, name and function.
func (l *lowering) sortChunks(chunks []Chunk) []Chunk {
	unordered := 1
	for _, c := range chunks {
		if order, ok := value.AsInt(c.Data.Get("order")); ok && order >= unordered {
			unordered = order + orderGap
		}
	}
	type rank struct {
		order float64
		index int
	}
	ranks := make([]rank, len(chunks))
	for i, c := range chunks {
		order := l.orderOf(c.Data, unordered)
		c.Data.Set(l.text("order"), order)
		number, _ := numberOf(order)
		ranks[i] = rank{number, i}
	}
	slices.SortFunc(ranks, func(a, b rank) int {
		if a.order != b.order {
			return cmp.Compare(a.order, b.order)
		}
		x, y := &chunks[a.index], &chunks[b.index]
		return cmp.Or(cmp.Compare(x.State+x.Name+x.Function, y.State+y.Name+y.Function), a.index-b.index)
	})
	sorted := make([]Chunk, len(chunks))
	for i, r := range ranks {
		sorted[i] = chunks[r.index]
	}
	return sorted
}

// orderOf is a chunk's order as a number. A negative one counts back from the last.
func (l *lowering) orderOf(data *value.Dict, unordered int) value.Value {
	order := data.Get("order")
	if order == nil {
		return value.Int(unordered)
	}
	if _, isNumber := numberOf(order); !isNumber {
		switch textOf(order) {
		case "first":
			order = value.Int(0)
		case "last":
			order = value.Int(unordered + lastOrderGap)
		default:
			order = value.Int(unordered)
		}
	}
	number, _ := numberOf(order)
	if position, isNumber := numberOf(data.Delete(value.Str("name_order"))); isNumber {
		number += position / namesPerOrder
		order = value.Float(number)
	}
	if number >= 0 {
		return order
	}
	if whole, isWhole := value.AsInt(order); isWhole {
		return value.Int(unordered + lastOrderGap + whole)
	}
	return value.Float(float64(unordered+lastOrderGap) + number)
}

func numberOf(v value.Value) (float64, bool) {
	switch v := v.(type) {
	case value.Float:
		return float64(v), true
	case *value.BigInt:
		number, _ := new(big.Float).SetInt(v.Int).Float64()
		return number, true
	}
	whole, ok := value.AsInt(v)
	return float64(whole), ok
}
