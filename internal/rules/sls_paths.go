package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// SLSPaths is a use of the variables that say where a template is.
var SLSPaths = &check.Rule{
	Name:        "sls-paths",
	Explanation: "tpldir, tplfile, slspath and their kin are worked out differently since 3006, and again since 3008.",
	Explains: func(c *check.Change) bool {
		from, to := &c.From.Rendering, &c.To.Rendering
		return (from.PathsBySearch != to.PathsBySearch || from.PathsFromName != to.PathsFromName || from.KeepsGivenPaths != to.KeepsGivenPaths) &&
			c.Uses(isPath)
	},
}

func isPath(e syntax.Expr) bool {
	name, isName := e.(*syntax.Name)
	return isName && slices.Contains([]string{"tpldir", "tplfile", "tpldot", "tplpath", "slspath", "sls_path", "slsdotpath", "slscolonpath"}, name.Name)
}
