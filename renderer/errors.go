package renderer

import (
	"errors"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/opaque"
)

// Error is one failure, with the place to edit.
type Error struct {
	Pos   Pos
	Hint  string // what to try; may span lines
	Notes []Note // related places, then the imports and calls that led here, innermost first
	Err   error  // the cause

	inner *source.Error
}

// Note is a second place that explains an Error.
type Note struct {
	Pos  Pos
	Text string
}

func (e *Error) Error() string { return e.described().Error() }

func (e *Error) Unwrap() error { return e.Err }

// described is the failure with all that Report shows.
func (e *Error) described() *source.Error {
	if e.inner != nil {
		return e.inner
	}
	return &source.Error{Pos: opaque.Inner(&e.Pos), Hint: e.Hint, Err: e.Err}
}

// UnansweredError is the cause of a call that needs the host, which no mock answers.
type UnansweredError struct {
	Function string
	Args     string // the positional arguments as a YAML list
	Keywords string // the keyword arguments as a YAML map, or empty
}

func (e *UnansweredError) Error() string {
	return (&mocks.Unanswered{Call: mocks.Call{Function: e.Function, Args: e.Args, Keywords: e.Keywords}}).Error()
}

// EscapeError is the cause of a read of a Link whose Target lies outside the roots.
type EscapeError struct{ Link, Target string }

func (e *EscapeError) Error() string { return (*fileroots.EscapeError)(e).Error() }

// Errors lists the failures in err. One run reports every file that fails, joined into one error.
func Errors(err error) (failures []*Error) {
	for _, part := range source.Split(err) {
		if failure, isPublic := part.Err.(*Error); isPublic && !part.Pos.Known() { //nolint:errorlint // a wrapped Error keeps its wrapper's words
			failures = append(failures, failure)
			continue
		}
		failure := &Error{Pos: publicPos(part.Pos), Hint: part.Hint, Err: publicCause(part.Err), inner: part}
		for _, note := range part.Notes {
			failure.Notes = append(failure.Notes, Note{publicPos(note.Pos), note.Text})
		}
		failures = append(failures, failure)
	}
	return failures
}

func publicCause(err error) error {
	if call, ok := errors.AsType[*mocks.Unanswered](err); ok {
		return &UnansweredError{Function: call.Function, Args: call.Args, Keywords: call.Keywords}
	}
	if escape, ok := errors.AsType[*fileroots.EscapeError](err); ok {
		return (*EscapeError)(escape)
	}
	return err
}

func publicError(err error) error { return source.Join(Errors(err)) }

// Report describes each failure in err for a person: place, cause, excerpt, notes and hint.
// It masks nothing, so it can quote pillar.
func Report(err error) string {
	var described []error
	for _, failure := range Errors(err) {
		described = append(described, failure.described())
	}
	return source.Report(errors.Join(described...), func(text string) string { return text })
}

// IsLimit reports whether a failure is that a session outgrew one of its Limits.
func IsLimit(err error) bool {
	exception, ok := errors.AsType[*value.Exception](err)
	return ok && exception.Class == value.LimitExceeded
}
