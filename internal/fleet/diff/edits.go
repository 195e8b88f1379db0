package diff

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/saltrender/saltrender/internal/source"
)

// editsOfText is editedLines for some of a text's edits.
func (c *comparison) editsOfText(t *textDiff, edits []lcs.Diff) string {
	var old, now []source.Pos
	for _, edit := range edits {
		for index := edit.Start; index < edit.End; index++ {
			old = append(old, t.before.line(index).pos())
		}
		for index := edit.ReplStart; index < edit.ReplEnd; index++ {
			now = append(now, t.after.line(index).pos())
		}
	}
	if len(old) <= 1 && len(now) <= 1 {
		return ""
	}
	return c.editedLines(old, now, t.before.templates(), t.after.templates())
}

// editsOfData is editedLines for a value that is written on several lines.
func (c *comparison) editsOfData(change dataChange) string {
	old, earlier := change.before.span().lines()
	now, later := change.after.span().lines()
	return c.editedLines(old, now, earlier, later)
}

// templates are files by their names.
type templates map[string]*source.File

// editedLines is a digest of those template lines, of each side, that the other side's template lacks.
// Several edits count as one cause, placed at the first, and accepting it must not accept a later edit
// below it. It is empty where the first line says all.
func (c *comparison) editedLines(old, now []source.Pos, earlier, later templates) string {
	removed, added := c.linesLacking(old, later), c.linesLacking(now, earlier)
	if len(removed) <= 1 && len(added) <= 1 {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", removed, added)))
}

func (c *comparison) linesLacking(places []source.Pos, others templates) (lines []string) {
	for _, pos := range places {
		if !pos.Known() || others[pos.File.Name] == nil {
			continue
		}
		if line := c.lineAt(pos); !c.lineSets.Get(others[pos.File.Name], lineSet)[line] {
			lines = append(lines, fmt.Sprint(line))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func lineSet(file *source.File) map[lineIdentity]bool {
	set := map[lineIdentity]bool{}
	for _, line := range identify(file) {
		set[line] = true
	}
	return set
}

func (v version) templates() templates {
	files := templates{}
	for i := 0; v.mapped != nil && i < len(v.mapped.Pieces); i++ {
		if file := v.mapped.Pieces[i].Site.File; file != nil {
			files[file.Name] = file
		}
	}
	return files
}

// lines is where each line of the stretch was written.
func (s stretch) lines() (places []source.Pos, files templates) {
	files = templates{}
	for line := range strings.Lines(s.String()) {
		if pos := s.pos(); pos.Known() {
			places, files[pos.File.Name] = append(places, pos), pos.File
		}
		s.start += len(line)
	}
	return places, files
}
