package renderer

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/opaque"
)

// publicValue is a template's value for a program. Nil stays nil.
func publicValue(v value.Value) Value { return publicLists{}.convert(v) }

// publicLists holds the lists copied so far, since one may be shared, or hold itself.
type publicLists map[*value.List]*List

func (copies publicLists) convert(v value.Value) Value {
	switch v := v.(type) {
	case nil:
		return nil
	case value.Str:
		return Str(v)
	case value.Int:
		return Int(v)
	case value.Float:
		return Float(v)
	case value.Bool:
		return Bool(v)
	case *value.Dict:
		return opaque.Wrap[Dict](v)
	case *value.List:
		if copies[v] == nil {
			copies[v] = &List{Items: make([]Value, len(v.Items))}
			for i, item := range v.Items {
				copies[v].Items[i] = copies.convert(item)
			}
		}
		return copies[v]
	}
	return Object{v}
}

// innerValue is a program's value for a template. Nil is None.
func innerValue(v Value) value.Value { return innerLists{}.convert(v) }

// innerLists is publicLists for the way back.
type innerLists map[*List]*value.List

func (copies innerLists) convert(v Value) value.Value {
	switch v := v.(type) {
	case nil:
		return value.None
	case Str:
		return value.Str(v)
	case Int:
		return value.Int(v)
	case Float:
		return value.Float(v)
	case Bool:
		return value.Bool(v)
	case Object:
		return cmp.Or(v.inner, value.None)
	case *Dict:
		return cmp.Or(v.writable(), &value.Dict{})
	case *List:
		if copies[v] == nil {
			copies[v] = value.NewList()
			for _, item := range v.Items {
				copies[v].Append(copies.convert(item))
			}
		}
		return copies[v]
	}
	return v
}
