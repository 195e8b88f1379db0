package diff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/hazard"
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
	v := version{exists: true, content: file.Contents, lines: slices.Collect(strings.Lines(file.Contents)), starts: []int{0}}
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
	t.edits = lcs.DiffLines(t.before.lines, t.after.lines)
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
		for _, m := range run {
			movedBefore[m.before], movedAfter[m.after] = true, true
		}
		causes = append(causes, c.shuffledLines(t, run))
	}
	var removed, added []looseLine
	for i, edit := range t.edits {
		removed, added = appendLoose(removed, edit.Start, edit.End, i, movedBefore), appendLoose(added, edit.ReplStart, edit.ReplEnd, i, movedAfter)
	}
	if len(causes) > 0 && t.before.blankLines(removed) == t.after.blankLines(added) {
		// They moved with the lines around them.
		removed, added = slices.DeleteFunc(removed, t.before.isBlank), slices.DeleteFunc(added, t.after.isBlank)
	}
	causes = append(causes, c.changedLines(t, removed, added)...)
	if differOnlyInSpace(t.before.content, t.after.content) {
		for i := range causes {
			causes[i].kind = Whitespace
		}
	}
	return causes
}

func (v version) isBlank(line looseLine) bool { return strings.TrimSpace(v.lines[line.index]) == "" }

func (v version) blankLines(lines []looseLine) (count int) {
	for _, line := range lines {
		if v.isBlank(line) {
			count++
		}
	}
	return count
}

func appendLoose(lines []looseLine, start, end, edit int, moved map[int]bool) []looseLine {
	for index := start; index < end; index++ {
		if !moved[index] {
			lines = append(lines, looseLine{index, edit})
		}
	}
	return lines
}

// matchLines pairs the lines that are on both sides: those between the edits, and those that one
// edit removes and another adds. Moving the last item of a list also moves its comma.
func (t *textDiff) matchLines() (matches []match) {
	content := func(line string) string { return strings.TrimRight(line, ", \r\n") }
	removed := map[string][]int{}
	for _, edit := range t.edits {
		for index := edit.Start; index < edit.End; index++ {
			if line := content(t.before.lines[index]); line != "" {
				removed[line] = append(removed[line], index)
			}
		}
	}
	var next match
	for _, edit := range append(slices.Clip(t.edits), lcs.Diff{ReplStart: len(t.after.lines), ReplEnd: len(t.after.lines)}) {
		for ; next.after < edit.ReplStart; next = (match{next.before + 1, next.after + 1}) {
			matches = append(matches, next)
		}
		for index := edit.ReplStart; index < edit.ReplEnd; index++ {
			if line := content(t.after.lines[index]); len(removed[line]) > 0 {
				matches, removed[line] = append(matches, match{removed[line][0], index}), removed[line][1:]
			}
		}
		next = match{edit.End, edit.ReplEnd}
	}
	return matches
}

func (c *comparison) shuffledLines(t *textDiff, run []match) textCause {
	earlier := inOrderBefore(run)
	line := t.after.line(c.moved(run).after)
	if c.acrossReleases {
		line.start += min(parting(t.before.lines[earlier[0].before], line.String()), max(len(line.String())-1, 0))
	}
	cause := textCause{Blame: c.blameOrder(line.pos()), kind: Reordered}
	cause.first, _ = slices.BinarySearchFunc(t.edits, match{earlier[0].before, run[0].after}, func(edit lcs.Diff, m match) int {
		return max(edit.End-m.before, edit.ReplEnd-m.after)*2 - 1
	})
	cause.last, _ = slices.BinarySearchFunc(t.edits, match{earlier[len(run)-1].before, run[len(run)-1].after}, func(edit lcs.Diff, m match) int {
		return min(edit.Start-m.before, edit.ReplStart-m.after)*2 - 1
	})
	cause.last--
	return cause
}

