// Package highstate compiles a minion's states as Salt does, and renders the files that they manage.
//
// Compile renders the SLS files. Its Result gives them in each of Salt's forms: as written (High),
// as single calls (Chunks), in the order of a real run (RunOrder), and as finished files (Files).
// Nothing is ever applied. Every failure is placed at the template line to edit, and several
// failures are combined with errors.Join.
package highstate

import (
	"github.com/saltrender/saltrender/internal/python/value"
	compiler "github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/opaque"
	"github.com/saltrender/saltrender/renderer"
)

// Result is a minion's rendered states. Like its Session, it belongs to one goroutine.
type Result struct{ inner *compiler.Result }

// Compile renders the named SLS files and all that they include, or the highstate if none is named.
// Names may be globs. The error joins the failures of every file, and the Result, which is never
// nil, then holds the states of the others.
func Compile(s *renderer.Session, sls ...string) (*Result, error) {
	result, err := opaque.Inner(s).Compile(sls...)
	return &Result{result}, publicError(err)
}

// Define does nothing: every session has the state functions.
//
// Deprecated: leave the call out.
func Define(*renderer.Session) {}

// High is the states by ID, as state.show_sls and state.show_highstate give them:
// extensions and exclusions are listed, not applied. The caller must not change it.
func (r *Result) High() *renderer.Dict { return publicDict(r.inner.High()) }

// Chunks lists the states by their order, as state.show_lowstate does: after extend, exclude,
// names, use and the _in requisites. With an error, it still lists those that are well formed.
func (r *Result) Chunks() ([]Chunk, error) { return publicChunks(r.inner.Chunks()) }

// RunOrder lists the chunks in the order that state.apply would reach them, each after its requisites.
// The error joins a MissingRequisiteError for every requisite that points at nothing and a
// RequisiteCycleError for every cycle. Those states are still listed, where Salt would fail them.
func (r *Result) RunOrder() ([]Chunk, error) { return publicChunks(r.inner.RunOrder()) }

// Files renders what the file states would write on a minion that has none of the files yet.
// They come in the order of Chunks; of those with one path, all but the one that a run leaves are Skipped.
// The error is that of Chunks; a file's own failure is in its Err.
func (r *Result) Files() ([]File, error) {
	inner, err := r.inner.Files()
	files := make([]File, len(inner))
	for i, f := range inner {
		files[i] = File{
			Path: f.Path, Contents: f.Contents, Chunk: publicChunk(f.Chunk),
			Text: publicText(f.Text), Skipped: f.Skipped, Err: publicError(f.Err),
		}
	}
	return files, publicError(err)
}

// Rendered lists the SLS files that were read, each before those that it includes.
func (r *Result) Rendered() (rendered []RenderedSLS) {
	for _, sls := range r.inner.Rendered() {
		public := RenderedSLS{Name: sls.Name, Env: sls.Env, IncludedBy: sls.IncludedBy, Text: publicText(sls.Text), Err: publicError(sls.Err)}
		if sls.File != nil {
			public.File = &renderer.File{Path: sls.File.Path, Name: sls.File.Name, Text: sls.File.Text}
		}
		rendered = append(rendered, public)
	}
	return rendered
}

// RenderedSLS is one SLS file that Compile read.
type RenderedSLS struct {
	Name, Env  string
	IncludedBy string         // the SLS that first included it; empty if it was asked for
	File       *renderer.File // nil if there is no such SLS
	Text       *renderer.Text // what the template produced; nil if it failed
	Err        error
}

// File is one file that a state would write. Unless it is Skipped or has an Err, Contents is its bytes.
type File struct {
	Path     string
	Contents string
	Chunk    Chunk
	Text     *renderer.Text // the contents before any encoding, mapped to where they were written
	Skipped  string         // why the contents cannot be known without the minion
	Err      error          // why the state would fail
}

func publicText(inner *source.Text) *renderer.Text {
	if inner == nil {
		return nil
	}
	text := opaque.Wrap[renderer.Text](inner)
	text.String = inner.String
	return text
}

func publicDict(inner *value.Dict) *renderer.Dict {
	if inner == nil {
		return nil
	}
	return opaque.Wrap[renderer.Dict](inner)
}
