// Package coverage sums the accounts of a fleet's runs. It tells which parts of a tree no minion rendered,
// and so which edits no comparison can have seen.
package coverage

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Tally is what the minions of a fleet made of one side's files. It belongs to one goroutine.
type Tally struct {
	side    fleet.Side
	session *session.Session  // it renders nothing, and lends its roots and its Jinja options
	uses    map[string]*use   // by a file's real path
	names   map[string]bool   // of those files, below their roots
	real    map[string]string // by a file's Path
	keys    *pillarKey        // nil unless they are counted
}

// use is what became of one file.
type use struct {
	whole     int          // counts the renders that took it as it stands
	reached   passes       // by the renders that gave a result
	attempted passes       // by the others
	targets   map[int]bool // of a top file: whether the target at each offset matched any minion
	// A failure lost a result that the file went into. It is either a finding of its own, or one that these minions had before.
	reported bool
	failing  []string
}

// passes counts, for each probe of a template, the renders that passed it.
type passes map[*account.Parts][]int

func (p passes) add(parts *account.Parts, reached []bool) {
	counts := p[parts]
	if counts == nil {
		counts = make([]int, len(reached))
		p[parts] = counts
	}
	for probe, passed := range reached {
		if passed {
			counts[probe]++
		}
	}
}

// NewTally starts a count for a side.
func NewTally(ctx context.Context, side fleet.Side) (*Tally, error) {
	s, err := side.NewSession(ctx, session.Minion{})
	return &Tally{side: side, session: s, uses: map[string]*use{}, names: map[string]bool{}, real: map[string]string{}}, err
}

// Clone is a tally that goes on from where this one is, without counting keys.
func (t *Tally) Clone() *Tally {
	clone := &Tally{side: t.side, session: t.session, uses: map[string]*use{}, names: maps.Clone(t.names), real: t.real}
	for path, u := range t.uses {
		clone.uses[path] = &use{u.whole, u.reached.clone(), u.attempted.clone(), maps.Clone(u.targets), u.reported, slices.Clone(u.failing)}
	}
	return clone
}

func (p passes) clone() passes {
	clone := passes{}
	for parts, counts := range p {
		clone[parts] = slices.Clone(counts)
	}
	return clone
}

// Add counts a minion's run. Those of its failures that are reported are findings already. A nil Tally counts nothing.
func (t *Tally) Add(minion string, o *fleet.Outcome, reported func(*fleet.Failure) bool) {
	if t == nil {
		return
	}
	if t.keys != nil {
		t.keys.addRun(o)
	}
	rendered := make(map[*source.File]bool, len(o.Account.Renders))
	for _, render := range o.Account.Renders {
		rendered[render.File] = true
		lost := o.FailuresOf(render)
		if len(lost) == 0 && render.Err == nil {
			t.addRender(render)
			continue
		}
		for parts, reached := range templatesOf(render) {
			t.useOf(parts.File).attempted.add(parts, reached)
		}
		isNew := len(lost) > 0 && reported != nil && !slices.ContainsFunc(lost, func(f *fleet.Failure) bool { return !reported(f) })
		for _, file := range render.Files {
			if u := t.useOf(file); isNew {
				u.reported = true
			} else if len(u.failing) == 0 || u.failing[len(u.failing)-1] != minion {
				u.failing = append(u.failing, minion)
			}
		}
	}
	for _, file := range o.Account.Between.Files {
		if !rendered[file] {
			t.useOf(file).whole++
		}
	}
	for _, target := range o.Account.Targets {
		if target.Pos.Known() {
			targets := t.useOf(target.Pos.File).targets
			targets[target.Pos.Offset] = targets[target.Pos.Offset] || target.Matched
		}
	}
}

// templatesOf yields those that are files. Text from outside the roots may differ for each minion, unless it is a pillar overlay.
func templatesOf(render *account.Render) iter.Seq2[*account.Parts, []bool] {
	return func(yield func(*account.Parts, []bool) bool) {
		for parts, reached := range render.Reached {
			if file := parts.File; (file.Name != "" || file.Path != "" && file.Path == render.File.Path) && !yield(parts, reached) {
				return
			}
		}
	}
}

func (t *Tally) addRender(render *account.Render) {
	templates := make([]string, 0, 16)
	for parts, reached := range templatesOf(render) {
		templates = append(templates, parts.File.Path)
		t.useOf(parts.File).reached.add(parts, reached)
	}
	for _, file := range render.Files {
		if !slices.Contains(templates, file.Path) {
			t.useOf(file).whole++
		}
	}
}

// useOf is the same for every link and root that leads to a file.
func (t *Tally) useOf(file *source.File) *use {
	path := t.realPath(file)
	u := t.uses[path]
	if u == nil {
		u = &use{reached: passes{}, attempted: passes{}, targets: map[int]bool{}}
		t.uses[path], t.names[file.Name] = u, true
	}
	return u
}

func (t *Tally) realPath(file *source.File) string {
	if t.real[file.Path] == "" {
		t.real[file.Path] = fileroots.RealPath(file.Path)
	}
	return t.real[file.Path]
}

// rendered reports whether any of the file went into a result.
func (u *use) rendered() bool { return u.whole > 0 || len(u.reached) > 0 }

func (u *use) read() bool { return u.rendered() || u.reported || len(u.failing) > 0 }

// counts is, for each byte of the file, how many renders reached it.
func (u *use) counts(file *source.File, all ...passes) []int {
	total := slices.Repeat([]int{u.whole}, len(file.Text))
	for _, passes := range all {
		for parts, counts := range passes {
			for offset, stretch := range innermost(parts) {
				if stretch != nil && offset < len(total) {
					total[offset] += counts[stretch.Probe]
				}
			}
		}
	}
	return total
}

// unmatched reports whether a piece of a top file is in a stanza whose target selected no minion.
func (u *use) unmatched(p piece) bool {
	first, end, latest := p.offset+len(p.text)-len(strings.TrimSpace(p.text)), p.offset+len(p.text), -1
	for start, matched := range u.targets {
		if start <= first {
			latest = max(latest, start)
		} else if start < end && !matched {
			return true
		}
	}
	return latest >= 0 && !u.targets[latest]
}

// innermost is the stretch that speaks for each byte of a template, or nil.
func innermost(parts *account.Parts) []*account.Stretch {
	stretches := make([]*account.Stretch, len(parts.File.Text))
	for i := range parts.Stretches {
		stretch := &parts.Stretches[i]
		for offset := stretch.Start; offset < stretch.End; offset++ {
			stretches[offset] = stretch
		}
	}
	return stretches
}
