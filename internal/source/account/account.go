// Package account records what one minion's run read: files, parts of templates, pillar and grains, and calls.
package account

import (
	"iter"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
)

// Account is the record of one run. It belongs to one goroutine. A nil Account records nothing.
type Account struct {
	// Renders lists the files that Salt itself rendered, in order. What a template renders is part of its own Render.
	Renders []*Render
	// Between is what was read outside them all, such as a source that is no template or the grain in a target.
	Between Reads
	// Targets lists those of the top files that were tried.
	Targets []Target
	// UndefinedGroups lists the nodegroups that were asked for, and that the configuration lacks.
	UndefinedGroups []Name

	current *Render
	depth   int
	place   source.Pos // of the call or the target that is being evaluated
	// The template that ran last, and its part of Reached, which save most probes a lookup.
	parts   *Parts
	reached []bool
}

// Render is one SLS, pillar file, top file or managed file, with all that it imports.
type Render struct {
	File     *source.File
	SLS      string
	InPillar bool
	Err      error // why it gave no result
	Reads
}

// Reads is what a part of a run depends on. Its lists are in order, and may repeat themselves.
type Reads struct {
	Files []*source.File
	// Reached says, for each template that ran, which of its probes were passed.
	Reached map[*Parts][]bool
	Keys    []Key
	Calls   []Name // of the salt object's functions
	// Changed says that a file, a listing or the lack of a file is otherwise in the revision that the roots are paired with.
	Changed bool
}

// Data is one of the maps that describe a minion.
type Data string

// The maps, as templates name them.
const (
	Pillar Data = "pillar"
	Grains Data = "grains"
)

// Key is a lookup, whether or not it found anything. All that lies below its path counts as read.
type Key struct {
	Data Data
	Path string // as in a:b:0, and empty for the whole map
	Pos  source.Pos
}

// Name is the name of a function or a nodegroup, and where it was used.
type Name struct {
	Name string
	Pos  source.Pos
}

// Target is a target of a top file, and whether it selected the minion.
type Target struct {
	Pos     source.Pos
	Matched bool
}

// AllReads yields those between the renders, and those of each.
func (a *Account) AllReads() iter.Seq[*Reads] {
	return func(yield func(*Reads) bool) {
		more := yield(&a.Between)
		for i := 0; more && i < len(a.Renders); i++ {
			more = yield(&a.Renders[i].Reads)
		}
	}
}

// Begin starts to render a file. End must follow.
func (a *Account) Begin(file *source.File, sls string, inPillar bool) {
	if a == nil {
		return
	}
	if a.depth == 0 {
		a.current, a.parts = &Render{File: file, SLS: sls, InPillar: inPillar}, nil
		a.Renders = append(a.Renders, a.current)
	}
	a.depth++
	a.Read(file)
}

// End finishes what Begin started.
func (a *Account) End(err error) {
	if a == nil {
		return
	}
	a.depth--
	if a.depth == 0 {
		a.current.Err = err
		a.current, a.place = nil, source.Pos{}
	}
}

func (a *Account) reads() *Reads {
	if a.current == nil {
		return &a.Between
	}
	return &a.current.Reads
}

// Read notes a file that was opened.
func (a *Account) Read(file *source.File) {
	if a != nil {
		reads := a.reads()
		reads.Files = append(reads.Files, file)
	}
}

// MeetChange notes that what is being read differs in the other revision.
func (a *Account) MeetChange() { a.reads().Changed = true }

// MetChange reports whether any part of the run did so.
func (a *Account) MetChange() bool {
	return a.Between.Changed || slices.ContainsFunc(a.Renders, func(render *Render) bool { return render.Changed })
}

// Reach notes that a template passed one of its probes.
func (a *Account) Reach(parts *Parts, probe Probe) {
	if a.parts != parts {
		a.enter(parts)
	}
	a.reached[probe] = true
}

func (a *Account) enter(parts *Parts) {
	reads := a.reads()
	if reads.Reached == nil {
		reads.Reached = map[*Parts][]bool{}
	}
	if reads.Reached[parts] == nil {
		reads.Reached[parts] = make([]bool, parts.Probes)
	}
	a.parts, a.reached = parts, reads.Reached[parts]
}

// At says where the calls and lookups that follow are written.
func (a *Account) At(pos source.Pos) {
	if a != nil {
		a.place = pos
	}
}

// ReadKey notes that pillar or grains were read.
func (a *Account) ReadKey(data Data, path string) {
	if a != nil {
		reads := a.reads()
		reads.Keys = append(reads.Keys, Key{data, path, a.place})
	}
}

// Call notes a call of the salt object.
func (a *Account) Call(function string) {
	reads := a.reads()
	reads.Calls = append(reads.Calls, Name{function, a.place})
}

// Match notes the verdict on the target at which the run is.
func (a *Account) Match(matched bool) {
	if a != nil {
		a.Targets = append(a.Targets, Target{a.place, matched})
	}
}

// MissGroup notes a nodegroup that is not defined.
func (a *Account) MissGroup(name string) {
	if a != nil {
		a.UndefinedGroups = append(a.UndefinedGroups, Name{name, a.place})
	}
}
