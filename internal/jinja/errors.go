package jinja

import (
	"errors"
	"iter"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// watch remembers where an undefined value was looked up, since it fails only where it is used.
func (f *frame) watch(v value.Value, at int) value.Value {
	if undefined, ok := v.(*value.Undefined); ok {
		f.undefined, f.undefinedAt = undefined, f.fn.file.At(at)
	}
	return v
}

// fail places the failure of an operation at an offset in the current file.
func (f *frame) fail(err error, at int) error { return f.failVia(err, at, "reached from") }

// failVia is fail for an operation that runs other template code. An error that already has its
// place there gets this one as a note.
func (f *frame) failVia(err error, at int, note string) error {
	here := f.fn.file.At(at)
	inner, ok := err.(*source.Error) //nolint:errorlint // as in source.Place
	if !ok || !inner.Pos.Known() {
		return f.blameUndefined(source.Place(here, err))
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

// blameUndefined moves the failure of an undefined value to where it was looked up.
func (f *frame) blameUndefined(err *source.Error) *source.Error {
	var failure *value.Exception
	if f.undefined == nil || !errors.As(err.Err, &failure) || failure.Message != f.undefined.Fail().Message {
		return err
	}
	if f.undefinedAt.File != err.Pos.File {
		err = err.WithNote(err.Pos, "used at")
	}
	err.Pos = f.undefinedAt
	name, _ := value.AsString(f.undefined.Name)
	switch owner := f.undefined.Owner.(type) {
	case nil:
		if f.undefined.Reason == "" && f.context != nil {
			err.Hint = source.DidYouMean(name, f.names())
		}
	case *module:
		err.Hint = source.DidYouMean(name, owner.exports)
	}
	return err
}

// names yields the variables that have a value here.
func (f *frame) names() iter.Seq[string] {
	names := slices.Collect(f.everything().Names())
	for ; f != nil; f = f.outer {
		for _, v := range f.fn.variables {
			if found := f.get(v); v.name != "" && found != nil && found != (missing{}) && !value.IsUndefined(found) {
				names = append(names, v.name)
			}
		}
	}
	return slices.Values(names)
}
