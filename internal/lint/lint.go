// Package lint finds what a release would reject or silently change in a tree, and repairs it with proof.
//
// Package rules says what to find. Here, static reads templates for it, observe watches them render, trial
// renders with edits in memory, fix proves and writes repairs, and output prints the report.
package lint

import (
	"context"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/lint/fix"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// mostRounds is far more than repairs can be nested. It only ends a search that would never.
const mostRounds = 50

// Options are those of one run.
type Options struct {
	// The tree is judged for To. Repairs must keep what From gives. Without SLS names, every template is covered.
	From, To fleet.Side
	// Members are searched. A repair is proved for all of the Fleet, and for every SLS, as they share its file.
	Members, Fleet []fleet.Member
	Project        project.Project
	Repair         bool // prove repairs, for Write or Patch to use
	ShowSecrets    bool
	// Coverage, if set, counts what the Members render of the tree before any repair.
	Coverage *coverage.Tally
	// Progress, if set, is told of each pass over the minions, and then of each that is done, and of the end.
	Progress func(minions int) (step, finish func())
}

// Result is a report, and the repairs that it lists, none of which is written yet.
type Result struct {
	Report
	// RenderedNothing says that no template reached its end, so that only the static rules can have found anything.
	RenderedNothing bool
	*linter
}

// linter is the state of a run.
type linter struct {
	Options
	bench              *trial.Bench
	roots, pillarRoots fix.Roots
	masker             *secrets.Masker
	hidden             map[trial.FileID]bool // the templates of files with show_changes: False
}

// Run searches the tree. With Repair, it does so again after each round of repairs, until none can be proved.
func Run(ctx context.Context, options Options) (*Result, error) {
	bench, err := trial.NewBench(ctx, options.From, options.To, options.Fleet[0])
	if err != nil {
		return nil, err
	}
	l := &linter{Options: options, bench: bench, hidden: map[trial.FileID]bool{}}
	l.roots, l.pillarRoots = fix.RootsOf(bench.To.Trees()...), fix.RootsOf(bench.To.Pillar)
	if !options.ShowSecrets {
		l.masker = secrets.New()
	}
	var repaired []repair
	for round := 0; ; round++ {
		s, err := l.search(l.To.SLS, l.Members)
		if err != nil {
			return nil, err
		}
		l.Coverage = nil
		var proved []repair
		if l.Repair && round < mostRounds {
			if proved, err = l.repair(s); err != nil {
				return nil, err
			}
		}
		repaired = append(repaired, proved...)
		if len(proved) == 0 {
			return &Result{l.report(s, repaired), s.renderedNothing, l}, nil
		}
	}
}

// repair is a finding whose repair was proved.
type repair struct {
	*fleetFinding
	claim *fix.Claim
}

// repair proves what it can of a search, and keeps it on the bench.
func (l *linter) repair(s *search) (done []repair, err error) {
	var claims []*fix.Claim
	byClaim, files := map[*fix.Claim]*fleetFinding{}, map[trial.FileID]bool{}
	for _, found := range s.findings {
		if l.repairable(found) {
			claim := &fix.Claim{Finding: &found.Finding, Witness: found.witness}
			claims, byClaim[claim], files[l.bench.Identify(found.Pos.File)] = append(claims, claim), found, true
		}
	}
	if len(claims) == 0 {
		return nil, nil
	}
	trials := s.trialsReading(files)
	if len(s.sls) > 0 || len(s.members) < len(l.Fleet) {
		whole, err := l.search(nil, l.Fleet)
		if err != nil {
			return nil, err
		}
		trials = append(trials, whole.trialsReading(files)...)
	}
	proved, err := fix.Prove(l.bench, trials, claims)
	edits, sample := map[trial.FileID]check.Edits{}, map[trial.FileID]*source.File{}
	for _, claim := range proved {
		id := l.bench.Identify(claim.Pos.File)
		edits[id], _ = edits[id].With(claim.Repair().Edit)
		sample[id], done = claim.Pos.File, append(done, repair{byClaim[claim], claim})
	}
	for id, file := range sample {
		l.bench.Keep(file, edits[id].Apply(file.Text))
	}
	return done, err
}

func (l *linter) repairable(found *fleetFinding) bool {
	if found.copied || len(found.Repairs) == 0 {
		return false
	}
	if _, _, inRoots := l.roots.Holding(l.bench.Identify(found.Pos.File)); !inRoots {
		return false
	}
	return found.Repairs[0].Needs != check.Matching ||
		!slices.ContainsFunc(l.bench.From.Template(found.Pos.File).Findings, func(f check.Finding) bool { return f.Pos == found.Pos })
}

// Write saves the repairs.
func (r *Result) Write() error { return r.roots.Write(r.bench.Context(), r.bench.Drafts()) }
