package engine

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// fail places the failure of an operation at an offset in the current file.
func (f *frame) fail(err error, at int) error { return f.failVia(err, at, "reached from") }

// failVia is fail for an operation that runs other template code. An error that already has its
// place there gets this one as a note.
func (f *frame) failVia(err error, at int, note string) error {
	here := f.fn.file.At(at)
	inner, ok := err.(*source.Error) //nolint:errorlint // as in source.Place
	if !ok || !inner.Pos.Known() {
		return f.explainUndefined(source.Place(here, err))
	}
	if inner.Pos == here || slices.ContainsFunc(inner.Notes, func(n source.Note) bool { return n.Pos == here }) {
		return inner
	}
	return source.Place(here, inner).WithNote(here, "%s", note)
}

// result passes on the outcome of an operation, with its failure placed.
func (f *frame) result(v value.Value, err error, at int) (value.Value, error) {
	if err != nil {
		return nil, f.fail(err, at)
	}
	return f.watch(v, at), nil
}

// renderFailure is the error of a whole render. It points out a tag that was thought to be commented out.
func renderFailure(file *source.File, cause error) *source.Error {
	err := source.Place(file.At(0), cause)
	before, _ := err.Pos.SplitLine()
	before = strings.TrimSpace(before)
	if err.Hint == "" && strings.HasPrefix(before, "#") && strings.Contains(before, "{") {
		err.Hint = "Jinja also runs on lines that start with #: to comment out a tag, put it between {# and #}"
	}
	return err
}
