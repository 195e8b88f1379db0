package coverage

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/sorted"
)

// Reason is why an edit could not show in any result.
type Reason string

// The reasons. Of those that hold for one file, the first speaks.
const (
	Failing   Reason = "failing-file"
	Module    Reason = "custom-module"
	Unmatched Reason = "unmatched-target"
	Skipped   Reason = "unrendered-line"
	Unused    Reason = "unused-file"
)

var reasons = []Reason{Failing, Module, Unmatched, Skipped, Unused}

// Certain reports whether it holds whatever other minions render.
func (r Reason) Certain() bool { return r == Failing || r == Module }

// Baseline is what a tree is compared with: the Tally of an earlier revision, or a Record.
type Baseline interface {
	// Gaps lists the edits since, that no result can show.
	Gaps(now *Tally) []Gap
}

// Gap is the edits to one file that no comparison saw. It holds none of the file's text, which may be secret.
type Gap struct {
	File    string   `json:"file"`
	Name    string   `json:"name"` // as a URL, which is the same from any folder
	SLS     string   `json:"sls,omitempty"`
	Reason  Reason   `json:"reason"`
	Edits   []Edit   `json:"edits"`
	Minions []string `json:"minions,omitempty"` // those for which it is Failing
	// Idle marks a file that a snapshot's minions read, and that none of these does.
	Idle bool `json:"idle,omitempty"`
}

// Settled is the gaps once every minion has had its say. A file that has fallen out of use is no edit, and the results show why it has.
func Settled(gaps []Gap) (settled []Gap) {
	for _, gap := range gaps {
		gap.Edits = slices.DeleteFunc(slices.Clone(gap.Edits), func(edit Edit) bool { return gap.Idle && !edit.Removed })
		if len(gap.Edits) > 0 {
			settled = append(settled, gap)
		}
	}
	return settled
}

// Edit is a piece of a line that one side lacks.
type Edit struct {
	Removed bool   `json:"removed,omitempty"`
	Line    int    `json:"line"` // on the side that has it, or 0 if that is a snapshot
	Digest  string `json:"digest"`
}

// Gaps implements Baseline.
func (t *Tally) Gaps(later *Tally) (gaps []Gap) {
	olds, nows := t.files(), later.files()
	for _, pair := range pairFiles(t.alsoAt(olds, nows), later.alsoAt(nows, olds)) {
		old, now := pair.old, pair.now
		if old.File != nil && now.File != nil && old.name == now.name && old.Text == now.Text || !t.concerns(old) && !later.concerns(now) {
			continue
		}
		before, after := t.versionOf(old), later.versionOf(now)
		if old.File != nil && now.File != nil && old.name != now.name && (!before.use.rendered() || !after.use.rendered()) {
			// Only a result can show that a file's new name makes no difference.
			gaps = appendGap(appendGap(gaps, before, version{use: &use{}}), version{use: &use{}}, after)
		} else {
			gaps = appendGap(gaps, before, after)
		}
	}
	return gaps
}

// concerns leaves out, of a run for named SLS files, what lies in other formulas.
func (t *Tally) concerns(file listed) bool {
	if file.File == nil {
		return false
	}
	return len(t.side.SLS) == 0 || isModule(file.name) || t.useOf(file.File).read() ||
		!file.inPillar && slices.ContainsFunc(t.side.SLS, func(sls string) bool { return inFormula(file.name, sls) })
}

func newGap(file listed) Gap {
	gap := Gap{File: file.Path, Name: file.String()}
	if isSLS(file.name) && !file.inPillar {
		gap.SLS = fileroots.SLSName(file.name)
	}
	return gap
}

func (g *Gap) add(side version, p piece, edit Edit) {
	reason := Unused
	switch {
	case len(side.use.failing) > 0:
		reason, g.Minions = Failing, sorted.Union(g.Minions, side.use.failing)
	case side.isIdleModule():
		reason = Module
	case p.unmatched:
		reason = Unmatched
	case side.use.rendered():
		reason = Skipped
	}
	if p.text != "" {
		edit.Line = side.At(p.offset).Line()
	}
	g.Reason, g.Edits = firstReason(cmp.Or(g.Reason, reason), reason), append(g.Edits, edit)
}

func firstReason(a, b Reason) Reason {
	return reasons[min(slices.Index(reasons, a), slices.Index(reasons, b))]
}

// MergeGaps is the gaps of two parts of a fleet together: what both left unrendered, and what fails for either.
func MergeGaps(some, others []Gap) (merged []Gap) {
	byName := map[string]Gap{}
	for _, gap := range others {
		byName[gap.Name] = gap
	}
	for _, gap := range some {
		other := byName[gap.Name]
		delete(byName, gap.Name)
		switch {
		case gap.Reason == Failing:
		case other.Reason == Failing:
			gap.Edits = other.Edits
		default:
			shared := map[Edit]bool{}
			for _, edit := range other.Edits {
				shared[edit] = true
			}
			gap.Edits = slices.DeleteFunc(slices.Clone(gap.Edits), func(edit Edit) bool { return !shared[edit] })
		}
		if len(gap.Edits) > 0 {
			gap.Reason, gap.Minions = firstReason(gap.Reason, cmp.Or(other.Reason, gap.Reason)), sorted.Union(gap.Minions, other.Minions)
			gap.Idle = gap.Idle && other.Idle
			merged = append(merged, gap)
		}
	}
	for _, gap := range others {
		if byName[gap.Name].Reason == Failing {
			merged = append(merged, gap)
		}
	}
	return merged
}

// filePair is a file on both sides. A side that lacks it has the zero value.
type filePair struct{ old, now listed }

// pairFiles matches files by their place, then by their SLS name, then by their text, so that a renamed file is still itself.
func pairFiles(olds, nows []listed) (pairs []filePair) {
	for _, keyOf := range []func(listed) location{
		func(file listed) location { return file.location },
		func(file listed) location { return location{file.inPillar, file.env, fileroots.SLSName(file.name)} },
		func(file listed) location { return location{inPillar: file.inPillar, name: file.Text} },
	} {
		waiting := map[location]listed{}
		for _, old := range olds {
			waiting[keyOf(old)] = old
		}
		paired := map[listed]bool{}
		for _, now := range nows {
			if old, found := waiting[keyOf(now)]; found && !paired[old] {
				pairs, paired[old], paired[now] = append(pairs, filePair{old, now}), true, true
			}
		}
		isPaired := func(file listed) bool { return paired[file] }
		olds, nows = slices.DeleteFunc(olds, isPaired), slices.DeleteFunc(nows, isPaired)
	}
	for _, old := range olds {
		pairs = append(pairs, filePair{old: old})
	}
	for _, now := range nows {
		pairs = append(pairs, filePair{now: now})
	}
	return pairs
}
