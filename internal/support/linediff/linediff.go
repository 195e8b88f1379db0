// Package linediff finds the runs in which two lists of lines differ.
package linediff

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Edits lists them in order. None holds a line that both sides have.
func Edits(before, after []string) []lcs.Diff {
	// This is the commonest edit, and the library's search starts with kilobytes of tables.
	if at, only := soleChange(before, after); only {
		return []lcs.Diff{{Start: at, End: at + 1, ReplStart: at, ReplEnd: at + 1}}
	}
	return refine(nil, before, after, lcs.Diff{End: len(before), ReplEnd: len(after)})
}

// refine searches each edit again, since the library gives up after some dozens and returns the rest as one.
func refine(edits []lcs.Diff, before, after []string, run lcs.Diff) []lcs.Diff {
	for _, edit := range lcs.DiffLines(before[run.Start:run.End], after[run.ReplStart:run.ReplEnd]) {
		edit = lcs.Diff{
			Start: run.Start + edit.Start, End: run.Start + edit.End,
			ReplStart: run.ReplStart + edit.ReplStart, ReplEnd: run.ReplStart + edit.ReplEnd,
		}
		if edit == run || edit.Start == edit.End || edit.ReplStart == edit.ReplEnd {
			edits = append(edits, edit)
		} else {
			edits = refine(edits, before, after, edit)
		}
	}
	return edits
}

// soleChange is the index of the one line in which two lists of the same length differ.
func soleChange(before, after []string) (at int, only bool) {
	for at < min(len(before), len(after)) && before[at] == after[at] {
		at++
	}
	return at, at < min(len(before), len(after)) && slices.Equal(before[at+1:], after[at+1:])
}
