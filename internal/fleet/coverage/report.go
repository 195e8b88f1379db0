package coverage

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// Report is how often a fleet reached each line and branch of a tree, and which of its pillar it read.
type Report struct {
	files map[string]*fileCounts // by path
	keys  *pillarKey
}

type fileCounts struct {
	lines    map[int]int
	branches map[branch]int
}

// branch is one way out of the file's nth if.
type branch struct{ line, choice, way int }

// NewReport makes an empty one, for Read to add to.
func NewReport() *Report { return &Report{files: map[string]*fileCounts{}, keys: &pillarKey{}} }

func (r *Report) file(path string) *fileCounts {
	if r.files[path] == nil {
		r.files[path] = &fileCounts{map[int]int{}, map[branch]int{}}
	}
	return r.files[path]
}

// Report covers the SLS files, the pillar files and the templates. The tally must have been told to CountKeys.
func (t *Tally) Report() *Report {
	r := NewReport()
	r.keys = t.keys
	for _, file := range t.files() {
		if !t.concerns(file) || !isText(file.File) {
			continue
		}
		u, parts := t.useOf(file.File), t.partsOf(file.File)
		hasJinja := slices.ContainsFunc(parts.Stretches, func(s account.Stretch) bool { return s.Kind != account.Text })
		if isTemplate(file.name) || len(u.reached)+len(u.attempted) > 0 || hasJinja && u.whole == 0 {
			r.addFile(file.File, parts, u)
		}
	}
	return r
}

func (r *Report) addFile(file *source.File, parts *account.Parts, u *use) {
	counts := u.counts(file, u.reached, u.attempted)
	for _, p := range cut(file, parts) {
		if p.stretch.Kind != account.Divider {
			lines, line := r.file(filepath.ToSlash(file.Path)).lines, file.At(p.offset).Line()
			lines[line] = max(lines[line], counts[p.offset])
		}
	}
	taken := map[int][]int{}
	for _, passes := range []passes{u.reached, u.attempted} {
		for ran, counts := range passes {
			for _, choice := range ran.Choices {
				if taken[choice.Offset] == nil {
					taken[choice.Offset] = make([]int, len(choice.Ways))
				}
				for way := range min(len(choice.Ways), len(taken[choice.Offset])) {
					taken[choice.Offset][way] += counts[choice.Ways[way]]
				}
			}
		}
	}
	for i, choice := range parts.Choices {
		counts := make([]int, len(choice.Ways))
		copy(counts, taken[choice.Offset])
		for way := range choice.Ways {
			r.file(filepath.ToSlash(file.Path)).branches[branch{file.At(choice.Offset).Line(), i, way}] = counts[way]
		}
	}
}

// ratio is how many of some lines or branches were reached.
type ratio struct{ reached, all int }

func ratioOf[K comparable](counts map[K]int) ratio {
	r := ratio{all: len(counts)}
	for _, count := range counts {
		r.reached += min(count, 1)
	}
	return r
}

func (r *ratio) add(other ratio) { r.reached, r.all = r.reached+other.reached, r.all+other.all }

// describe rounds down, so that only all is 100%.
func (r ratio) describe(things string) string {
	if r.all == 0 {
		return "no " + things
	}
	return fmt.Sprintf("%d of %d %s (%d%%)", r.reached, r.all, things, 100*r.reached/r.all)
}

// Summary is a few lines for a terminal.
func (r *Report) Summary() string {
	const filesShown, keysShown = 5, 20
	var lines, branches ratio
	var unreached []string
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		own := ratioOf(r.files[path].lines)
		lines.add(own)
		branches.add(ratioOf(r.files[path].branches))
		if own.reached == 0 {
			unreached = append(unreached, path)
		}
	}
	summary := fmt.Sprintf("Coverage of %s: %s, %s.\n", phrase.Count(len(r.files), "file"), lines.describe("lines"), branches.describe("branches"))
	if len(unreached) > 0 {
		summary += "Never rendered: " + phrase.Some(unreached, filesShown, strings.Clone) + ".\n"
	}
	if r.keys.read {
		summary += "A template takes the whole pillar, so every key counts as read.\n"
	} else if unread := r.keys.unread(""); len(unread) > 0 {
		summary += "Pillar keys that nothing reads: " + phrase.Some(unread, keysShown, strings.Clone) + ".\n"
	}
	return summary
}
