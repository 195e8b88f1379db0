package diff

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// fileIndex is a side's files by path, and the states and paths whose files failed.
type fileIndex struct {
	byPath map[string]*fleet.File
	failed map[string]bool
	writes map[int]bool // the states that write a file
}

func indexFiles(o *fleet.Outcome) fileIndex {
	index := fileIndex{make(map[string]*fleet.File, len(o.Files)), map[string]bool{}, map[int]bool{}}
	for i := range o.Files {
		index.byPath[o.Files[i].Path] = &o.Files[i]
		index.writes[o.Files[i].State] = !o.Files[i].IsSource()
	}
	for _, failure := range o.Failures {
		if failure.Stage == fleet.FileStage {
			index.failed[failure.State], index.failed[failure.File] = true, true
		}
	}
	return index
}

func (c *comparison) files(p *pairing) {
	earlier, later := indexFiles(c.before), indexFiles(c.after)
	for i := range c.after.Files {
		now := &c.after.Files[i]
		old, state := earlier.byPath[now.Path], &c.after.States[now.State]
		switch {
		case old != nil && old.Contents != now.Contents:
			c.changedFile(p, old, now)
		case now.IsSource() && !readsAlike(state, c.before, p.earlier[now.State], earlier):
		case old == nil && !earlier.failed[now.Path] && !earlier.failed[state.ID] && !p.lostBefore(state.SLS):
			c.loneFile(state, nil, now)
		}
	}
	for i := range c.before.Files {
		old := &c.before.Files[i]
		state := &c.before.States[old.State]
		if old.IsSource() && !readsAlike(state, c.after, p.later[old.State], later) {
			continue
		}
		if later.byPath[old.Path] == nil && !later.failed[old.Path] && !later.failed[state.ID] && !p.lostAfter(state.SLS) {
			c.loneFile(state, old, nil)
		}
	}
}

// readsAlike reports whether the other side has a state that would read the same sources. If not,
// the state's own difference explains a source that only one side has.
func readsAlike(state *fleet.State, other *fleet.Outcome, index int, files fileIndex) bool {
	return index >= 0 && !files.writes[index] && value.Alike(state.Arguments, other.States[index].Arguments)
}

// loneFile reports a file that only one side writes.
func (c *comparison) loneFile(state *fleet.State, old, now *fleet.File) {
	subject := subjectOf(state)
	subject.File = cmp.Or(old, now).Path
	changed := values{before: contentsOf(old), after: contentsOf(now), hidden: state.Hidden()}
	c.add(Difference{Kind: Changes, Subject: subject, Blame: c.blamePresence(state.Pos), values: changed, describe: func(m *secrets.Masker) Change {
		if state.Hidden() && m != nil {
			return describeHidden("file "+subject.File, Changes, old != nil, now != nil)
		}
		whole := newTextDiff(old, now)
		return whole.describe("file "+subject.File, Changes, whole.edits, m)
	}})
}

func (c *comparison) changedFile(p *pairing, old, now *fleet.File) {
	state := &c.after.States[now.State]
	subject := subjectOf(state)
	subject.File = now.Path
	hidden := state.Hidden() || c.before.States[old.State].Hidden()
	text := newTextDiff(old, now)
	inherited, inherits := p.contentBlame[now.State]
	written, isInline := inlineContents(state)
	if isInline && !inherits {
		inherited, inherits = c.blameContents(written, old, now), true
	}
	groups := text.group(c.causesIn(text), func(cause textCause) textCause {
		if inherits && (isInline || cause.Rule == nil && (cause.printed || c.acrossReleases)) {
			cause.Blame = inherited
		}
		cause.Pos = cmp.Or(cause.Pos, state.Pos)
		if hidden {
			cause.Pos = state.Pos
		}
		return cause
	})
	for _, group := range groups {
		if !hidden && !isInline && group.Blame != inherited {
			group.edited = c.editsOfText(text, group.edits)
		}
		c.add(Difference{Kind: group.kind, Subject: subject, Blame: group.Blame, values: text.valuesOf(group.edits, hidden), describe: func(m *secrets.Masker) Change {
			if hidden && m != nil {
				return describeHidden("file "+now.Path, group.kind, true, true)
			}
			return text.describe("file "+now.Path, group.kind, group.edits, m)
		}})
	}
}

// inlineContents is the argument that gives a file's text or data, if it has no source.
func inlineContents(state *fleet.State) (node, bool) {
	for _, name := range []string{"contents", "contents_pillar", "contents_grains", "dataset", "dataset_pillar"} {
		if !value.IsNone(state.Arguments.Get(name)) {
			return argumentOf(state, value.Str(name)), true
		}
	}
	return node{}, false
}

// blameContents is for an argument that is the same on both sides, yet makes a different file.
func (c *comparison) blameContents(argument node, old, now *fleet.File) Blame {
	blame := c.blameReading(argument.span(), rules.FileContents)
	byState := c.cause(check.Change{State: &c.after.States[now.State]})
	blame.Rule = cmp.Or(byState, c.cause(check.Change{Before: old.Contents, After: now.Contents}), blame.Rule)
	return blame
}
