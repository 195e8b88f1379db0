// Package linediff finds the runs in which two lists of lines differ.
package linediff

import "github.com/aymanbagabas/go-udiff/lcs"

// Edits lists them in order. None holds a line that both sides have.
func Edits(before, after []string) []lcs.Diff {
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
