package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
)

// RenderError is any failure that no other rule has.
var RenderError = &check.Rule{
	Name:        "render-error",
	Severity:    check.Error,
	Explanation: "Salt fails here for the minions that are listed.",
	Fails:       func(*check.Failure) bool { return true },
	LintOnly:    true,
	Unreached:   check.Never,
}
