package source

import (
	"errors"
	"fmt"
	"slices"
)

// Error is a failure with the place to edit.
type Error struct {
	Pos      Pos
	Rendered Pos    // the same place in the text after Jinja, for a failure in reading that text
	Hint     string // what to try; may span lines
	Notes    []Note // related places, then the imports and calls that led here, innermost first
	Err      error  // the cause
	Kind     Kind   // stands in where the cause has none; see KindOf
}

// Note is a second place that explains an error.
type Note struct {
	Pos  Pos
	Text string
}

// Hinter is a cause that knows what the user could try.
type Hinter interface{ Hint() string }

// Errorf makes an error at a position.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Err: fmt.Errorf(format, args...)}
}

// Place gives err a position unless it has one. The result is the caller's own to change.
func Place(pos Pos, err error) *Error {
	placed, ok := err.(*Error) //nolint:errorlint // a wrapped Error keeps its wrapper's words
	if !ok {
		placed = &Error{Pos: pos, Err: err}
		if hinter := Hinter(nil); errors.As(err, &hinter) {
			placed.Hint = hinter.Hint()
		}
		return placed
	}
	// Errors of cached files are shared between renders.
	own := *placed
	own.Notes = slices.Clip(own.Notes)
	if !own.Pos.Known() {
		own.Pos = pos
	}
	return &own
}

// WithHint sets what the user could try.
func (e *Error) WithHint(hint string) *Error {
	e.Hint = hint
	return e
}

// WithKind says what went wrong.
func (e *Error) WithKind(kind Kind) *Error {
	e.Kind = kind
	return e
}

// ErrorKind implements Kinded.
func (e *Error) ErrorKind() Kind { return e.Kind }

// WithNote adds a related place.
func (e *Error) WithNote(pos Pos, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{Pos: pos, Text: fmt.Sprintf(format, args...)})
	return e
}

func (e *Error) Error() string {
	if !e.Pos.Known() {
		return e.Err.Error()
	}
	return e.Pos.String() + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// Split lists the failures in err, which errors.Join may have combined.
func Split(err error) []*Error {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []*Error{Place(Pos{}, err)}
	}
	var all []*Error
	for _, part := range joined.Unwrap() {
		all = append(all, Split(part)...)
	}
	return all
}

// Join is the reverse of Split: nil for no failures, and a lone one as it is.
func Join[E error](failures []E) error {
	if len(failures) == 1 {
		return failures[0]
	}
	all := make([]error, len(failures))
	for i, failure := range failures {
		all[i] = failure
	}
	return errors.Join(all...)
}
