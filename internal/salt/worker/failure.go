package worker

import (
	"errors"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// raised is an exception of Python's, which gets the same object back if it passes through us.
type raised struct {
	*value.Exception
	link   *link
	object value.Value
}

func (r raised) Unwrap() error { return r.Exception }

// Raised reports whether a failure is an exception that the tree's Python raised.
func Raised(err error) bool { return errors.As(err, &raised{}) }

// passing is a failure of ours on its way through Python.
type passing struct{ err error }

func (*passing) Type() string { return "failure" }

// stopped is the tree's code about to do what only the minion can. The call that led to it is for the mocks.
type stopped struct{ deed string }

func (s stopped) Error() string { return "the tree's Python was stopped where it " + s.deed }

// Unwrap makes it a refusal, which nothing may catch.
func (s stopped) Unwrap() error { return value.Unsupported.New("%s", s.Error()) }

// isStopped is false once a call has gone to the mocks.
func isStopped(err error) bool { return errors.As(err, &stopped{}) }

// describe is a failure as the worker raises it: what stands for it, its class unless it is a refusal, and its words.
func (l *link) describe(err error) value.Value {
	cause, class, words := value.Value(&passing{err}), "", ""
	if exception, _ := errors.AsType[*value.Exception](err); value.Caught(err) {
		class, words = string(exception.Class), exception.Message
	}
	if own, ok := errors.AsType[raised](err); ok && own.link == l {
		cause = own.object
	}
	return value.NewTuple(cause, value.Str(class), value.Str(words))
}

// failure is the reverse of describe.
func (l *link) failure(received message, described []value.Value) (answer, error) {
	cause, class, words := described[0], value.Class(text(described[1])), text(described[2])
	if ours, is := cause.(*passing); is {
		return answer{lines: received.Lines}, ours.err
	}
	if class == "ModuleNotFoundError" {
		return answer{}, l.placed(received.Stack, stopped{"imports " + words + ", which this Python lacks"})
	}
	return answer{lines: received.Lines}, l.placed(received.Stack, raised{class.New("%s", words), l, cause})
}

// placed puts a failure at the line that Python is at, with the calls that led there.
func (l *link) placed(stack []place, err error) error {
	const mostCalls = 10
	if len(stack) == 0 {
		return err
	}
	failure := source.Place(l.posOf(stack[0]), err)
	for _, caller := range stack[:min(len(stack), mostCalls)] {
		if pos := l.posOf(caller); pos != failure.Pos {
			failure = failure.WithNote(pos, "called from here")
		}
	}
	return failure
}
