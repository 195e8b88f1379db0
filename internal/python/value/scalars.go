package value

import (
	"math/big"
	"unicode/utf8"
)

// NoneType is the type of None.
type NoneType struct{}

// None is Python's None.
var None Value = NoneType{}

// Bool is Python's bool, which is also a number.
type Bool bool

// Int is an integer that fits in 64 bits.
type Int int64

// BigInt is a larger integer, or Python 2's long of any size. Its number never changes.
type BigInt struct{ Int *big.Int }

// Float is Python's float.
type Float float64

// Str is text: Python 3's str and Python 2's unicode. It holds UTF-8, with a lone surrogate
// encoded like any other code point.
type Str string

// ByteStr is Python 2's str: bytes that pass for text while they are ASCII.
type ByteStr string

// Bytes is Python 3's bytes, which never passes for text.
type Bytes string

// Markup is text that is marked as needing no HTML escaping. Salt's serializing filters return it.
type Markup string

func (NoneType) Type() string { return "NoneType" }
func (Bool) Type() string     { return "bool" }
func (Int) Type() string      { return "int" }
func (*BigInt) Type() string  { return "int" }
func (Float) Type() string    { return "float" }
func (Str) Type() string      { return "str" }
func (ByteStr) Type() string  { return "str" }
func (Bytes) Type() string    { return "bytes" }
func (Markup) Type() string   { return "Markup" }

// IsNone reports whether v is None, or an argument that was left out.
func IsNone(v Value) bool { return v == nil || v == None }

// AsString is the content of a Str, ByteStr, Markup or SLSString: what Python code calls a string.
func AsString(v Value) (string, bool) {
	if fromYamlex, ok := v.(*SLSString); ok {
		v = fromYamlex.Plain
	}
	switch v := v.(type) {
	case Str:
		return string(v), true
	case ByteStr:
		return string(v), true
	case Markup:
		return string(v), true
	}
	return "", false
}

// AsInt is the value of an integer or a bool that fits in an int.
func AsInt(v Value) (int, bool) {
	switch v := v.(type) {
	case Int:
		return int(v), true
	case Bool:
		if v {
			return 1, true
		}
		return 0, true
	case *BigInt:
		return int(v.Int.Int64()), v.Int.IsInt64()
	}
	return 0, false
}

// FromBig is n as an Int if it fits, else as a BigInt.
func FromBig(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return &BigInt{n}
}

// IsASCII reports whether text has only ASCII characters.
func IsASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Native is text as the dialect's plain str.
func (rt *Runtime) Native(text string) Value {
	if rt.Python.ByteStrings {
		return ByteStr(text)
	}
	return Str(text)
}

// NativeIfASCII is text as Jinja and PyYAML make it: a plain str if it can be, else unicode.
func (rt *Runtime) NativeIfASCII(text string) Value {
	if rt.Python.ByteStrings && IsASCII(text) {
		return ByteStr(text)
	}
	return Str(text)
}

// Binary is data as the dialect's byte string.
func (rt *Runtime) Binary(data string) Value {
	if rt.Python.ByteStrings {
		return ByteStr(data)
	}
	return Bytes(data)
}
