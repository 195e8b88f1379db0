package highstate

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// isSlot reports whether a value stands for the result of a call that the minion makes while it runs.
func isSlot(v value.Value) bool { return strings.HasPrefix(textOf(v), "__slot__:salt:") }

// holdsSlot looks as deep as Salt does: at a map's values, a list's items, and the values of those items.
func holdsSlot(argument value.Value) bool {
	return hasSlotValue(argument) || slices.ContainsFunc(itemsOf(argument), func(item value.Value) bool { return isSlot(item) || hasSlotValue(item) })
}

func hasSlotValue(v value.Value) bool {
	for _, member := range dictOf(v).All() {
		if isSlot(member) {
			return true
		}
	}
	return false
}
