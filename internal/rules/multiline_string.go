package rules

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// MultilineString is a printed map with a string that the releases quote differently.
var MultilineString = &check.Rule{
	Name:        "multiline-string",
	Severity:    check.Warning,
	Explanation: "Since 3006.26 and 3008.2, but not in 3007, a printed map puts a string with a line end or a tab in YAML's double quotes.",
	Explains: func(c *check.Change) bool {
		return c.From.Templates.YAMLQuotesInMaps != c.To.Templates.YAMLQuotesInMaps && c.Before != c.After &&
			escapedValue().MatchString(c.Before) && escapedValue().MatchString(c.After)
	},
	Repairs: asRepr,
}

var escapedValue = memo.Regexp(`: u?['"].*\\[nrt]`)

// asRepr is the repair that prints a map as Python does, which is how the releases before the change did.
func asRepr(file *source.File, node syntax.Node) []check.Repair {
	tag, isPrint := node.(*syntax.Print)
	if !isPrint {
		return nil
	}
	return []check.Repair{check.Replacing(tag.Value.Bounds(), check.Operand(file, tag.Value)+"|string", check.Running)}
}
