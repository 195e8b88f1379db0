package session

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Twin tells which runs of a renderer would be the same in another, which has the same options but for Locate.
type Twin struct {
	own, other *Renderer
	// strayed says that something differs which no one run accounts for, such as the configuration or the mine.
	strayed atomic.Bool
}

// Pair must come while no run is in progress.
func (r *Renderer) Pair(other *Renderer) *Twin {
	t := &Twin{own: r, other: other}
	t.pair(r, other)
	return t
}

func (t *Twin) pair(own, other *Renderer) {
	if ownText, ok := own.configuration(); !ok || !other.isConfigured(ownText) {
		t.strayed.Store(true)
		return
	}
	own.twin = t
	// What earlier runs left, such as those that matched a target, was made without asking the twin.
	own.releases.Clear()
	own.mines.Clear()
	others := other.trees()
	for i, tree := range own.trees() {
		tree.Pair(others[i], &t.strayed)
	}
	own.external.Pair(other.external, &t.strayed)
	// Custom modules shape the catalogue, which is consulted after a run too. Reading them now tells strayed of any change.
	for _, env := range own.files.Envs() {
		for _, name := range own.files.Files(env, "_") {
			_, _ = own.files.Read(env, name)
		}
	}
}

// pairRelease pairs the renderer that the dialect Current has opened for a minion.
func (t *Twin) pairRelease(own *Renderer, minion Minion) {
	if other, err := t.other.forMinion(minion); err != nil {
		t.strayed.Store(true)
	} else {
		t.pair(own, other)
	}
}

// trees lists those that the configuration opens.
func (r *Renderer) trees() []*fileroots.Tree {
	trees := []*fileroots.Tree{r.files, r.pillarFiles}
	for _, folder := range slices.Sorted(maps.Keys(r.files.Host)) {
		trees = append(trees, r.files.Host[folder])
	}
	return trees
}

// configuration is text that two renderers share only if they are configured alike.
func (r *Renderer) configuration() (_ []string, ok bool) {
	text, parts := []string{r.dialect.Name, string(r.Topology())}, []*value.Dict{r.opts, cmp.Or(r.grains, &value.Dict{})}
	if r.master != nil {
		text, parts = append(text, r.master.dialect.Name), append(parts, r.master.opts)
	}
	for _, tree := range r.trees() {
		for _, root := range tree.AllRoots() {
			text = append(text, root.Env, root.Path)
		}
		text = append(text, "")
	}
	rt := r.newRuntime(context.Background())
	for _, part := range parts {
		repr, err := rt.Repr(part)
		if err != nil {
			return nil, false
		}
		text = append(text, repr)
	}
	return text, true
}

func (r *Renderer) isConfigured(as []string) bool {
	text, ok := r.configuration()
	return ok && slices.Equal(text, as)
}

// Shares reports whether a run that has ended would have been the same in the other renderer. A nil Twin shares none.
func (t *Twin) Shares(run *account.Account) bool {
	// A worker keeps what it has read, so with Python an account does not tell all.
	return t != nil && t.own.options.Python == nil && !run.MetChange() && !t.strayed.Load()
}

// Unchanged reports whether every run would be the same, whatever it reads.
func (t *Twin) Unchanged() bool {
	if t == nil || t.strayed.Load() || slices.ContainsFunc(t.own.trees(), func(tree *fileroots.Tree) bool { return !tree.Unchanged() }) {
		return false
	}
	// The folders of external pillar are not known until they are read.
	return !value.Truthy(t.own.opts.Get("ext_pillar")) && (t.own.master == nil || !value.Truthy(t.own.master.opts.Get("ext_pillar")))
}
