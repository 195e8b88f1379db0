// Package trial renders a tree with edits that exist only in memory, and observes it.
package trial

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/lint/static"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Bench is a tree as repaired so far, on two sides, which may be the same.
type Bench struct {
	From, To *Side
	diff.Comparer

	ctx        context.Context
	repaired   map[FileID]*Draft
	identities memo.Map[string, FileID] // by a file's Path
}

// FileID is a file's real path, which is the same through every link and root that leads to it.
type FileID string

// Draft is a file that has been repaired in memory.
type Draft struct {
	ID                  FileID
	Path, Before, After string
}

// Side is the tree in one release.
type Side struct {
	fleet.Side
	Checker        *static.Checker
	States, Pillar *fileroots.Tree

	bench     *Bench
	versions  memo.Map[version, *source.File]
	templates memo.Map[*source.File, static.Template]
}

// NewBench takes the Jinja options from one member.
func NewBench(ctx context.Context, from, to fleet.Side, member fleet.Member) (*Bench, error) {
	b := &Bench{ctx: ctx, repaired: map[FileID]*Draft{}}
	var fromErr, toErr error
	b.To, toErr = b.open(to, member)
	b.From = b.To
	if from.Name != to.Name {
		b.From, fromErr = b.open(from, member)
	}
	return b, cmp.Or(fromErr, toErr)
}

func (b *Bench) open(side fleet.Side, member fleet.Member) (*Side, error) {
	minion, err := member.Minion()
	if err != nil {
		return nil, err
	}
	session, err := side.NewSession(b.ctx, minion)
	if err != nil {
		return nil, err
	}
	s := &Side{Side: side, bench: b}
	session.Substitute(s.current)
	s.States, s.Pillar = session.Minion().Files, session.PillarInputs().Files
	s.Checker, err = static.NewChecker(session)
	return s, err
}

// Context cancels the bench's runs.
func (b *Bench) Context() context.Context { return b.ctx }

// Identify is the FileID of a file of either side.
func (b *Bench) Identify(file *source.File) FileID {
	return b.identities.Get(file.Path, func(path string) FileID { return FileID(fileroots.RealPath(path)) })
}

// Keep makes text the current text of a file. Nothing may be running.
func (b *Bench) Keep(file *source.File, text string) {
	id := b.Identify(file)
	if b.repaired[id] == nil {
		b.repaired[id] = &Draft{ID: id, Path: file.Path, Before: file.Text}
	}
	b.repaired[id].After = text
}

// Drafts is the files that have been repaired, in order of path.
func (b *Bench) Drafts() []*Draft {
	return slices.SortedFunc(maps.Values(b.repaired), func(x, y *Draft) int { return cmp.Compare(x.Path, y.Path) })
}

// Trees is the side's file roots and pillar roots.
func (s *Side) Trees() []*fileroots.Tree { return []*fileroots.Tree{s.States, s.Pillar} }

// current is a file as repaired so far.
func (s *Side) current(file *source.File) *source.File {
	if len(s.bench.repaired) == 0 {
		return file
	}
	if draft := s.bench.repaired[s.bench.Identify(file)]; draft != nil {
		return s.withText(file, draft.After)
	}
	return file
}

type version struct{ path, name, text string }

// withText gives the same File for the same text, so that each is compiled once.
func (s *Side) withText(file *source.File, text string) *source.File {
	return s.versions.Get(version{file.Path, file.Name, text}, func(v version) *source.File {
		return &source.File{Path: v.path, Name: v.name, Text: v.text}
	})
}

// Template is what a file's text shows in this release.
func (s *Side) Template(file *source.File) static.Template {
	return s.templates.Get(file, s.Checker.Check)
}
