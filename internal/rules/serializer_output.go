package rules

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// SerializerOutput is the same data, serialized to other text.
var SerializerOutput = &check.Rule{
	Name:        "serializer-output",
	Explanation: "The releases' serializers quote, escape, fold and sort in different ways.",
	Explains: func(c *check.Change) bool {
		return c.State != nil && c.State.Function == "serialize" ||
			c.Before != c.After && slices.ContainsFunc(c.Around(), serializes) && sameWords(c.Before, c.After)
	},
}

// serializes reports whether a node uses one of Salt's serializers.
func serializes(node syntax.Node) bool {
	_, isLoop := node.(*syntax.For)
	return !isLoop && check.Has(node, func(e syntax.Expr) bool {
		_, isLiteral := e.(*syntax.Literal)
		word := wordOf(e)
		return strings.HasSuffix(word, "serialize") || !isLiteral && slices.Contains([]string{"yaml", "json", "tojson", "python", "pprint", "yaml_encode"}, word)
	})
}
