package diff

import (
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// matchLines pairs the lines that are on both sides, in their order after: those between the edits,
// and those that one edit removes and another adds. Moving the last item of a list also moves its comma.
func (t *textDiff) matchLines() []match {
	matches := t.matchEdited(t.edits, func(line string) string { return strings.TrimRight(line, ", \r\n") })
	var next match
	for _, edit := range append(slices.Clip(t.edits), lcs.Diff{ReplStart: len(t.after.lines)}) {
		for ; next.after < edit.ReplStart; next = (match{next.before + 1, next.after + 1}) {
			matches = append(matches, next)
		}
		next = match{edit.End, edit.ReplEnd}
	}
	slices.SortFunc(matches, func(a, b match) int { return a.after - b.after })
	return matches
}

// matchEdited pairs the removed and added lines that have the same content, unless that is empty.
func (t *textDiff) matchEdited(edits []lcs.Diff, content func(line string) string) (matches []match) {
	removed := map[string][]int{}
	for _, edit := range edits {
		for index := edit.Start; index < edit.End; index++ {
			line := content(t.before.lines[index])
			removed[line] = append(removed[line], index)
		}
	}
	for _, edit := range edits {
		for index := edit.ReplStart; index < edit.ReplEnd; index++ {
			if line := content(t.after.lines[index]); line != "" && len(removed[line]) > 0 {
				matches, removed[line] = append(matches, match{removed[line][0], index}), removed[line][1:]
			}
		}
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
	first, last := match{earlier[0].before, run[0].after}, match{earlier[len(run)-1].before, run[len(run)-1].after}
	// Its edits are those that neither end before the run's first lines nor start after its last.
	cause.first = sort.Search(len(t.edits), func(i int) bool { return t.edits[i].End > first.before || t.edits[i].ReplEnd > first.after })
	cause.last = sort.Search(len(t.edits), func(i int) bool { return t.edits[i].Start > last.before && t.edits[i].ReplStart > last.after }) - 1
	return cause
}

// blanksMoved matches the blank lines in the edits of a shuffle, which moved with the lines around them.
func (t *textDiff) blanksMoved(shuffle textCause) []match {
	return t.matchEdited(t.edits[shuffle.first:shuffle.last+1], func(line string) string {
		if strings.TrimSpace(line) != "" {
			return ""
		}
		return line
	})
}
