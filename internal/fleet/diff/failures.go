package diff

import (
	"cmp"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

type failureKey struct {
	stage         fleet.Stage
	subject, file string
}

func keyOf(f *fleet.Failure) failureKey {
	if f.Stage == fleet.PillarStage {
		// Any one of these stops the minion.
		return failureKey{stage: f.Stage}
	}
	return failureKey{f.Stage, f.Subject, f.File}
}

func indexFailures(o *fleet.Outcome) map[failureKey]*fleet.Failure {
	index := map[failureKey]*fleet.Failure{}
	for i := len(o.Failures) - 1; i >= 0; i-- {
		index[keyOf(&o.Failures[i])] = &o.Failures[i]
	}
	return index
}

func (c *comparison) failures() {
	earlier, later := indexFailures(c.before), indexFailures(c.after)
	for i := range c.after.Failures {
		now := &c.after.Failures[i]
		switch old := earlier[keyOf(now)]; {
		case now.Stage == fleet.RequisiteStage && !c.after.Stopped() && (old != nil || c.before.Stopped()):
			// Salt runs the rest of such a tree, and often the target is in an SLS that was not named.
		case old != nil:
			c.addFailure(FailsOnBoth, old, now, c.after)
		case reaches(c.before, c.after, now):
			c.addFailure(Breaks, nil, now, c.after)
		case now.Stage != fleet.RequisiteStage:
			// The earlier side failed sooner, so this never worked either.
			c.addFailure(FailsOnBoth, nil, now, c.after)
		}
	}
	for i := range c.before.Failures {
		old := &c.before.Failures[i]
		worsens := old.Stage == fleet.RequisiteStage && c.after.Stopped() && !c.before.Stopped()
		if later[keyOf(old)] == nil && !worsens && reaches(c.after, c.before, old) {
			c.addFailure(Fixed, old, nil, c.before)
		}
	}
}

// reaches reports whether a side got as far as what fails on the other side.
func reaches(side, other *fleet.Outcome, failure *fleet.Failure) bool {
	switch failure.Stage {
	case fleet.PillarStage:
		return true
	case fleet.RequisiteStage:
		return !side.Failed(fleet.PillarStage) && !side.Failed(fleet.SLSStage) && !side.Failed(fleet.CompileStage)
	}
	return !unfinished(side, other)(failure.SLS)
}

// unfinished tests whether a side's failures keep it from having all the states of an SLS that the other side has.
func unfinished(side, other *fleet.Outcome) func(sls string) bool {
	return func(sls string) bool {
		for i := range side.Failures {
			if side.Loses(&side.Failures[i], sls, other.IncludedBy) {
				return true
			}
		}
		return false
	}
}

// addFailure reports the failure of one side, where it is the later if both fail.
func (c *comparison) addFailure(kind Kind, old, now *fleet.Failure, side *fleet.Outcome) {
	failure := cmp.Or(now, old)
	blame := Blame{Pos: failure.Err.Pos}
	if kind != FailsOnBoth && c.acrossReleases {
		blame = c.blameFailure(failure, side.Dialect)
	}
	c.add(failureDifference(kind, old, now, side, blame))
}

func failureDifference(kind Kind, old, now *fleet.Failure, side *fleet.Outcome, blame Blame) Difference {
	failure := cmp.Or(now, old)
	blame.inPillar = failure.Stage == fleet.PillarStage
	shown := failure.Err
	if state := stateOf(side, failure); state != nil && state.Hidden() {
		blame.Pos, shown = state.Pos, source.Errorf(state.Pos, "%w", failure.Err)
	}
	subject := Subject{SLS: failure.SLS, State: failure.State, File: failure.File}
	return Difference{Kind: kind, Subject: subject, Blame: blame, detail: failure.Subject, failure: failure, describe: func(m *secrets.Masker) Change {
		return Change{
			Summary: describeFailure(failure, kind, side),
			Before:  messageOf(old, m), After: messageOf(now, m),
			Error: source.Report(shown, m.Mask),
		}
	}}
}

func stateOf(side *fleet.Outcome, failure *fleet.Failure) *fleet.State {
	for i := 0; i < len(side.States) && failure.State != ""; i++ {
		if state := &side.States[i]; state.ID == failure.State && (state.Module == "file" || state.Hidden()) {
			return state
		}
	}
	return nil
}

// blameFailure traces text that YAML rejected to the last {{ }} that can have spoilt it.
func (c *comparison) blameFailure(failure *fleet.Failure, d *dialect.Dialect) Blame {
	err := failure.Err
	cause := rules.CauseOfFailure(&check.Failure{Err: err, Dialect: d, Place: c.place(err.Pos)})
	blame := Blame{Pos: err.Pos, Rule: cmp.Or(cause, c.explain(err.Pos))}
	if !err.Rendered.Known() || blame.Rule == rules.DictView {
		return blame
	}
	lineStart := strings.LastIndexByte(err.Rendered.File.Text[:err.Rendered.Offset], '\n') + 1
	before, after := err.Rendered.SplitLine()
	blame.Rule = cmp.Or(c.misread(before+after), blame.Rule)
	if failure.Text == nil || failure.Text.String != err.Rendered.File.Text {
		return blame
	}
	line := stretch{failure.Text, lineStart, min(err.Rendered.Offset+1, len(failure.Text.String))}
	if pos := c.indents(line, line.end-line.start); pos.Known() && blame.Rule == nil {
		return Blame{Pos: pos, Rule: rules.IndentFilter}
	}
	blame.Rule = cmp.Or(blame.Rule, rules.YAMLLoader)
	for _, p := range line.printings() {
		if rule := c.misread(p.text); rule != nil {
			blame = Blame{Pos: p.pos, Rule: rule}
		}
	}
	return blame
}

func describeFailure(f *fleet.Failure, kind Kind, side *fleet.Outcome) string {
	if f.Stage == fleet.RequisiteStage && side.Stopped() && kind != Unchecked {
		return "a requisite " + map[Kind]string{Breaks: "now", Fixed: "no longer", FailsOnBoth: "still"}[kind] + " stops the whole run"
	}
	subject := map[fleet.Stage]string{
		fleet.PillarStage:    "the pillar",
		fleet.SLSStage:       "SLS " + f.SLS,
		fleet.CompileStage:   "compiling the states",
		fleet.RequisiteStage: "a requisite",
		fleet.FileStage:      "file " + f.File,
	}[f.Stage]
	if kind == FailsOnBoth && onlySaltCan(f) {
		return subject + " cannot be rendered here, though it may work in Salt"
	}
	return subject + map[Kind]string{
		Breaks: " now fails", Fixed: " no longer fails", FailsOnBoth: " fails on both sides", Unchecked: " cannot be rendered here",
	}[kind]
}

func messageOf(failure *fleet.Failure, m *secrets.Masker) []byte {
	if failure == nil {
		return nil
	}
	return textJSON(m.Mask(failure.Err.Error()))
}
