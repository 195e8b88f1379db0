package highstate

import (
	"cmp"
	"math"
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
	byOrder := make([]*Chunk, len(chunks))
	for i := range chunks {
		c := &chunks[i]
		c.declared, byOrder[i] = i, c
		order := l.orderOf(c, unordered)
		c.Data.Replace(l.text("order"), order)
		c.order, _ = numberOf(order)
	}
	slices.SortFunc(byOrder, func(a, b *Chunk) int {
		if a.order != b.order {
			return cmp.Compare(a.order, b.order)
		}
		return cmp.Or(cmp.Compare(a.label(), b.label()), a.declared-b.declared)
	})
	sorted := make([]Chunk, len(chunks))
	for i, c := range byOrder {
		sorted[i] = *c
	}
	return sorted
}

// orderOf is a chunk's order as a number. A negative one counts back from the last.
func (l *lowering) orderOf(c *Chunk, unordered int) value.Value {
	written := c.Data.Get("order")
	if written == nil && !l.rt.States.Requisites.Graph {
		return value.Int(unordered)
	}
	order := numbered(written, unordered)
	number, _ := numberOf(order)
	c.writtenOrder = number
	if written == nil {
		c.writtenOrder = math.Inf(1)
	}
	if position, isNumber := numberOf(c.Data.Delete(value.Str("name_order"))); isNumber {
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

// numbered is the number that an order stands for.
func numbered(order value.Value, unordered int) value.Value {
	if _, isNumber := numberOf(order); isNumber {
		return order
	}
	switch textOf(order) {
	case "first":
		return value.Int(0)
	case "last":
		return value.Int(unordered + lastOrderGap)
	}
	return value.Int(unordered)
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
