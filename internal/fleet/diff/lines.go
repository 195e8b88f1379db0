package diff

import (
	"github.com/saltrender/saltrender/internal/support/linediff"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/source"
)

// version is one side of a text.
type version struct {
	exists  bool
	content string
	lines   []string
	starts  []int        // of each line in mapped, and its end
	mapped  *source.Text // nil if unknown
}

func versionOf(file *fleet.File) version {
	if file == nil {
		return version{}
	}
	most := strings.Count(file.Contents, "\n") + 1
	v := version{exists: true, content: file.Contents, starts: make([]int, 1, most+1)}
	v.lines = slices.AppendSeq(make([]string, 0, most), strings.Lines(file.Contents))
	if file.Text != nil {
		// The mapped text may be neither encoded nor masked, but it has the same lines.
		for line := range strings.Lines(file.Text.String) {
			v.starts = append(v.starts, v.starts[len(v.starts)-1]+len(line))
		}
		v.mapped = file.Text
	}
	return v
}

func (v version) line(index int) stretch {
	if v.mapped == nil || index+1 >= len(v.starts) {
		return stretch{}
	}
	return stretch{v.mapped, v.starts[index], v.starts[index+1]}
}

// textDiff is the runs of lines in which two texts differ.
type textDiff struct {
	before, after version
	edits         []lcs.Diff
}

func newTextDiff(old, now *fleet.File) *textDiff {
	t := &textDiff{before: versionOf(old), after: versionOf(now)}
	t.edits = linediff.Edits(t.before.lines, t.after.lines)
	return t
}

// textCause is why some of a text's edits differ.
type textCause struct {
	Blame
	kind        Kind
	printed     bool // a {{ }} wrote the difference
	first, last int  // the edits
}

// looseLine is a line that one of the edits removes or adds.
type looseLine struct{ index, edit int }

// causesIn sorts a text's edits into lines that moved, lines that changed, and lines that only one side has.
func (c *comparison) causesIn(t *textDiff) (causes []textCause) {
	if isBinary(t.before.content) || isBinary(t.after.content) {
		return []textCause{{Blame: Blame{Pos: t.after.line(0).pos()}, kind: Changes, last: len(t.edits) - 1}}
	}
	movedBefore, movedAfter := map[int]bool{}, map[int]bool{}
	for _, run := range shuffles(t.matchLines()) {
		cause := c.shuffledLines(t, run)
		for _, m := range slices.Concat(run, t.blanksMoved(cause)) {
			movedBefore[m.before], movedAfter[m.after] = true, true
		}
		causes = append(causes, cause)
	}
	var removed, added []looseLine
	for i, edit := range t.edits {
		removed, added = appendLoose(removed, edit.Start, edit.End, i, movedBefore), appendLoose(added, edit.ReplStart, edit.ReplEnd, i, movedAfter)
	}
	causes = append(causes, c.changedLines(t, removed, added)...)
	if differOnlyInSpace(t.before.content, t.after.content) {
		for i := range causes {
			causes[i].kind = Whitespace
		}
	}
	return causes
}

func appendLoose(lines []looseLine, start, end, edit int, moved map[int]bool) []looseLine {
	for index := start; index < end; index++ {
		if !moved[index] {
			lines = append(lines, looseLine{index, edit})
		}
	}
	return lines
}

// textGroup is the edits that have one cause.
type textGroup struct {
	Blame
	kind  Kind
	edits []lcs.Diff
}

// group gathers the edits by their cause, as adjust has it. Edits to the text of one template count
// as one cause, and so do all the kinds of change that one place makes.
func (t *textDiff) group(causes []textCause, adjust func(textCause) textCause) (groups []textGroup) {
	index := map[Blame]int{}
	var chosen [][]int
	for _, cause := range causes {
		cause = adjust(cause)
		key := cause.Blame
		if !cause.printed && cause.Rule == nil {
			key.Pos.Offset = -1
		}
		at, known := index[key]
		if !known {
			at, index[key] = len(groups), len(groups)
			groups, chosen = append(groups, textGroup{Blame: cause.Blame, kind: cause.kind}), append(chosen, nil)
		}
		if slices.Index(Kinds, cause.kind) < slices.Index(Kinds, groups[at].kind) {
			groups[at].kind, groups[at].Blame = cause.kind, cause.Blame
		}
		for edit := cause.first; edit <= cause.last; edit++ {
			chosen[at] = append(chosen[at], edit)
		}
	}
	for at, edits := range chosen {
		slices.Sort(edits)
		for _, edit := range slices.Compact(edits) {
			groups[at].edits = append(groups[at].edits, t.edits[edit])
		}
	}
	return groups
}
