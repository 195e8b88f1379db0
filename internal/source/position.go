// Package source holds files, positions in them, the map from rendered text back
// to its template, and the diagnostics that point at all three.
package source

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// File is one input. It is immutable, so renders share it.
type File struct {
	Path string // where a user would open it
	Name string // its path below its root, as in a salt:// URL; empty outside any root
	Text string // its bytes, undecoded

	index      sync.Once
	lineStarts []int
}

// At is the position of a byte offset in the file.
func (f *File) At(offset int) Pos { return Pos{File: f, Offset: offset} }

func (f *File) lines() []int {
	f.index.Do(func() {
		f.lineStarts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}

// LineCount is the number of lines, of which the last may be empty.
func (f *File) LineCount() int { return len(f.lines()) }

// Line is the text of a line, counted from 1, without its line end.
func (f *File) Line(number int) string {
	before, after := f.At(f.lines()[number-1]).SplitLine()
	return before + after
}

// Pos is a place in a file. The zero Pos is unknown.
type Pos struct {
	File   *File
	Offset int
}

// Known reports whether the position names a file.
func (p Pos) Known() bool { return p.File != nil }

// Path is the file's path, or empty if the position is unknown.
func (p Pos) Path() string {
	if !p.Known() {
		return ""
	}
	return p.File.Path
}

// Line counts from 1, and is 0 if the position is unknown.
func (p Pos) Line() int {
	if !p.Known() {
		return 0
	}
	return sort.SearchInts(p.File.lines(), p.Offset+1)
}

// Column counts characters from 1, and is 0 if the position is unknown.
func (p Pos) Column() int {
	if !p.Known() {
		return 0
	}
	before, _ := p.SplitLine()
	return utf8.RuneCountInString(before) + 1
}

// SplitLine is the position's line, without its line end, cut at the position.
func (p Pos) SplitLine() (before, after string) {
	offset := min(p.Offset, len(p.File.Text))
	before, after = p.File.Text[:offset], p.File.Text[offset:]
	after, _, _ = strings.Cut(after, "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], strings.TrimSuffix(after, "\r")
}

func (p Pos) String() string {
	if !p.Known() {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", p.File.Path, p.Line(), p.Column())
}
