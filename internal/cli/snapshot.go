package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/fleet/snapshot"
	"github.com/saltrender/saltrender/internal/source"
)

const defaultSnapshotDir = "saltrender-snapshot"

var snapshotCommand = command{
	name:      "snapshot",
	arguments: "[SLS...]",
	summary:   "Compare a fleet's results with those stored in the repository, or store them",
	examples: []string{
		"saltrender snapshot --minions minions.json --update",
		"saltrender snapshot --minions minions.json --out junit",
		"saltrender snapshot nginx --os debian-12 --os rocky-9 --snapshot-dir test/nginx --update",
	},
	define: func(flags *pflag.FlagSet) action {
		s := &snapshotRun{}
		flags.BoolVar(&s.update, "update", false, "store the results instead of comparing them")
		flags.StringVar(&s.dir, "snapshot-dir", "", "keep the snapshot in `DIR` (default: "+defaultSnapshotDir+", beside any "+project.FileName+")")
		s.fleet.define(flags)
		s.report.define(flags)
		return s.run
	},
}

// snapshotRun is the command's flags, and then the state of its run.
type snapshotRun struct {
	update bool
	dir    string
	fleet  fleetFlags
	report reportFlags

	*app
	current  fleet.Side
	settings snapshot.Settings
	minions  fleet.Fleet
	// anything and failing count the minions that get anything at all, and those with failures.
	anything, failing atomic.Int64
}

func (s *snapshotRun) run(a *app, args []string) (err error) {
	if s.update && *s.report.format != "text" {
		return usagef("--update compares nothing, so it has no report for --out %s", *s.report.format)
	}
	s.app = a
	if s.dir == "" {
		s.dir = filepath.Join(a.project.Dir, defaultSnapshotDir)
	}
	if s.current, err = a.side(a.tree.dialect, inWorkTree); err != nil {
		return usageError{err}
	}
	s.current.SLS = a.slsNames(args)
	s.settings = snapshot.Settings{Dialect: s.current.Name, SLS: s.current.SLS, ShowSecrets: a.tree.showSecrets}
	if s.minions, err = a.fleet(&s.fleet, s.current); err != nil {
		return err
	}
	if s.update {
		return s.store()
	}
	stored, err := snapshot.Open(s.dir)
	if errors.Is(err, snapshot.ErrMissing) {
		return source.Errorf(source.Pos{}, "%w in %s", err, s.dir).WithHint("make one with --update, and commit it")
	} else if err != nil {
		return usageError{err}
	}
	findings, err := s.compareWith(stored)
	if err = errors.Join(err, stored.Close()); err != nil {
		return usageError{err}
	}
	if err = a.writeReport(&s.report, findings); errors.Is(err, errReported) && *s.report.format == "text" {
		a.notify("If these changes are intended, store them with --update.\n")
	}
	return err
}

func (s *snapshotRun) render(member fleet.Member) (*fleet.Outcome, error) {
	minion, err := s.current.Resolve(s.ctx, member)
	if err != nil {
		return nil, err
	}
	outcome, err := s.current.Run(s.ctx, minion)
	if err != nil {
		return nil, err
	}
	for _, dumped := range minion.Pillar {
		snapshot.NoteDumped(outcome, dumped.Data)
	}
	if !outcome.Empty() {
		s.anything.Add(1)
	}
	if len(outcome.Failures) > 0 {
		s.failing.Add(1)
	}
	return outcome, nil
}

// partial reports whether the flags pick some of a fleet.
func (s *snapshotRun) partial() bool {
	return s.fleet.target != "" || s.fleet.shard.Count > 1 || s.tree.id != "" && !s.pinned["id"]
}

func (s *snapshotRun) store() error {
	progress := s.newProgress(len(s.minions.Members))
	summary, err := snapshot.Update{
		Settings: s.settings, Fleet: s.minions, Partial: s.partial(),
		Render: func(member fleet.Member) (*fleet.Outcome, error) {
			defer progress.step()
			return s.render(member)
		},
		Approve: func() error {
			if s.anything.Load() == 0 && len(s.settings.SLS) == 0 && !s.partial() {
				return errors.New("there is nothing to store: no top file gives these minions any states or pillar, so name an SLS or check the roots")
			}
			return nil
		},
	}.Apply(s.ctx, s.dir)
	progress.finish()
	if err != nil {
		return usageError{err}
	}
	if n := s.failing.Load(); n > 0 {
		s.warn(fmt.Sprintf("the tree fails for %d of these minions, and %s now records that as expected", n, filepath.Join(s.dir, "failures")))
	}
	return s.print(fmt.Sprintf("Updated %s. Minions: %d stored, %d kept, %d removed. Files: %d written, %d removed.\n",
		source.Printable(s.dir), summary.Stored, summary.Kept, summary.Dropped, summary.Written, summary.Removed))
}

func (s *snapshotRun) compareWith(stored *snapshot.Snapshot) (*diff.Report, error) {
	if err := stored.Demand(s.settings.SLS); err != nil {
		return nil, err
	}
	if stored.Dialect != s.settings.Dialect {
		s.warn("the snapshot was made in the dialect " + stored.Dialect + ", and this run is in " + s.settings.Dialect)
	}
	if gone := stored.Strangers(s.minions); len(gone) > 0 && !s.partial() {
		s.warn(fmt.Sprintf("the fleet lacks %d of the snapshot's minions, such as '%s'; --update removes them", len(gone), gone[0]))
	}
	report, err := s.compare(s.minions, &s.fleet, "snapshot of "+stored.Dialect, s.current.Name, func(m fleet.Member) (before, after *fleet.Outcome, err error) {
		if !stored.Has(m.Name) {
			return &fleet.Outcome{}, &fleet.Outcome{}, nil
		}
		current, err := s.render(m)
		if err != nil {
			return nil, nil, err
		}
		return stored.Pair(m.Name, current)
	})
	if err != nil {
		return nil, err
	}
	if missing := slices.DeleteFunc(slices.Clone(report.Covered), stored.Has); len(missing) > 0 {
		// No pattern accepts it, since nothing about these minions was compared.
		report.Findings = slices.Insert(report.Findings, 0, diff.Finding{
			Kind: diff.Breaks, Fingerprint: "not-in-snapshot", Minions: missing,
			Change: diff.Change{Summary: "the snapshot has no results for these minions; only --update clears this"},
		})
	}
	if n := s.failing.Load(); n > 0 && len(report.Findings) == 0 {
		s.warn(fmt.Sprintf("the tree still fails for %d of these minions: see %s", n, filepath.Join(s.dir, "failures")))
	}
	return report, nil
}
