package value

import (
	"errors"
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/source"
)

// Class is what an except clause sees of a failure: a Python exception class, or one of our own refusals.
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
	Kind    source.Kind
	Message string
	Advice  string
	// Undefined is the value whose use failed, if that is the cause.
	Undefined *Undefined
	// Operands are the values whose types are the cause, if they are.
	Operands []Value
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

// WithKind says more exactly than the class what went wrong.
func (e *Exception) WithKind(kind source.Kind) *Exception {
	e.Kind = kind
	return e
}

// About names the values whose types are the cause.
func (e *Exception) About(operands ...Value) *Exception {
	e.Operands = operands
	return e
}

// ErrorKind implements source.Kinded.
func (e *Exception) ErrorKind() source.Kind { return e.Kind }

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
