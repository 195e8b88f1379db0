package diff

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/source"
)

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
		if t.before.lines[old.index] == t.after.lines[now.index] && old.edit == now.edit {
			continue
		}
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
		partners[i] = best
		if best >= 0 {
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
	case c.acrossReleases && (cause.Rule == rules.DictOrder || rules.SameItems(before.String(), after.String()) || samePrintings(before, after)):
		cause.kind = Reordered
		if cause.Rule != rules.DictOrder {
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
		if strings.TrimSpace(side.lines[line.index]) == "" {
			cause.kind = Whitespace
		}
		follows := i > 0 && lines[i-1].index == line.index-1
		if follows && (cause.kind == Whitespace || causes[len(causes)-1].kind == Changes) {
			continue
		}
		written := side.line(line.index)
		if pos := c.indents(written, 0); cause.kind == Whitespace && pos.Known() {
			cause.Blame = Blame{Pos: pos, Rule: rules.IndentFilter}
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
