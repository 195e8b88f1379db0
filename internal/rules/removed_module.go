package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
)

// RemovedModule is a module that only earlier releases have.
var RemovedModule = &check.Rule{
	Name:        "removed-module",
	Severity:    check.Error,
	Explanation: "The module is no longer a part of Salt. If the minions have it from an extension, list that under extensions in .saltrender.yaml.",
	Template:    problems(catalogue.RemovedModule).inTemplate,
	Run:         problems(catalogue.RemovedModule).inRun,
	Breaks:      true,
}
