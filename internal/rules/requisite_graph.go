package rules

import (
	"errors"

	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/highstate"
)

// RequisiteGraph is a bad requisite that stops every state. Lint reports it in any release, as what it is.
var RequisiteGraph = &check.Rule{
	Name:        "requisite-graph",
	Explanation: "Since 3008, one requisite that is circular or matches no state stops the whole run, and not just its own state.",
	Fails:       func(f *check.Failure) bool { return errors.As(f.Err, new(*highstate.RunStoppedError)) },
}
