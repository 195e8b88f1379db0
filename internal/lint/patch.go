package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

const contextLines = 3

// Patch is the repairs as a unified diff. A file's hunks lose their context where that holds a
// secret. If the changed lines hold one, they are masked, and so the patch does not apply.
func (r *Result) Patch() (patch string, applies bool, err error) {
	var all strings.Builder
	applies = true
	for _, draft := range r.bench.Drafts() {
		var hunks, masked string
		file := &source.File{Path: draft.Path, Text: draft.Before}
		for context := contextLines; context >= 0 && err == nil && (hunks == "" || masked != hunks); context-- {
			hunks, masked, err = r.hunks(file, draft.After, context)
		}
		name := patchName(draft)
		all.WriteString("--- a/" + name + "\n+++ b/" + name + "\n" + masked)
		applies = applies && masked == hunks
	}
	return all.String(), applies, err
}

func (r *Result) hunks(file *source.File, after string, context int) (plain, masked string, err error) {
	edits := udiff.Lines(file.Text, after)
	unified, err := udiff.ToUnifiedDiff("", "", file.Text, edits, context)
	body := func() string {
		_, text, _ := strings.Cut(unified.String(), "\n@@")
		return "@@" + text
	}
	plain = body()
	for _, edit := range edits {
		offset := edit.Start
		for replaced := range strings.Lines(file.Text[edit.Start:edit.End]) {
			r.masker.LearnLine(file.At(offset))
			offset += len(replaced)
		}
	}
	// Each line is masked within its file, since a line from the middle of a key does not look like one.
	covers := strings.SplitAfter(r.masker.Mask(file.Text), "\n")
	for _, hunk := range unified.Hunks {
		number := hunk.FromLine
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			switch {
			case line.Kind == udiff.Insert && r.hides(file, max(number-1, 1)), line.Kind != udiff.Insert && r.hides(file, number):
				line.Content = secrets.Hidden + "\n"
			case line.Kind == udiff.Insert:
				line.Content = r.masker.Mask(line.Content)
			default:
				line.Content = covers[number-1]
			}
			if line.Kind != udiff.Insert {
				number++
			}
		}
	}
	return plain, body(), err
}

// patchName is the path of the file itself, not of a link to it, from the current folder.
func patchName(draft *trial.Draft) string {
	name, err := filepath.Rel(fileroots.RealPath("."), string(draft.ID))
	if err != nil || slices.Contains(strings.Split(filepath.ToSlash(name), "/"), "..") {
		name = draft.Path
	}
	if strings.Contains(name, " ") {
		name += "\t" // or patch would end it at the space
	}
	return strings.TrimPrefix(filepath.ToSlash(name), "/")
}
