package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// SLSPaths is a use of the variables that say where a template is.
var SLSPaths = &check.Rule{
	Name:        "sls-paths",
	Explanation: "tpldir, tplfile, slspath and their kin are worked out differently in 3007.",
	Explains: func(c *check.Change) bool {
		return c.From.Rendering.PathsBySearch != c.To.Rendering.PathsBySearch && c.Uses(isPath)
	},
}

func isPath(e syntax.Expr) bool {
	name, isName := e.(*syntax.Name)
	return isName && slices.Contains([]string{"tpldir", "tplfile", "tpldot", "tplpath", "slspath", "sls_path", "slsdotpath", "slscolonpath"}, name.Name)
}
