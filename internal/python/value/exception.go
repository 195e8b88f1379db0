package value

import (
	"errors"
	"fmt"
	"slices"
)

// Class is a kind of failure: a Python exception class, or one of our own refusals.
type Class string

// The classes that Salt's code raises or catches.
const (
	AttributeError    Class = "AttributeError"
	IndexError        Class = "IndexError"
	KeyError          Class = "KeyError"
	LookupError       Class = "LookupError"
	OverflowError     Class = "OverflowError"
	RuntimeError      Class = "RuntimeError"
	SaltError         Class = "SaltException"
	StopIteration     Class = "StopIteration"
	TemplateError     Class = "TemplateError"
	TypeError         Class = "TypeError"
	UndefinedError    Class = "UndefinedError"
	UnicodeError      Class = "UnicodeError"
	ValueError        Class = "ValueError"
	ZeroDivisionError Class = "ZeroDivisionError"
)

// Our own refusals. Salt would have gone on, so code that mirrors an except clause must let them pass.
const (
	Unsupported   Class = "Unsupported"   // we cannot give Salt's exact result
	LimitExceeded Class = "LimitExceeded" // the render outgrew one of its Limits
)

// Exception is a failure while working with values.
type Exception struct {
	Class   Class
	Message string
	Advice  string
	// Undefined is the value whose use failed, if that is the cause.
	Undefined *Undefined
}

// New makes an exception of this class.
func (c Class) New(format string, args ...any) *Exception {
	return &Exception{Class: c, Message: fmt.Sprintf(format, args...)}
}

// WithAdvice sets what the user could try.
func (e *Exception) WithAdvice(advice string) *Exception {
	e.Advice = advice
	return e
}

func (e *Exception) Error() string { return e.Message }

// Hint implements source.Hinter.
func (e *Exception) Hint() string { return e.Advice }

// Caught reports whether Python's except clause for these classes would catch err.
// With no classes it is "except Exception".
func Caught(err error, classes ...Class) bool {
	e, ok := errors.AsType[*Exception](err)
	if !ok || e.Class == Unsupported || e.Class == LimitExceeded {
		return false
	}
	return len(classes) == 0 || slices.Contains(classes, e.Class) ||
		e.Class == UnicodeError && slices.Contains(classes, ValueError)
}

func isUnsupported(err error) bool {
	e, ok := errors.AsType[*Exception](err)
	return ok && e.Class == Unsupported
}
