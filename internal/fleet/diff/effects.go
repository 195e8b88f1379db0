package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/sorted"
)

// values is what a difference changes, and what it changes it to. Either may be nil.
type values struct {
	before, after value.Value
	hidden        bool
	above         string // the lines of a file below which others were only added, or only removed
}

// placeMark parts an effect from where in a file it lies, which may differ between minions.
const placeMark = "@"

func contentsOf(file *fleet.File) value.Value {
	if file == nil {
		return nil
	}
	return value.Str(file.Contents)
}

// valuesOf is the lines that some of a text's edits remove and add.
func (t *textDiff) valuesOf(edits []lcs.Diff, hidden bool) values {
	var removed, added, above strings.Builder
	for _, edit := range edits {
		removed.WriteString(strings.Join(t.before.lines[edit.Start:edit.End], ""))
		added.WriteString(strings.Join(t.after.lines[edit.ReplStart:edit.ReplEnd], ""))
		if edit.Start > 0 && (edit.Start == edit.End || edit.ReplStart == edit.ReplEnd) {
			above.WriteString(t.before.lines[edit.Start-1])
		}
	}
	return values{value.Str(removed.String()), value.Str(added.String()), hidden, above.String()}
}

func (v values) String() string {
	text := func(v value.Value) string {
		if text, isText := value.AsString(v); isText || v == nil {
			return text
		}
		return canonical(v)
	}
	return fmt.Sprintf("%T\n%s\n%T\n%s", v.before, text(v.before), v.after, text(v.after))
}

// effect is a digest of what a difference does to one minion, so that accepting it accepts nothing else.
// It is empty for what is the same whatever is edited, such as a failure on both sides.
func (c *Comparer) effect(d *Difference, before, after *fleet.Outcome, m *secrets.Masker) string {
	before, after = cmp.Or(before.Unmasked, before), cmp.Or(after.Unmasked, after)
	switch {
	case d.Kind == Breaks && d.failure != nil:
		return digestOf(c.inputsOf(after, d.failure))
	case d.Kind == Fixed:
		return digestOf(c.inputsOf(before, d.failure), c.inputsOf(after, nil))
	case d.values.before == nil && d.values.after == nil:
		return ""
	}
	text := fmt.Sprintln(d.State, d.File, d.Argument, d.Pillar, d.values)
	masked := m.Mask(text)
	if d.values.hidden {
		masked = secrets.Hidden
	}
	if masked == text && d.values.above != "" {
		return digestOf(text) + placeMark + m.Mask(d.values.above)
	}
	if masked == text {
		return digestOf(text)
	}
	// A secret could be guessed from a digest of itself, so all the files that it may come from stand for it.
	return digestOf(masked, c.inputsOf(before, nil), c.inputsOf(after, nil))
}

// inputsOf names the text of the files that a run read: those that a failure lost, or else all.
func (c *Comparer) inputsOf(o *fleet.Outcome, failure *fleet.Failure) string {
	if o.Account == nil {
		return ""
	}
	var files []*source.File
	if failure == nil {
		files = slices.Clone(o.Account.Between.Files)
	}
	isIt := func(other *fleet.Failure) bool { return keyOf(other) == keyOf(failure) }
	for _, render := range o.Account.Renders {
		if failure == nil || slices.ContainsFunc(o.FailuresOf(render), isIt) {
			files = append(files, render.Files...)
		}
	}
	var digests []string
	for _, file := range files {
		if file.Path != "" {
			digests = append(digests, c.fileDigests.Get(file, c.digestOfFile))
		}
	}
	return strings.Join(sorted.Union(digests, nil), " ")
}

// digestOfFile leaves out the secrets of a file that is not committed, since a fingerprint will be.
func (c *Comparer) digestOfFile(file *source.File) string {
	if masked := secrets.MaskFile(file); masked != file.Text && !c.committed.Holds(file.Path) {
		return digestOf(masked)
	}
	return digestOf(file.Text)
}

func digestOf(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}
