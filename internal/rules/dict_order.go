package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// DictOrder is output in the order of a plain dict.
var DictOrder = &check.Rule{
	Name:        "dict-order",
	Severity:    check.Warning,
	Explanation: "Python 2 keeps a plain dict in the order of its hash table, and Python 3 in the order of insertion.",
	Explains: func(c *check.Change) bool {
		return (c.From.Python.HashOrder || c.To.Python.HashOrder) && c.Before != c.After && SameItems(c.Before, c.After)
	},
	Repairs: sortedLoop,
}

// sortedLoop is the repair, if there is one, that makes a loop walk its dict in the same order in every release.
func sortedLoop(file *source.File, node syntax.Node) []check.Repair {
	loop, isLoop := node.(*syntax.For)
	if !isLoop {
		return nil
	}
	text := check.Operand(file, loop.Items) + "|sort"
	if method := methodOf(loop.Items, 0, "items", "iteritems"); method != nil {
		text = receiverOf(file, method) + "|dictsort"
	} else if filter, isFilter := loop.Items.(*syntax.Filter); isFilter && strings.HasSuffix(filter.Name, "sort") {
		return nil
	}
	return []check.Repair{check.Replacing(loop.Items.Bounds(), text, check.Running)}
}

// UnsortedLoop is the offset of the innermost loop around a place whose order is that of its data.
// One that plainly walks a map is preferred.
func UnsortedLoop(place check.Place) (start int, found bool) {
	for _, node := range place.Around() {
		loop, isLoop := node.(*syntax.For)
		if !isLoop || check.Has(loop, isOneOf("sort", "dictsort", "range")) {
			continue
		}
		if check.Has(loop, isOneOf("items", "keys", "values", "iteritems", "iterkeys", "itervalues")) {
			return loop.Start, true
		}
		if !found {
			start, found = loop.Start, true
		}
	}
	return start, found
}