// changedLines pairs each added line with a removed one. Of a run of lines with no partner, the first stands for all.
func (c *comparison) changedLines(t *textDiff, removed, added []looseLine) (causes []textCause) {
	partners := t.pairLines(removed, added)
	paired := make([]bool, len(removed))
	var lone []looseLine
	for i, now := range added {
		if partners[i] < 0 {
			lone = append(lone, now)
			continue
		}
		old := removed[partners[i]]
		paired[partners[i]] = true
		cause := c.changedLine(t, old.index, now.index)
		cause.first, cause.last = min(old.edit, now.edit), max(old.edit, now.edit)
		causes = append(causes, cause)
	}
	causes = append(causes, c.loneLines(t.after, lone)...)
	lone = nil
	for i, old := range removed {
		if !paired[i] {
			lone = append(lone, old)
		}
	}
	return append(causes, c.loneLines(t.before, lone)...)
}

// pairLines gives, for each added line, the nearby removed line that begins most like it, or -1.
func (t *textDiff) pairLines(removed, added []looseLine) []int {
	const window = 32
	partners, taken, oldest := make([]int, len(added)), make([]bool, len(removed)), 0
	for i, now := range added {
		for oldest < len(removed) && (taken[oldest] || removed[oldest].edit < now.edit-window) {
			oldest++
		}
		best, longest := -1, -1
		line := t.after.lines[now.index]
		for j := oldest; j < min(oldest+window, len(removed)); j++ {
			shared := parting(t.before.lines[removed[j].index], line)
			if !taken[j] && shared > longest && (removed[j].edit == now.edit || strings.TrimSpace(line[:shared]) != "" && shared > len(line)/4) {
				best, longest = j, shared
			}
		}
		if partners[i] = best; best >= 0 {
			taken[best] = true
		}
	}
	return partners
}

func (c *comparison) changedLine(t *textDiff, old, now int) textCause {
	before, after := t.before.line(old), t.after.line(now)
	if before.text == nil {
		before = stretch{&source.Text{String: t.before.lines[old]}, 0, len(t.before.lines[old])}
	}
	cause := textCause{Blame: c.blameText(before, after), kind: Changes}
	at := parting(before.String(), after.String())
	_, cause.printed = after.printingAt(at)
	switch {
	case differOnlyInSpace(t.before.lines[old], t.after.lines[now]):
		cause.kind = Whitespace
	case c.acrossReleases && (cause.Rule == hazard.DictOrder || hazard.SameItems(before.String(), after.String()) || samePrintings(before, after)):
		if cause.kind = Reordered; cause.Rule != hazard.DictOrder {
			after.start += at
			cause.Blame = c.blameOrder(after.pos())
		}
	}
	return cause
}

// samePrintings reports whether a loop on one line printed the same things on both sides.
func samePrintings(before, after stretch) bool {
	texts := func(s stretch) (all []string) {
		for _, p := range s.printings() {
			all = append(all, p.text)
		}
		return all
	}
	old, now := texts(before), texts(after)
	return len(before.String()) == len(after.String()) && !slices.Equal(old, now) &&
		slices.Equal(slices.Sorted(slices.Values(old)), slices.Sorted(slices.Values(now)))
}

func (c *comparison) loneLines(side version, lines []looseLine) (causes []textCause) {
	for i, line := range lines {
		cause := textCause{kind: Changes, first: line.edit, last: line.edit}
		if side.isBlank(line) {
			cause.kind = Whitespace
		}
		follows := i > 0 && lines[i-1].index == line.index-1
		if follows && (cause.kind == Whitespace || causes[len(causes)-1].kind == Changes) {
			continue
		}
		written := side.line(line.index)
		if pos := c.indents(written, 0); cause.kind == Whitespace && pos.Known() {
			cause.Blame = Blame{Pos: pos, Rule: hazard.IndentFilter}
		} else if p, printed := written.printingAt(0); printed && strings.Contains(p.text, "\n") {
			cause.Blame, cause.printed = c.blamePrinting(p.pos, "", p.text), true
		} else {
			cause.Blame, cause.printed = c.blamePresence(written.pos()), len(written.printings()) > 0
		}
		if follows {
			causes = causes[:len(causes)-1]
		}
		causes = append(causes, cause)
	}
	return causes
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
		if !cause.printed && cause.Rule.Name == "" {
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
