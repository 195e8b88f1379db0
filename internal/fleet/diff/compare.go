package diff

import (
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/revision"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Difference is one way in which two outcomes differ.
type Difference struct {
	Kind Kind
	Subject
	Blame

	detail  string // what tells it from others with the same subject, where there is no place to
	values  values
	failure *fleet.Failure // if it is one
	// describe gives the summary, the values and the diff. Only a few differences are ever described.
	describe func(*secrets.Masker) Change
}

func (d *Difference) sharesCause(other *Difference) bool {
	return d.Pos.Known() && d.Blame == other.Blame && d.Kind == other.Kind && d.detail == other.detail && d.failure == other.failure
}

// Subject is what differs. The fields are those of Change, unmasked.
type Subject struct{ SLS, State, File, Argument, Pillar string }

// Blame is the place that causes a difference, if it is known, and the hazard there, if any.
type Blame struct {
	Pos  source.Pos
	Rule *check.Rule // nil for none

	inPillar bool   // the place's file is one of the pillar's
	edited   string // what else a revision edited, where the place is only the first of several
}

// Comparer compares outcomes. It remembers what it reads from templates, and is safe for concurrent use.
type Comparer struct {
	committed   *revision.Committed
	trees       memo.Map[*source.File, *check.Tree]
	lines       memo.Map[*source.File, []lineIdentity]
	fileDigests memo.Map[*source.File, string]
	lineSets    memo.Map[*source.File, map[lineIdentity]bool]
}

// comparison is the work on one minion.
type comparison struct {
	*Comparer
	before, after *fleet.Outcome
	// acrossReleases is false where only the tree can differ, so that no hazard applies.
	acrossReleases bool
	found          []Difference
	lastPrinting   blamedPrinting
}

// Compare lists the differences between what two sides give one minion. What follows from a
// failure on one side, such as the missing states of a broken SLS, is left out.
func (c *Comparer) Compare(before, after *fleet.Outcome) []Difference {
	run := &comparison{Comparer: c, before: before, after: after}
	run.acrossReleases = before.Dialect != nil && after.Dialect != nil && before.Dialect != after.Dialect
	run.failures()
	if !before.Failed(fleet.PillarStage) && !after.Failed(fleet.PillarStage) {
		run.pillar()
		run.states()
		run.rejections()
	}
	return run.found
}

func (c *comparison) add(d Difference) { c.found = append(c.found, d) }
