package rules

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
)

// faultTest chooses a rule's share of what the catalogue finds.
type faultTest func(*check.CallFault) bool

func problems(own ...catalogue.Problem) faultTest {
	return func(f *check.CallFault) bool { return slices.Contains(own, f.Problem) }
}

func (owns faultTest) inRun(r *check.Run) {
	for _, fault := range r.CallFaults() {
		if owns(&fault) {
			found := r.Report(fault.Pos, fault.Error(), renamedArgument(&fault)...)
			found.Advice = fault.Advice()
			found.About(fault.State, fault.Function+" "+fault.Argument)
		}
	}
}

func (owns faultTest) inTemplate(t *check.Template) {
	for _, fault := range t.CallFaults() {
		if owns(&fault) {
			t.Report(fault.Pos, fault.Error(), fault.Repairs...).Advice = fault.Advice()
		}
	}
}

// causes reports whether such a fault of a state is why its edit to a file fails.
func (owns faultTest) causes(f *check.Failure) bool {
	fault, isFault := errors.AsType[*catalogue.Fault](f.Err)
	return isFault && owns(&check.CallFault{Fault: fault, OfState: true})
}

// renamedArgument gives a state's argument its new name, where the old one is written out and the new one is not there.
func renamedArgument(f *check.CallFault) []check.Repair {
	if f.Renamed == "" || !f.OfState || f.State.Arguments.Get(f.Renamed) != nil || !f.Pos.Known() ||
		!strings.HasPrefix(f.Pos.File.Text[f.Pos.Offset:], f.Argument+":") {
		return nil
	}
	return []check.Repair{check.Replacing(syntax.Span{Start: f.Pos.Offset, End: f.Pos.Offset + len(f.Argument)}, f.Renamed, check.Reading)}
}
