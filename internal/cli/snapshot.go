package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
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
		s := &snapshotFlags{}
		flags.BoolVar(&s.update, "update", false, "store the results instead of comparing them")
		flags.StringVar(&s.dir, "snapshot-dir", "", "keep the snapshot in `DIR` (default: "+defaultSnapshotDir+", beside any "+project.FileName+")")
		s.fleet.define(flags)
		s.report.define(flags)
		s.coverage.define(flags)
		return s.run
	},
}

type snapshotFlags struct {
	update   bool
	dir      string
	fleet    fleetFlags
	report   reportFlags
	coverage coverageFlag
}

func (s *snapshotFlags) run(a *app, args []string) error {
	if s.update && *s.report.format != "text" {
		return usagef("--update compares nothing, so it has no report for --out %s", *s.report.format)
	}
	if s.dir == "" {
		var err error
		if s.dir, err = a.project.Path(defaultSnapshotDir); err != nil {
			return usageError{err}
		}
	}
	key := os.Getenv(snapshot.KeyVariable)
	if key != "" && len(key) < snapshot.ShortestKey {
		return usagef("%s could be guessed: give it at least %d random characters", snapshot.KeyVariable, snapshot.ShortestKey)
	}
	side, err := a.wholeWorkTree(release{})
	if err != nil {
		return usageError{err}
	}
	if side.Renderer.IsCurrent() {
		return errOneRelease
	}
	side.SLS = a.slsNames(args)
	minions, err := a.fleet(&s.fleet, side)
	if err != nil {
		return err
	}
	options := a.comparing(&s.fleet)
	options.After, err = coverage.NewTally(a.ctx, side)
	if err := cmp.Or(err, fleet.RequireTop(a.ctx, side)); err != nil {
		return usageError{err}
	}
	run := &snapshot.Run{
		Dir: s.dir, Side: side, Fleet: minions, Partial: options.Partial || s.fleet.shard.Count > 1,
		Options: options, Key: key, Inputs: a.tree.inputs(), Mocks: a.tree.mocks,
	}
	if s.coverage.path != "" {
		options.After.CountKeys()
	}
	if s.update {
		err = a.storeSnapshot(run)
	} else {
		err = a.compareSnapshot(run, &s.report)
	}
	if err != nil && !errors.Is(err, errReported) {
		return err
	}
	if err := s.coverage.finish(a, options.After); err != nil {
		return usageError{err}
	}
	return err
}

// inputs are the files and folders, beside the roots, that the flags have a run read.
func (t *treeFlags) inputs() []string {
	paths := append([]string{t.minions, t.minionPillars, t.grains, t.mocks, t.pillarDefaults, t.grainDefaults}, t.pillars...)
	if t.configDir != "" {
		for _, name := range []string{"minion", "minion.d", "master", "master.d", "grains"} {
			paths = append(paths, filepath.Join(t.configDir, name))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// follow shows a run's progress, and its warnings once it has ended.
func (a *app) follow(run *snapshot.Run) (ended func()) {
	progress := a.newProgress(len(run.Fleet.Members))
	run.Options.Done = progress.step
	return func() {
		progress.finish()
		for _, warning := range run.Warnings {
			a.warn(warning)
		}
	}
}

func (a *app) storeSnapshot(run *snapshot.Run) error {
	ended := a.follow(run)
	summary, err := run.Store(a.ctx)
	ended()
	if err != nil {
		return usageError{err}
	}
	return a.print(fmt.Sprintf("Updated %s. Minions: %d stored, %d kept, %d removed. Files: %d written, %d removed.\n",
		source.Printable(run.Dir), summary.Stored, summary.Kept, summary.Dropped, summary.Written, summary.Removed))
}

func (a *app) compareSnapshot(run *snapshot.Run, flags *reportFlags) error {
	ended := a.follow(run)
	findings, err := run.Compare(a.ctx)
	ended()
	if errors.Is(err, snapshot.ErrMissing) {
		return source.Errorf(source.Pos{}, "%w in %s", err, run.Dir).WithHint("make one with --update, and commit it")
	} else if err != nil {
		return usageError{err}
	}
	err = a.writeReport(flags, findings)
	if errors.Is(err, errReported) && *flags.format == "text" {
		a.notify("If these changes are intended, store them with --update.\n")
	}
	return err
}
