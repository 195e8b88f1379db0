package worker

import (
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// outlineOf has a stretch for each line of a Python file, whose probe is its number. Probe 0 is of no line.
func outlineOf(file *source.File) *account.Outline {
	outline, start := &account.Outline{File: file, Probes: 1}, 0
	for line := range strings.Lines(file.Text) {
		outline.Stretches = append(outline.Stretches, account.Stretch{Start: start, End: start + len(line), Kind: account.Code, Probe: outline.NewProbe()})
		start += len(line)
	}
	return outline
}

// posOf is the first word of a line.
func (l *link) posOf(at place) source.Pos {
	file := l.files[at.Path]
	lines := l.run.pool.outlines.Get(file, outlineOf).Stretches
	if len(lines) == 0 {
		return file.At(0)
	}
	line := lines[min(max(at.Line, 1), len(lines))-1]
	return file.At(line.End - len(strings.TrimLeft(file.Text[line.Start:line.End], " \t")))
}

// count tells the run's account of the lines that ran.
func (l *link) count(lines map[string][]int) {
	for _, path := range slices.Sorted(maps.Keys(lines)) {
		outline := l.run.pool.outlines.Get(l.files[path], outlineOf)
		l.rt.Account.Begin(outline.File, "", false)
		for _, number := range lines[path] {
			if number < outline.Probes {
				l.rt.Account.Reach(outline, account.Probe(number))
			}
		}
		l.rt.Account.End(nil)
	}
}
