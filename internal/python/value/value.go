// Package value is Python's values as templates see them: their types, text, operators and methods.
//
// A Value is one small interface. The built-in types are handled by type switches, and other
// packages add types (macros, loops, the salt object) through the optional capabilities below.
// Whatever depends on the dialect is a method of Runtime, which also holds a run's Budget, Environment and Host.
// Every Value is comparable with ==, which is identity for containers.
package value

import "github.com/saltrender/saltrender/internal/source"

// Value is anything that a template can name. It is never nil: Python's None is None.
type Value interface {
	// Type is the name of the value's class in Python 3, for messages.
	Type() string
}

// Callable is a value that can be called.
type Callable interface {
	Value
	Call(rt *Runtime, args Args) (Value, error)
}

// Iterable is a value that a loop can walk.
type Iterable interface {
	Value
	Iterate() Iterator
}

// Sized is a value with a length. It is false when empty.
type Sized interface {
	Value
	Len() int
}

// HasAttrs is a value with attributes. Attr returns nil for one that it lacks.
type HasAttrs interface {
	Value
	Attr(rt *Runtime, name string) (Value, error)
}

// HasItems is a value that can be subscripted. Item returns nil for a key that it lacks.
type HasItems interface {
	Value
	Item(rt *Runtime, key Value) (Value, error)
}

// Container is a value that answers the in operator itself.
type Container interface {
	Value
	Contains(rt *Runtime, member Value) (bool, error)
}

// HasRepr is a value that writes its own repr, which is also its text unless it is a HasText.
type HasRepr interface {
	Value
	Repr(rt *Runtime) (string, error)
}

// HasText is a value whose text differs from its repr.
type HasText interface {
	Value
	Text(rt *Runtime) (string, error)
}

// Keyed is an immutable value that compares by content instead of by identity.
type Keyed interface {
	Value
	Equal(other Value) bool
	Hash() int64
}

// Sortable is a value that < compares with others of its kind.
type Sortable interface {
	Value
	// Order is negative, zero or positive, and not ok for a value of another kind.
	Order(other Value) (order int, ok bool)
}

// Operand is a value whose class decides its truth, and what each operator does with it on either side.
type Operand interface {
	Value
	Truth() (bool, error)
	Operate(op Op, a, b Value) (Value, error)
}

// operandOf is whichever of two values is an Operand, or nil.
func operandOf(a, b Value) Operand {
	if operand, is := a.(Operand); is {
		return operand
	}
	operand, _ := b.(Operand)
	return operand
}

// Sourced is rendered text that knows where it came from: an imported template, or the body of a load tag.
type Sourced interface {
	Value
	Source() *source.Text
}
