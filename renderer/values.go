package renderer

import (
	"github.com/saltrender/saltrender/internal/python/govalue"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/support/opaque"
)

// Value is one of Python's values: None, a Bool, Int, Float, Str, *List, *Dict or Object.
type Value interface {
	// Type is the name of the value's class in Python 3.
	Type() string
}

// The values that hold no others.
type (
	// Str is text. Read text with AsString, since Python 2 has a second string type.
	Str string
	// Int is an integer.
	Int int64
	// Float is a floating-point number.
	Float float64
	// Bool is true or false.
	Bool bool
)

// None is Python's None, and YAML's null.
var None Value = none

var none = Object{value.None}

// Object is a value of any other class, such as a byte string, a tuple or a date.
// Read it with AsString or GoValue. Handed back to a template, it is what it was.
type Object struct{ inner value.Value }

// List is a copy of one of Python's lists. To change a list that a Dict holds, Set it again.
type List struct{ Items []Value }

// Type implements Value.
func (Str) Type() string { return "str" }

// Type implements Value.
func (Int) Type() string { return "int" }

// Type implements Value.
func (Float) Type() string { return "float" }

// Type implements Value.
func (Bool) Type() string { return "bool" }

// Type implements Value.
func (*List) Type() string { return "list" }

// Type implements Value.
func (o Object) Type() string { return innerValue(o).Type() }

// String is the object's text, for messages.
func (o Object) String() string { return value.Show(innerValue(o)) }

// Len is the number of items.
func (l *List) Len() int { return len(l.Items) }

// Append adds items at the end.
func (l *List) Append(items ...Value) { l.Items = append(l.Items, items...) }

// AsString is the text of any kind of string.
func AsString(v Value) (text string, ok bool) { return value.AsString(innerValue(v)) }

// ValueOf is a copy of a Go value. A map's keys are sorted, and a struct is a map of its exported fields.
func ValueOf(data any) (Value, error) {
	v, err := govalue.From(value.PlainRuntime(), data)
	return publicValue(v), err
}

// GoValue is a copy of a value as nil, bool, int, *big.Int, float64, string, []byte, time.Time,
// []any, map[string]any, or map[any]any if a key is not a string.
func GoValue(v Value) (any, error) { return govalue.To(value.PlainRuntime(), innerValue(v)) }

// ParseMap reads a map, such as grains or mocks, from JSON or YAML.
func ParseMap(file *File) (*Dict, error) {
	data, err := config.ParseMap(file.inner())
	if err != nil {
		return nil, publicError(err)
	}
	return opaque.Wrap[Dict](data), nil
}
