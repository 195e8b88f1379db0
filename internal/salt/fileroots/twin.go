package fileroots

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// twin is another revision of a tree, which is asked each question that the tree is asked.
type twin struct {
	*Tree
	agrees  memo.Map[question, bool]
	strayed *atomic.Bool
}

// question is all that an answer of a tree depends on.
type question struct {
	kind questionKind
	location
}

type questionKind uint8

const (
	askFile questionKind = iota
	askListing
	askEntry
)

// Pair has the tree tell a run's account when another revision would have given a different answer.
// A reader without an account may be working for any run, so it sets strayed. Call Pair while no run is in progress.
func (t *Tree) Pair(other *Tree, strayed *atomic.Bool) {
	t.twin = &twin{Tree: other, strayed: strayed}
}

// askTwin follows every answer that the tree gives.
func (t *Tree) askTwin(kind questionKind, at location) {
	switch {
	case t.twin == nil || t.twin.agrees.Get(question{kind, at}, t.twinAgrees):
	case t.account == nil:
		t.twin.strayed.Store(true)
	default:
		t.account.MeetChange()
	}
}

func (t *Tree) twinAgrees(q question) bool {
	other := t.twin.Tree
	switch q.kind {
	case askFile:
		a, b := t.files.Get(q.location, t.find), other.files.Get(q.location, other.find)
		if a.err != nil || b.err != nil {
			return fmt.Sprint(a.err) == fmt.Sprint(b.err)
		}
		return a.file.Path == b.file.Path && a.file.Text == b.file.Text
	case askListing:
		a, b := t.listings.Get(q.location, t.gather), other.listings.Get(q.location, other.gather)
		return slices.Equal(a.files, b.files) && slices.Equal(a.dirs, b.dirs) && maps.Equal(a.links, b.links) && t.Err() == nil && other.Err() == nil
	default:
		return t.stats.Get(q.location, t.stat) == other.stats.Get(q.location, other.stat)
	}
}

// Unchanged reports whether a paired tree and its twin agree in everything.
func (t *Tree) Unchanged() bool {
	for _, env := range t.envs {
		all := location{env, ""}
		// Which folders serve any environment is not known until one is asked for.
		if env == anyEnv || !t.twinAgrees(question{askListing, all}) {
			return false
		}
		for _, name := range t.listings.Get(all, t.gather).files {
			if at := (location{env, name}); !t.twinAgrees(question{askFile, at}) || !t.twinAgrees(question{askEntry, at}) {
				return false
			}
		}
	}
	return true
}
