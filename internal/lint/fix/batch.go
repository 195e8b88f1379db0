package fix

import (
	"fmt"
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/lint/observe"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// batch is repairs that are tried together. It is safe for concurrent use.
type batch struct {
	bench     *trial.Bench
	claims    []*Claim
	byFile    map[trial.FileID][]*Claim
	printing  map[trial.Place]*Claim // by the {{ }} that each repairs
	rewritten map[string]bool        // the arguments that repairs rewrite
	from, to  *variants
}

// variants are one side without and with a batch's repairs.
type variants struct {
	original, repaired             *trial.Variant
	probedOriginal, probedRepaired *trial.Variant
}

func newBatch(bench *trial.Bench, claims []*Claim) *batch {
	b := &batch{bench: bench, claims: claims, byFile: map[trial.FileID][]*Claim{}, printing: map[trial.Place]*Claim{}, rewritten: map[string]bool{}}
	for _, c := range claims {
		b.byFile[c.file] = append(b.byFile[c.file], c)
		for _, argument := range c.Repair().Arguments {
			b.rewritten[argument] = true
		}
		if r := c.Repair(); r.Needs == check.Printing || r.Site > 0 {
			b.printing[trial.Place{File: c.file, Offset: r.Site}] = c
		}
	}
	repairs := b.edits(func(_ int, c *Claim) string { return c.Repair().Text })
	probedRepairs := b.edits(func(i int, c *Claim) string { return probe(i, c, c.Repair().Text) })
	probes := b.edits(func(i int, c *Claim) string { return probe(i, c, check.Source(c.Pos.File, c.Repair().Span)) })
	on := func(side *trial.Side) *variants {
		return &variants{side.Variant(nil), side.Variant(repairs), side.Variant(probes), side.Variant(probedRepairs)}
	}
	b.to = on(bench.To)
	b.from = b.to
	if bench.From != bench.To {
		b.from = on(bench.From)
	}
	return b
}

func (b *batch) edits(text func(index int, c *Claim) string) map[trial.FileID]check.Edits {
	all := map[trial.FileID]check.Edits{}
	for i, c := range b.claims {
		all[c.file], _ = all[c.file].With(check.Edit{Span: c.Repair().Span, Text: text(i, c)})
	}
	return all
}

// verdict is what one trial says of a batch.
type verdict struct {
	holds               bool
	supports, corrected claimSet
	// suspects are the places, in the current text, to which a refusal was traced.
	suspects []source.Pos
}

type claimSet map[*Claim]bool

func (v verdict) record() {
	for c := range v.supports {
		c.supported.Store(true)
	}
	for c := range v.corrected {
		c.corrects.Store(true)
	}
}

// sideRuns is a case on one side.
type sideRuns struct {
	repaired *trial.Result
	// intended is the original, except that the values at the repairs' places reach YAML intact.
	intended          *trial.Result
	touched           []*Claim // those whose files were read
	loaded, corrected claimSet
	worse             bool         // something fails that did not, or a value changes that may have been meant
	meant             []source.Pos // where those values are printed
}

// judge holds if the repairs give the earlier side what was intended, and on the later side change
// nothing from that. A difference that the later side has without them too comes from another hazard.
func (b *batch) judge(c trial.Case) (v verdict, err error) {
	from, err := b.run(b.from, c)
	if err == nil {
		err = b.runIntended(b.from, c, &from, nil)
	}
	if err != nil || from.worse {
		return verdict{suspects: from.meant}, err
	}
	if changed := b.differences(from.intended, from.repaired); len(changed) > 0 {
		return b.from.refusal(slices.Collect(maps.Values(changed))), nil
	}
	to, same := from, len(from.repaired.Failures) == 0
	if b.to != b.from {
		if to, err = b.run(b.to, c); err != nil {
			return v, err
		}
		across := b.differences(from.intended, to.repaired)
		// Where both sides give all that was intended, there is nothing to excuse.
		same = same && len(across) == 0 && len(to.repaired.Failures) == 0
		if !same || len(from.intended.Failures) > 0 {
			err = b.runIntended(b.to, c, &to, from.loaded)
			if err != nil || to.worse {
				return verdict{suspects: to.meant}, err
			}
		}
		var unexcused []source.Pos
		for subject, cause := range b.differences(to.intended, to.repaired) {
			if _, differs := across[subject]; differs || !gives(from.intended.Outcome, subject) {
				unexcused = append(unexcused, cause)
			}
		}
		if len(unexcused) > 0 {
			return b.to.refusal(unexcused), nil
		}
	}
	v = verdict{supports: to.loaded, corrected: from.corrected}
	for claim := range to.corrected {
		// Where the earlier side gives nothing, it is the later side's own result that is corrected.
		if to.intended.Mended && !from.loaded[claim] {
			v.corrected[claim] = true
		}
	}
	for _, claim := range to.touched {
		if claim.Repair().Needs == check.Reading {
			v.supports[claim] = true
		}
	}
	if !slices.ContainsFunc(to.touched, func(c *Claim) bool { return c.Repair().Needs.Evaluated() }) {
		v.holds = true
		return v, nil
	}
	v.holds, err = b.probeAll(c, len(from.repaired.Failures) == 0, same, v.supports)
	return v, err
}

// refusal is the verdict for differences with these causes, which may lie in either variant.
func (side *variants) refusal(causes []source.Pos) (v verdict) {
	for _, cause := range causes {
		v.suspects = append(v.suspects, side.original.Origin(side.repaired.Origin(cause)))
	}
	return v
}

func (b *batch) run(side *variants, c trial.Case) (runs sideRuns, err error) {
	runs.loaded, runs.corrected = claimSet{}, claimSet{}
	claimAt := func(site *source.Site) *Claim { return b.printing[b.bench.PlaceOf(side.repaired.Origin(site.Pos))] }
	runs.repaired, err = side.repaired.Run(c, func(_ *session.Session, log *observe.Log) {
		log.Mend = func(m *check.Misprint) bool { return m.Breaks && claimAt(m.Site) == nil }
		log.Loaded = func(site *source.Site) {
			if claim := claimAt(site); claim != nil {
				runs.loaded[claim] = true
			}
		}
	})
	if err != nil {
		return runs, err
	}
	for file := range runs.repaired.Read {
		runs.touched = append(runs.touched, b.byFile[file]...)
	}
	runs.intended = runs.repaired
	return runs, nil
}

// runIntended completes the runs of a side with what its repairs must be compared with.
// A repair may replace only a damaged value, unless the earlier side has vouched for it.
func (b *batch) runIntended(side *variants, c trial.Case, runs *sideRuns, vouched claimSet) (err error) {
	if len(runs.touched) == 0 {
		return nil
	}
	runs.intended, err = side.original.Run(c, func(_ *session.Session, log *observe.Log) {
		log.Mend = func(m *check.Misprint) bool {
			claim := b.claimOf(side.original.Origin(m.Site.Pos))
			if claim != nil {
				runs.corrected[claim] = true
			}
			if claim != nil && !m.Breaks && !m.Damaged && !vouched[claim] {
				runs.worse, runs.meant = true, append(runs.meant, claim.Pos)
			}
			return m.Breaks || claim != nil
		}
	})
	if err != nil || runs.worse || len(runs.repaired.Failures) == 0 {
		return err
	}
	runs.worse = failsAnew(runs.intended.Outcome, runs.repaired.Outcome)
	if runs.worse || len(runs.corrected) == 0 {
		return nil
	}
	// A template may have come to rely on the mangled value.
	original, err := side.original.Run(c, nil)
	runs.worse = err == nil && failsAnew(original.Outcome, runs.repaired.Outcome)
	return err
}

// claimOf is the claim that repairs the {{ }} at a place, whose edit may start at the quote before it.
func (b *batch) claimOf(pos source.Pos) *Claim {
	place := b.bench.PlaceOf(pos)
	if claim := b.printing[place]; claim != nil {
		return claim
	}
	place.Offset--
	return b.printing[place]
}

// gives reports whether an outcome has the subject of a difference, and so can vouch for it.
func gives(o *fleet.Outcome, subject diff.Subject) bool {
	switch {
	case subject.File != "":
		return slices.ContainsFunc(o.Files, func(file fleet.File) bool { return file.Path == subject.File })
	case subject.Pillar != "":
		return !o.Failed(fleet.PillarStage)
	}
	return slices.ContainsFunc(o.States, func(state fleet.State) bool { return state.SLS == subject.SLS })
}

func writesFile(o *fleet.Outcome, id string) bool {
	return slices.ContainsFunc(o.Files, func(file fleet.File) bool { return o.States[file.State].ID == id && !file.IsSource() })
}

// failsAnew knows a failure again by its words or by its line, as a repair may change either.
func failsAnew(before, after *fleet.Outcome) bool {
	lineOf := func(err *source.Error) string { return fmt.Sprint(err.Pos.Path(), ":", err.Pos.Line()) }
	known := map[string]bool{}
	for _, failure := range before.Failures {
		known[failure.Err.Err.Error()], known[lineOf(failure.Err)] = true, failure.Err.Pos.Known()
	}
	return slices.ContainsFunc(after.Failures, func(failure fleet.Failure) bool {
		// What we refuse may well work in Salt, as a #!py file does once its mark is gone.
		return !known[failure.Err.Err.Error()] && !known[lineOf(failure.Err)] && (len(known) == 0 || !convert.Refused(failure.Err))
	})
}

// differences gives the cause of each subject that differs.
func (b *batch) differences(before, after *trial.Result) map[diff.Subject]source.Pos {
	if before == after {
		return nil
	}
	subjects := map[diff.Subject]source.Pos{}
	for _, d := range b.bench.Compare(withNewNames(before.Outcome), withNewNames(after.Outcome)) {
		switch {
		case d.Kind == diff.Fixed, d.Kind == diff.FailsOnBoth:
		case b.rewritten[d.Argument] && writesFile(before.Outcome, d.State) && writesFile(after.Outcome, d.State):
		case d.Kind == diff.Reordered && d.File == "" && d.Argument == "":
			// Which state is named for a shuffle depends on the order that it is compared with.
			subjects[diff.Subject{SLS: d.SLS}] = d.Pos
		default:
			subjects[d.Subject] = d.Pos
		}
	}
	return subjects
}
