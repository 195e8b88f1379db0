package check

import (
	"slices"
	"sort"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
)

// Edit puts Text in place of a span of a file.
type Edit struct {
	syntax.Span
	Text string
}

// Edits are those of one file, in order. No two overlap.
type Edits []Edit

// With adds an edit, unless it overlaps one that is there. It may reuse the slice, as append does.
func (all Edits) With(edit Edit) (_ Edits, added bool) {
	at := sort.Search(len(all), func(i int) bool { return all[i].End > edit.Start })
	if at < len(all) && all[at].Start < edit.End {
		return all, false
	}
	return slices.Insert(all, at, edit), true
}

// Apply is text after the edits.
func (all Edits) Apply(text string) string {
	var edited strings.Builder
	done := 0
	for _, edit := range all {
		edited.WriteString(text[done:edit.Start])
		edited.WriteString(edit.Text)
		done = edit.End
	}
	return edited.String() + text[done:]
}

// Origin is where an offset of the edited text was before. All of an edit's text comes from its start.
func (all Edits) Origin(offset int) int {
	for _, edit := range all {
		if offset < edit.Start {
			break
		}
		if offset < edit.Start+len(edit.Text) {
			return edit.Start
		}
		offset += edit.End - edit.Start - len(edit.Text)
	}
	return offset
}
