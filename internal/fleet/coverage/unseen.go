package coverage

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/linediff"
)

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
			name := newNames[edit.ReplStart+i].exact
			if edit.Start == edit.End && edit.Start > 0 {
				name = digest(name, oldNames[edit.Start-1].masked) // the same line means something else elsewhere
			}
			if after.unseen(p) {
				gap.add(after, p, Edit{Digest: name})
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
