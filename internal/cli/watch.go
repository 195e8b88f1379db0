package cli

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/project"
	"github.com/saltrender/saltrender/internal/render"
	"github.com/saltrender/saltrender/internal/watch"
	"github.com/saltrender/saltrender/renderer"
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
		if again.exit(again.dispatchSafely()) != exitOK {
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
	scope := watch.Scope{Files: slices.Concat(flags.Args(), t.pillars, t.fileRoots, t.pillarRoots,
		[]string{"salt", "pillar", filepath.Join(a.project.Dir, project.FileName)})}
	for _, path := range []string{t.grains, t.mocks, t.minions, t.minionPillars, t.configDir} {
		if isFolder(path) {
			scope.Folders = append(scope.Folders, path, filepath.Join(path, "minion.d"))
		} else if path != "" {
			scope.Files = append(scope.Files, path)
		}
	}
	if dest, _ := flags.GetString("dest"); dest != "" {
		scope.Outputs = []string{dest}
	}
	for _, tree := range a.trees() {
		for _, env := range tree.Envs() {
			for _, root := range tree.Roots(env) {
				scope.Files = append(scope.Files, root.Path)
				for _, name := range append([]string{"."}, tree.Dirs(env, "")...) {
					if folder := filepath.Join(root.Path, name); isFolder(folder) {
						scope.Folders = append(scope.Folders, folder)
					}
				}
			}
		}
	}
	return scope
}

// trees is the file roots and the pillar roots, or nothing if the flags do not open.
func (a *app) trees() []*fileroots.Tree {
	side, err := a.side(a.tree.dialect, inWorkTree)
	if err != nil {
		return nil
	}
	session, err := side.NewSession(a.ctx, renderer.Minion{})
	if err != nil {
		return nil
	}
	run := (*render.Session)(session)
	return []*fileroots.Tree{run.Minion().Files, run.PillarInputs().Files}
}
