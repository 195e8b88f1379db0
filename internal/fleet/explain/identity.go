package explain

import (
	"unsafe"

	"github.com/saltrender/saltrender/internal/python/value"
)

// A Value is two words: its type, and the address of its content. Copying it keeps the address. So a scalar
// with an address of its own can be known again wherever it turns up, in a variable, a merged map or a
// sorted list, and none of the code that moves values need know that it is being followed.

type words struct{ class, address unsafe.Pointer }

// identity is the same for a value and its copies. For one that distinct made, it is that of no other.
type identity unsafe.Pointer

func identityOf(v value.Value) identity { return identity((*words)(unsafe.Pointer(&v)).address) }

// distinct is an equal value with a new identity, or nil if v is not a plain scalar.
func distinct(v value.Value) value.Value {
	switch v := v.(type) {
	case value.Str:
		return moved(v)
	case value.ByteStr:
		return moved(v)
	case value.Markup:
		return moved(v)
	case value.Bytes:
		return moved(v)
	case value.Int:
		return moved(v)
	case value.Float:
		return moved(v)
	case value.Bool:
		return moved(v)
	case value.NoneType:
		return moved(v)
	case *value.BigInt, *value.Date, *value.DateTime, *value.SLSString, *value.Set, *value.Generator:
		return v // a pointer is its own address
	}
	return nil
}

// moved sets the address by hand, since Go gives all equal small numbers, and all Nones, the same one.
func moved[T value.Value](content T) value.Value {
	cell := &struct {
		content T
		_       byte // even None's cell must take room
	}{content: content}
	var v value.Value = content
	(*words)(unsafe.Pointer(&v)).address = unsafe.Pointer(cell)
	return v
}
