package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
)

// WrongArgument is a state whose arguments do not fit its function.
var WrongArgument = &check.Rule{
	Name:        "wrong-argument",
	Severity:    check.Error,
	Explanation: "Salt fails a state that lacks an argument. From 2019.2, an argument that the function does not take ends the whole run.",
	Run:         faultTest(isWrongArgument).inRun,
	Fails:       faultTest(isWrongArgument).causes,
	Breaks:      true,
	Unreached:   check.IfLiteral,
}

func isWrongArgument(f *check.CallFault) bool {
	return f.OfState && !f.IsOfName() && f.Problem != catalogue.IgnoredArgument
}
