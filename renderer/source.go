package renderer

import (
	"sync"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/opaque"
)

// File is a template or a data file. It must not change once it has been used.
type File struct {
	Path string // how messages name it
	Name string // its path below its root, as in a salt:// URL; empty outside any root
	Text string // its bytes, undecoded

	once   sync.Once
	source *source.File // kept, since a file is compiled once for all sessions
}

func (f *File) inner() *source.File {
	if f == nil {
		return nil
	}
	f.once.Do(func() { f.source = &source.File{Path: f.Path, Name: f.Name, Text: f.Text} })
	return f.source
}

// Pos is a place in a file. The zero Pos is unknown.
type Pos struct{ posHandle }

func publicPos(pos source.Pos) Pos { return *opaque.Wrap[Pos](pos) }

// Known reports whether the position names a file.
func (p Pos) Known() bool { return opaque.Inner(&p).Known() }

// Path is the file's path, or empty if the position is unknown.
func (p Pos) Path() string { return opaque.Inner(&p).Path() }

// Line counts from 1, and is 0 if the position is unknown.
func (p Pos) Line() int { return opaque.Inner(&p).Line() }

// Column counts characters from 1, and is 0 if the position is unknown.
func (p Pos) Column() int { return opaque.Inner(&p).Column() }

// String is path:line:column, or empty if the position is unknown.
func (p Pos) String() string { return opaque.Inner(&p).String() }

// Text is what a template produced.
type Text struct {
	String string
	textHandle
}

// PosAt is the place in a template that wrote the byte of String at an offset.
func (t *Text) PosAt(offset int) Pos {
	if opaque.Inner(t) == nil {
		return Pos{}
	}
	return publicPos(opaque.Inner(t).PosAt(offset))
}
