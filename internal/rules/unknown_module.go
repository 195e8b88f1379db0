package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
)

// UnknownModule is a module that no release has, nor the tree. It may come from a formula that we are not shown.
var UnknownModule = &check.Rule{
	Name:        "unknown-module",
	Severity:    check.Warning,
	Explanation: "Neither Salt nor the tree has the module. If the minions have it from elsewhere, list it under extensions in .saltrender.yaml.",
	Template:    problems(catalogue.UnknownModule).inTemplate,
	Run:         problems(catalogue.UnknownModule).inRun,
	Breaks:      true,
	Unreached:   check.Never,
}
