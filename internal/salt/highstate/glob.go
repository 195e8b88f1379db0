package highstate

import (
	"iter"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// globIndex finds numbered things by a glob on their labels, reading only the labels that
// begin as the glob does.
type globIndex struct {
	labels []label
	sorted bool
}

type label struct {
	text   string
	number int
}

func (g *globIndex) add(text string, number int) {
	g.labels, g.sorted = append(g.labels, label{text, number}), false
}

// from is the labels, in order, from the first that does not sort before text.
func (g *globIndex) from(text string) []label {
	if !g.sorted {
		slices.SortFunc(g.labels, func(a, b label) int { return strings.Compare(a.text, b.text) })
		g.sorted = true
	}
	start, _ := slices.BinarySearchFunc(g.labels, text, func(l label, text string) int { return strings.Compare(l.text, text) })
	return g.labels[start:]
}

// withPrefix yields the labels that begin with prefix.
func (g *globIndex) withPrefix(prefix string) iter.Seq[label] {
	return func(yield func(label) bool) {
		for _, l := range g.from(prefix) {
			if !strings.HasPrefix(l.text, prefix) || !yield(l) {
				return
			}
		}
	}
}

// exactly lists the numbers that have this label.
func (g *globIndex) exactly(text string) []int {
	var numbers []int
	for _, l := range g.from(text) {
		if l.text != text {
			break
		}
		numbers = append(numbers, l.number)
	}
	return ascending(numbers)
}

// matching lists the numbers that have a label which the glob matches.
func (g *globIndex) matching(glob string) []int {
	literal := strings.IndexAny(glob, fileroots.GlobCharacters)
	if literal < 0 {
		return g.exactly(glob)
	}
	var numbers []int
	for l := range g.withPrefix(glob[:literal]) {
		if pyre.Fnmatch(l.text, glob) {
			numbers = append(numbers, l.number)
		}
	}
	return ascending(numbers)
}

func (g *globIndex) texts(yield func(string) bool) {
	for _, l := range g.labels {
		if !yield(l.text) {
			return
		}
	}
}

// ascending sorts the numbers and drops repeats.
func ascending(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
