package renderer

import (
	"errors"

	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/mocks"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

type (
	// Error is a failure with the place to edit in Pos, related places in Notes, a Hint, and its cause in Err.
	Error = source.Error
	// Pos is a place in a file, with the methods Path, Line and Column.
	Pos = source.Pos
	// Text is rendered text in String. Its PosAt maps an offset in it to the template that wrote it.
	Text = source.Text

	// UnansweredError is the cause of a call to a Function that needs the host, which no mock answers.
	UnansweredError = mocks.Unanswered
	// EscapeError is the cause of a read of a Link whose Target lies outside the roots.
	EscapeError = fileroots.EscapeError
)

// Errors lists the failures in err. One run reports every file that fails, joined into one error.
func Errors(err error) []*Error { return source.Split(err) }

// Report describes each failure in err for a person: place, cause, excerpt, notes and hint.
// It masks nothing, so it can quote pillar.
func Report(err error) string { return source.Report(err, func(text string) string { return text }) }

// IsLimit reports whether a failure is that a session outgrew one of its Limits.
func IsLimit(err error) bool {
	var exception *value.Exception
	return errors.As(err, &exception) && exception.Class == value.LimitExceeded
}
