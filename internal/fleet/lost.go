package fleet

import (
	"errors"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Loses reports whether a failure keeps the outcome from having all the states of an SLS.
// Who includes whom is as the map says, which may be another side's.
func (o *Outcome) Loses(failure *Failure, sls string, includedBy map[string]string) bool {
	switch {
	case failure.Stage == PillarStage:
		return true
	case failure.Stage != SLSStage && failure.Stage != CompileStage:
		return false
	case failure.SLS == "":
		return len(o.States) == 0
	}
	// An SLS of one name in two environments could include itself, so the walk is bounded.
	for steps := len(includedBy); steps > 0 && sls != "" && sls != failure.SLS; steps-- {
		sls = includedBy[sls]
	}
	return sls == failure.SLS
}

// FailuresOf lists those that keep what a render made out of the outcome.
func (o *Outcome) FailuresOf(render *account.Render) (failures []*Failure) {
	for i := range o.Failures {
		failure := &o.Failures[i]
		isOwn := slices.ContainsFunc(source.Split(render.Err), func(cause *source.Error) bool { return errors.Is(failure.Err, cause.Err) })
		if isOwn || failure.Stage == PillarStage || !render.InPillar && o.Loses(failure, render.SLS, o.IncludedBy) {
			failures = append(failures, failure)
		}
	}
	return failures
}
