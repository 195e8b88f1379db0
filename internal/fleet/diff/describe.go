package diff

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	contextLines = 3
	editsShown   = 1000
)

func summary(what string, kind Kind, before, after bool) string {
	switch {
	case !before:
		return what + " is added"
	case !after:
		return what + " is removed"
	case kind == Reordered:
		return what + " is reordered"
	case kind == Whitespace:
		return what + " changes in whitespace only"
	}
	return what + " changes"
}

func describeHidden(what string, kind Kind, before, after bool) Change {
	change := Change{Summary: summary(what, kind, before, after) + " " + secrets.Hidden}
	if before {
		change.Before = textJSON(secrets.Hidden)
	}
	if after {
		change.After = textJSON(secrets.Hidden)
	}
	return change
}

// describeData shows two values, either of which may be nil. A pillar's path helps to mask them.
func describeData(what string, kind Kind, before, after value.Value, m *secrets.Masker, path string) Change {
	change := Change{Summary: summary(what, kind, before != nil, after != nil)}
	before, after = plain(before), plain(after)
	maskedBefore, maskedAfter := m.MaskValue(before, path), m.MaskChange(before, after, path)
	var old, now *fleet.File
	if before != nil {
		change.Before, old = dataJSON(maskedBefore, false), &fleet.File{Contents: dataYAML(maskedBefore)}
	}
	if after != nil {
		change.After, now = dataJSON(maskedAfter, false), &fleet.File{Contents: dataYAML(maskedAfter)}
	}
	text := newTextDiff(old, now)
	_, _, change.Diff = text.hunks(text.edits[:min(len(text.edits), editsShown)], nil)
	return change
}

func isBinary(text string) bool { return strings.Contains(text, "\x00") || !utf8.ValidString(text) }

// describe shows some of a text's edits, with the lines around them.
func (t *textDiff) describe(what string, kind Kind, edits []lcs.Diff, m *secrets.Masker) Change {
	change := Change{Summary: summary(what, kind, t.before.exists, t.after.exists)}
	if len(edits) > editsShown {
		change.Summary += fmt.Sprintf(" in %d places, of which the first %d are shown", len(edits), editsShown)
		edits = edits[:editsShown]
	}
	before, after := fmt.Sprintf("[%d bytes, not text]", len(t.before.content)), fmt.Sprintf("[%d bytes, not text]", len(t.after.content))
	if !isBinary(t.before.content) && !isBinary(t.after.content) {
		before, after, change.Diff = t.hunks(edits, m)
	}
	if t.before.exists {
		change.Before = textJSON(before)
	}
	if t.after.exists {
		change.After = textJSON(after)
	}
	return change
}

// hunks finds the edits in the real text and shows them in the masked, so that a changed secret still shows.
func (t *textDiff) hunks(edits []lcs.Diff, m *secrets.Masker) (before, after, unified string) {
	masked := m.Mask(t.before.content)
	old, now := t.before.masked(masked), t.after.masked(m.Mask(t.after.content))
	starts := make([]int, len(old)+1)
	for i, line := range old {
		starts[i+1] = starts[i] + len(line)
	}
	var replacements []udiff.Edit
	for _, edit := range edits {
		added := slices.Clone(now[edit.ReplStart:edit.ReplEnd])
		for i := range min(len(added), edit.End-edit.Start) {
			if added[i] == old[edit.Start+i] && t.after.lines[edit.ReplStart+i] != t.before.lines[edit.Start+i] {
				added[i] = secrets.MarkChanged(added[i])
			}
		}
		replacements = append(replacements, udiff.Edit{Start: starts[edit.Start], End: starts[edit.End], New: strings.Join(added, "")})
	}
	diff, err := udiff.ToUnifiedDiff("", "", masked, replacements, contextLines)
	if err != nil {
		return "", "", err.Error()
	}
	var earlier, later strings.Builder
	for _, hunk := range diff.Hunks {
		for _, line := range hunk.Lines {
			if line.Kind != udiff.Insert {
				earlier.WriteString(line.Content)
			}
			if line.Kind != udiff.Delete {
				later.WriteString(line.Content)
			}
		}
	}
	return earlier.String(), later.String(), strings.TrimPrefix(diff.String(), "--- \n+++ \n")
}

// masked is the lines of the version's masked content, of which there are as many as it has.
func (v version) masked(content string) []string {
	lines := strings.SplitAfterN(content, "\n", len(v.lines))
	return append(lines, make([]string, len(v.lines)-len(lines))...)
}
