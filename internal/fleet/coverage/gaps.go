package coverage

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/linediff"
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

// version is one side's file. It has no File where that side lacks it.
type version struct {
	listed
	use    *use
	pieces []piece
	stray  bool // no minion reads it, and Git ignores it
}

func (t *Tally) versionOf(file listed) version {
	if file.File == nil {
		return version{use: &use{}}
	}
	return version{listed: file, use: t.useOf(file.File), pieces: t.piecesOf(file.File)}
}

// isIdleModule reports whether the file is Python for Salt's loader, none of which ran.
func (v version) isIdleModule() bool {
	return isModule(v.name) && len(v.use.reached) == 0 && len(v.use.attempted) == 0
}

// unseen reports whether no result could show an edit to a piece.
func (v version) unseen(p piece) bool {
	return !p.inert && (v.isIdleModule() || len(v.use.failing) > 0 || !p.rendered() && !v.use.reported)
}

// pieceName is a digest of a piece's text, and of how many earlier pieces have the same. A secret could be guessed
// from a digest of its line, so masked knows nothing of it, and in exact the whole file stands for it.
type pieceName struct{ masked, exact string }

func (v version) names() []pieceName {
	if v.File == nil {
		return nil
	}
	if !isText(v.File) {
		return []pieceName{{v.pieces[0].text, v.pieces[0].text}}
	}
	names, repeats := make([]pieceName, len(v.pieces)), map[string]string{}
	masked, whole := &source.File{Text: secrets.MaskFile(v.File)}, digest(textsOf(v.pieces)...)
	for i, p := range v.pieces {
		text, line := p.text, v.At(p.offset).Line()
		shown := masked.Line(min(line, masked.LineCount()))
		isSecret := shown != v.Line(line)
		if isSecret {
			text = shown
		}
		name := digest(text, repeats[text])
		names[i], repeats[text] = pieceName{name, name}, name
		if isSecret {
			names[i].exact = digest(name, whole)
		}
	}
	return names
}

func textsOf(pieces []piece) []string {
	texts := make([]string, len(pieces))
	for i, p := range pieces {
		texts[i] = p.text
	}
	return texts
}

func appendGap(gaps []Gap, before, after version) []Gap {
	gap := newGap(cmp.Or(after.listed, before.listed))
	oldNames, newNames := before.names(), after.names()
	for _, edit := range linediff.Edits(textsOf(before.pieces), textsOf(after.pieces)) {
		added := after.pieces[edit.ReplStart:edit.ReplEnd]
		if isRewrapped(before.pieces[edit.Start:edit.End], added) {
			continue
		}
		for i, p := range added {
			if after.unseen(p) {
				gap.add(after, p, Edit{Digest: newNames[edit.ReplStart+i].exact})
			}
		}
		for i := edit.Start; i < edit.End; i++ {
			if p := before.pieces[i]; before.unseen(p) && (len(before.use.failing) > 0 || !cameAlive(before, after, edit)) {
				gap.add(before, p, Edit{Removed: true, Digest: oldNames[i].exact})
			}
		}
	}
	if after.File == nil && before.File != nil && len(before.pieces) == 0 && !before.use.read() && mattersEmpty(before.name) {
		gap.add(before, piece{}, Edit{Removed: true})
	}
	if len(gap.Edits) == 0 {
		return gaps
	}
	return append(gaps, gap)
}

// mattersEmpty reports whether a file with nothing in it could be missed, as one is that a state includes or copies.
func mattersEmpty(name string) bool {
	return path.Ext(name) != ".py" && !strings.HasSuffix(name, "keep")
}

// isRewrapped reports whether an edit only breaks the lines of a tag at other places.
func isRewrapped(removed, added []piece) bool {
	isInert := func(p piece) bool { return p.inert }
	removed, added = slices.DeleteFunc(slices.Clone(removed), isInert), slices.DeleteFunc(slices.Clone(added), isInert)
	isOutput := func(p piece) bool { return p.stretch == nil || p.stretch.Kind == account.Text }
	return !slices.ContainsFunc(slices.Concat(removed, added), isOutput) && strings.Join(textsOf(removed), "") == strings.Join(textsOf(added), "")
}

// cameAlive reports whether an edit lies in a file or a branch that only the later side renders.
// What it removed then never applied to any minion.
func cameAlive(before, after version, edit lcs.Diff) bool {
	revived := func(old, now int) bool {
		return old >= 0 && old < len(before.pieces) && !before.pieces[old].rendered() && after.pieces[now].rendered()
	}
	isRendered := func(p piece) bool { return p.rendered() }
	added := after.pieces[edit.ReplStart:edit.ReplEnd]
	replaced := len(added) > 0 && !slices.ContainsFunc(added, after.unseen) && !slices.ContainsFunc(before.pieces[edit.Start:edit.End], isRendered)
	return (!isModule(before.name) || len(after.use.reached) > 0) && (replaced || !before.use.rendered() && after.use.rendered() ||
		revived(edit.Start-1, edit.ReplStart-1) || revived(edit.End, edit.ReplEnd))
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
		reason, g.Minions = Failing, union(g.Minions, side.use.failing)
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

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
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
			gap.Reason, gap.Minions = firstReason(gap.Reason, cmp.Or(other.Reason, gap.Reason)), union(gap.Minions, other.Minions)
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
