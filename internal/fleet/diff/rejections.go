package diff

import (
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// rejections reports what compiles and renders, but would go wrong in a real run of the later side alone.
// A snapshot does not hold enough to tell.
func (c *comparison) rejections() {
	if c.before.Catalogue == nil || c.after.Catalogue == nil {
		return
	}
	c.lostSources()
	found := rejectedIn(c.after, c.before)
	if len(found) == 0 {
		return
	}
	known := map[rejectionKey]bool{}
	for _, f := range rejectedIn(c.before, c.after) {
		known[keyOfRejection(&f)] = true
	}
	for _, f := range found {
		if key := keyOfRejection(&f); !known[key] && !c.failsAlready(f.State) && (f.State == nil || !unfinished(c.before, c.after)(f.State.SLS)) {
			known[key] = true
			if f.Rule != rules.UnreadableFile || !c.breakChanges(f) {
				c.addRejection(f)
			}
		}
	}
}

// lostSources reports the scripts, archives and the like that a state names, and that only the later side lacks.
func (c *comparison) lostSources() {
	for i := range c.after.Unserved {
		now := &c.after.Unserved[i]
		isSame := func(old fleet.Failure) bool { return old.State == now.State }
		if !slices.ContainsFunc(c.before.Unserved, isSame) && !slices.ContainsFunc(c.after.Failures, isSame) && reaches(c.before, c.after, now) {
			c.add(Difference{Kind: Breaks, Subject: Subject{SLS: now.SLS, State: now.State}, Blame: Blame{Pos: now.Err.Pos}, describe: func(m *secrets.Masker) Change {
				return Change{Summary: "state " + now.State + " lacks its source", After: messageOf(now, m), Error: source.Report(now.Err, m.Mask)}
			}})
		}
	}
}

func rejectedIn(side, other *fleet.Outcome) []check.Finding {
	run := check.Run{Outcome: side, Other: other}
	run.Apply(rules.Breaking())
	return run.Findings
}

// rejectionKey is the same for one mistake on both sides, wherever its line has moved.
type rejectionKey struct {
	rule                      *check.Rule
	id, module, name, subject string
}

func keyOfRejection(f *check.Finding) rejectionKey {
	if f.State == nil {
		return rejectionKey{rule: f.Rule, name: f.Pos.File.Name, subject: f.Subject}
	}
	return rejectionKey{f.Rule, f.State.ID, f.State.Module, f.State.Name, f.Subject}
}

// failsAlready reports whether a state's file fails, which is a difference of its own.
func (c *comparison) failsAlready(state *fleet.State) bool {
	return state != nil && slices.ContainsFunc(c.after.Failures, func(f fleet.Failure) bool { return f.Stage == fleet.FileStage && f.State == state.ID })
}

// breakChanges makes breaks of the changes to a file that no longer parses, since they have the cause and the diff.
// Those on the line of the fault are enough. It reports whether there were any.
func (c *comparison) breakChanges(f check.Finding) bool {
	var all, onLine []*Difference
	for i := range c.found {
		if d := &c.found[i]; d.failure == nil && d.State == f.State.ID && (d.File == f.Subject || d.Argument == "contents") {
			all = append(all, d)
			if d.Pos.File == f.Pos.File && d.Pos.Line() == f.Pos.Line() {
				onLine = append(onLine, d)
			}
		}
	}
	if onLine != nil {
		all = onLine
	}
	for _, d := range all {
		describe, isFile := d.describe, d.File != ""
		d.Kind, d.describe = Breaks, func(m *secrets.Masker) Change {
			change := describe(m)
			if isFile {
				change.Summary = m.Mask("file " + f.Message)
			}
			return change
		}
	}
	return all != nil
}

func (c *comparison) addRejection(f check.Finding) {
	var subject Subject
	if f.State != nil {
		subject = subjectOf(f.State)
	}
	c.add(Difference{Kind: Breaks, Subject: subject, Blame: Blame{Pos: f.Pos, Rule: f.Rule}, detail: f.Subject, describe: func(m *secrets.Masker) Change {
		return Change{Summary: m.Mask(f.Message), After: textJSON(m.Mask(f.Text())), Error: m.Mask(f.Advice)}
	}})
}
