package catalogue

import (
	_ "embed"
	"iter"
	"sort"
	"strings"
)

// A table has sorted rows of a name, the first and last line of releases in which the row holds, and words:
//
//	file.comment 3006-3008 name regex char? backup? ignore_missing?
//
// It is searched as text, so nothing is read until it is asked for. conformance/tools/catalogue writes them all.
type table string

var (
	//go:embed tables/states.txt
	stateTable table
	//go:embed tables/modules.txt
	moduleTable table
	//go:embed tables/runners.txt
	runnerTable table
	//go:embed tables/wheel.txt
	wheelTable table
	// kwargsTable has the keys that a state function reads from **kwargs, and under * those of the state system.
	//
	//go:embed tables/kwargs.txt
	kwargsTable table
	// moduleKwargsTable has the same for execution functions.
	//
	//go:embed tables/module_kwargs.txt
	moduleKwargsTable table
)

type row struct {
	name        string
	first, last string // lines of releases, which sort as text
	words       string
}

func (r row) holdsIn(line string) bool { return r.first <= line && line <= r.last }

// named yields the rows of one name.
func (t table) named(name string) iter.Seq[row] { return t.withPrefix(name + " ") }

func (t table) withPrefix(prefix string) iter.Seq[row] {
	text := string(t)
	start := sort.Search(len(text), func(i int) bool { return text[strings.LastIndexByte(text[:i], '\n')+1:] >= prefix })
	return func(yield func(row) bool) {
		for line := range strings.Lines(text[start:]) {
			if !strings.HasPrefix(line, prefix) || !yield(parseRow(line)) {
				return
			}
		}
	}
}

func parseRow(line string) (r row) {
	r.name, line, _ = strings.Cut(strings.TrimSpace(line), " ")
	line, r.words, _ = strings.Cut(line, " ")
	r.first, r.last, _ = strings.Cut(line, "-")
	return r
}

// during keeps the rows that hold in a line of releases.
func during(line string, rows iter.Seq[row]) (kept []row) {
	for r := range rows {
		if r.holdsIn(line) {
			kept = append(kept, r)
		}
	}
	return kept
}

// around finds the nearest lines of releases, before and after one, in which any of the rows holds.
func around(line string, rows iter.Seq[row]) (before, after string) {
	for r := range rows {
		if r.last < line {
			before = max(before, r.last)
		}
		if r.first > line && (after == "" || r.first < after) {
			after = r.first
		}
	}
	return before, after
}
