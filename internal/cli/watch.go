package cli

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/watch"
)

// watch runs the whole command line afresh after each save, until it is interrupted.
// Each of those runs comes back here with the watcher, to say what it reads before it reads it.
func (a *app) watch(flags *pflag.FlagSet, run action) (err error) {
	if slices.Contains(flags.Args(), "-") {
		return usagef("--watch cannot read stdin again; name a file")
	}
	if a.watcher != nil {
		if err := a.watcher.Add(a.scope(flags)); err != nil {
			return err
		}
		return run(a, flags.Args())
	}
	watcher, err := watch.New()
	if err != nil {
		return usagef("--watch: %w", err)
	}
	for err == nil {
		again := &app{Streams: a.Streams, ctx: a.ctx, words: a.words, watcher: watcher}
		verdict := "ok"
		if code := again.exit(again.dispatchSafely()); code == exitBrokenPipe {
			return errors.Join(syscall.EPIPE, watcher.Close())
		} else if code != exitOK {
			verdict = "failed"
		}
		a.notify("--- " + verdict + " at " + time.Now().Format(time.TimeOnly) + "; watching for changes, Ctrl-C to stop\n")
		err = watcher.Wait(a.ctx)
	}
	return errors.Join(err, watcher.Close())
}

// scope is all that a run may read, and what it writes.
func (a *app) scope(flags *pflag.FlagSet) watch.Scope {
	t := &a.tree
	scope := watch.Scope{Files: slices.Concat(flags.Args(), t.pillars, t.masterConfigs, t.minionConfigs, slices.Collect(maps.Values(a.project.StandIns)), t.fileRoots, t.pillarRoots,
		[]string{"salt", "pillar", filepath.Join(a.project.Dir, project.FileName)})}
	for _, path := range []string{t.grains, t.mocks, t.pillarDefaults, t.grainDefaults, t.minions, t.minionPillars, t.configDir} {
		if isFolder(path) {
			scope.Folders = append(scope.Folders, path, filepath.Join(path, "minion.d"))
		} else if path != "" {
			scope.Files = append(scope.Files, path)
		}
	}
	if dest, _ := flags.GetString("dest"); dest != "" {
		scope.Outputs = []string{dest}
	}
	if states, pillar := a.trees(); states != nil {
		addTree(&scope, states)
		addTree(&scope, pillar)
		for _, mapped := range states.Host {
			addTree(&scope, mapped)
		}
	}
	return scope
}

// addTree widens a scope to every folder in a tree's roots.
func addTree(scope *watch.Scope, tree *fileroots.Tree) {
	for _, root := range tree.AllRoots() {
		scope.Files = append(scope.Files, root.Path)
		for _, name := range append([]string{"."}, tree.Dirs(root.Env, "")...) {
			if folder := filepath.Join(root.Path, name); isFolder(folder) {
				scope.Folders = append(scope.Folders, folder)
			}
		}
	}
}
