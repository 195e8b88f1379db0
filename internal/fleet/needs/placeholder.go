package needs

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// marker is the text of a placeholder, by which arguments that were made from one are known.
// Digits survive most filters, and are at home anywhere in YAML.
const (
	marker       = "7309146285"
	markerNumber = 7309146285
)

// shape is a kind of placeholder.
type shape int

const (
	anything shape = iota
	text
	mapping
	list
	number
	nothing
)

// otherShapes are tried in this order where anything fails. A loop would take text apart, and lose its marker.
var otherShapes = []shape{list, text, mapping, number, nothing}

func (s shape) placeholder(rt *value.Runtime) value.Value {
	switch s {
	case text:
		return value.Str(marker)
	case mapping:
		return rt.NewDict(value.Plain)
	case list:
		return value.NewList(value.Str(marker))
	case number:
		return value.Int(markerNumber)
	case nothing:
		return unknown{}
	}
	return unknown{size: 1}
}

// unknown goes along with whatever a template asks of it. It is false and empty if it has no size.
type unknown struct{ size int }

func (unknown) Type() string                                            { return marker }
func (unknown) Repr(*value.Runtime) (string, error)                     { return marker, nil }
func (u unknown) Len() int                                              { return u.size }
func (u unknown) Call(*value.Runtime, value.Args) (value.Value, error)  { return u, nil }
func (u unknown) Item(*value.Runtime, value.Value) (value.Value, error) { return u, nil }
func (u unknown) Contains(*value.Runtime, value.Value) (bool, error)    { return u.size > 0, nil }
func (u unknown) Iterate() value.Iterator                               { return u.times(u).Iterate() }

func (u unknown) Attr(_ *value.Runtime, name string) (value.Value, error) {
	var run func(*value.Runtime, value.Args) (value.Value, error)
	switch name {
	case "items", "iteritems":
		run = func(*value.Runtime, value.Args) (value.Value, error) {
			return u.times(value.NewList(value.Str(marker), u)), nil
		}
	case "get":
		// A default has the type that the template goes on to need.
		run = func(_ *value.Runtime, args value.Args) (value.Value, error) {
			if _, isText := value.AsString(args.At(1)); isText && u.size > 0 {
				return value.Str(marker), nil
			}
			return args.Or(1, u), nil
		}
	default:
		return u, nil
	}
	return &value.Builtin{Name: name, Params: value.Params{"*", "**"}, Run: run}, nil
}

// times is a list that has the item once for each that u pretends to hold.
func (u unknown) times(item value.Value) *value.List {
	return value.NewList(slices.Repeat([]value.Value{item}, u.size)...)
}

// comesOfPlaceholder reports whether a failure is about one, or quotes a name that was made from one.
func comesOfPlaceholder(failure *source.Error) bool {
	if strings.Contains(failure.Err.Error(), marker) {
		return true
	}
	cause, ok := errors.AsType[*value.Exception](failure)
	return ok && slices.ContainsFunc(cause.Operands, func(operand value.Value) bool {
		// A map may hold a placeholder that has no part in the failure.
		_, isMap := operand.(*value.Dict)
		return !isMap && strings.Contains(value.Show(operand), marker)
	})
}
