package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// VersionCheck is output that depends on the release on purpose.
var VersionCheck = &check.Rule{
	Name:        "version-check",
	Explanation: "The template asks which release it runs on.",
	Explains:    func(c *check.Change) bool { return c.From.Release.Salt != c.To.Release.Salt && c.Uses(isVersion) },
}

func isVersion(e syntax.Expr) bool {
	word := wordOf(e)
	return strings.HasPrefix(word, "saltversion") || strings.HasPrefix(word, "pythonversion") || word == "test.version"
}
