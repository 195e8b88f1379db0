package worker

import (
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// partsOf has a stretch for each line of a Python file, whose probe is its number. Probe 0 is of no line.
func partsOf(file *source.File) *account.Parts {
	parts, start := &account.Parts{File: file, Probes: 1}, 0
	for line := range strings.Lines(file.Text) {
		parts.Stretches = append(parts.Stretches, account.Stretch{Start: start, End: start + len(line), Kind: account.Code, Probe: parts.NewProbe()})
		start += len(line)
	}
	return parts
}

// posOf is the first word of a line.
func (l *link) posOf(at place) source.Pos {
	file := l.files[at.Path]
	lines := l.run.pool.lines.Get(file, partsOf).Stretches
	if len(lines) == 0 {
		return file.At(0)
	}
	line := lines[min(max(at.Line, 1), len(lines))-1]
	return file.At(line.End - len(strings.TrimLeft(file.Text[line.Start:line.End], " \t")))
}

// count tells the run's account of the lines that ran.
func (l *link) count(lines map[string][]int) {
	for _, path := range slices.Sorted(maps.Keys(lines)) {
		parts := l.run.pool.lines.Get(l.files[path], partsOf)
		l.rt.Account.Begin(parts.File, "", false)
		for _, number := range lines[path] {
			if number < parts.Probes {
				l.rt.Account.Reach(parts, account.Probe(number))
			}
		}
		l.rt.Account.End(nil)
	}
}
