package renderer

import (
	"context"

	"github.com/saltrender/saltrender/internal/config"
	"github.com/saltrender/saltrender/internal/govalue"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
	"github.com/saltrender/saltrender/internal/yamlio"
)

// The values that templates work with are Python's.
type (
	// Value is any of them.
	Value = value.Value
	// Str is text. Read text with AsString, since Python 2 has a second string type.
	Str = value.Str
	// Int is an integer.
	Int = value.Int
	// Float is a floating-point number.
	Float = value.Float
	// Bool is true or false.
	Bool = value.Bool
	// List holds its members in Items.
	List = value.List
	// Dict is a map with Get, Set, All and Len. The zero Dict is empty and keeps insertion order.
	Dict = value.Dict
	// Args are the arguments of a call, in Positional and Keywords. They are valid only during it.
	Args = value.Args
)

// None is Python's None, and YAML's null.
var None = value.None

// Func is a filter, whose input is its first argument, or a function of the salt object.
// Sessions may call it concurrently, and templates may change what it returns. A nil result is None.
type Func func(ctx context.Context, args Args) (Value, error)

// File is a template or a data file: its Path for messages, and its Text.
type File = source.File

// AsString is the text of any kind of string.
func AsString(v Value) (text string, ok bool) { return value.AsString(v) }

// ValueOf is a copy of a Go value. A map's keys are sorted, and a struct is a map of its exported fields.
func ValueOf(data any) (Value, error) { return govalue.From(value.PlainRuntime(), data) }

// GoValue is a copy of a value as nil, bool, int, *big.Int, float64, string, []byte, time.Time,
// []any, map[string]any, or map[any]any if a key is not a string.
func GoValue(v Value) (any, error) { return govalue.To(value.PlainRuntime(), v) }

// ParseMap reads a map, such as grains or mocks, from JSON or YAML.
func ParseMap(file *File) (*Dict, error) {
	rt := value.PlainRuntime()
	data, err := yamlio.ReadInput(rt, file)
	if err != nil {
		return nil, err
	}
	return config.AsMap(rt, file, data)
}

func (f Func) builtin(name string) *value.Builtin {
	run := func(rt *value.Runtime, args Args) (Value, error) {
		result, err := f(rt.Context(), args)
		if result == nil {
			result = None
		}
		return result, err
	}
	return &value.Builtin{Name: name, Params: value.Params{"*", "**"}, Run: run, Impure: true}
}
