package value

import (
	"math"
	"math/big"
)

// ToInt is Python's int(v).
func (rt *Runtime) ToInt(v Value) (Value, error) {
	switch n := v.(type) {
	case Int:
		return v, nil
	case Bool:
		small, _ := AsInt(v)
		return Int(small), nil
	case *BigInt:
		return FromBig(n.Int), nil
	case Float:
		return rt.truncate(float64(n))
	}
	text, err := rt.numberText(v, "int")
	if err != nil {
		return nil, err
	}
	return rt.ParseInt(text, 10)
}

// ToFloat is Python's float(v).
func (rt *Runtime) ToFloat(v Value) (Value, error) {
	if IsNumber(v) {
		f, err := floatOf(v)
		return Float(f), err
	}
	text, err := rt.numberText(v, "float")
	if err != nil {
		return nil, err
	}
	return rt.parseFloat(text)
}

func (rt *Runtime) numberText(v Value, function string) (string, error) {
	text, kind, ok := textOf(v)
	switch {
	case !ok:
		return "", rt.wrongType(v, "%s() argument must be a string or a number, not '%s'", function, rt.TypeName(v))
	case kind.binary() && !IsASCII(text):
		return "", ValueError.New("invalid literal for %s(): %s", function, rt.describe(v))
	}
	return text, nil
}

// wrongType is a TypeError, unless the value is undefined, which is then the better explanation.
func (rt *Runtime) wrongType(v Value, format string, args ...any) error {
	if undefined, ok := v.(*Undefined); ok {
		return undefined.Fail()
	}
	return TypeError.New(format, args...)
}

func (rt *Runtime) truncate(f float64) (Value, error) {
	switch {
	case math.IsNaN(f):
		return nil, ValueError.New("cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return nil, OverflowError.New("cannot convert float infinity to integer")
	case math.Abs(f) < 1<<63:
		return Int(f), nil
	}
	whole, _ := big.NewFloat(f).Int(nil)
	return FromBig(whole), nil
}

// IsNumber reports whether v is an integer, a bool or a float.
func IsNumber(v Value) bool {
	switch v.(type) {
	case Int, Float, Bool, *BigInt:
		return true
	}
	return false
}

// floatOf takes a value that IsNumber.
func floatOf(v Value) (float64, error) {
	switch v := v.(type) {
	case Float:
		return float64(v), nil
	case *BigInt:
		f, _ := new(big.Float).SetInt(v.Int).Float64()
		if math.IsInf(f, 0) {
			return 0, OverflowError.New("int too large to convert to float")
		}
		return f, nil
	}
	n, _ := AsInt(v)
	return float64(n), nil
}

// AsBig is the value of an integer or a bool, or nil. It must not be changed.
func AsBig(v Value) *big.Int {
	if n, ok := v.(*BigInt); ok {
		return n.Int
	}
	if n, ok := AsInt(v); ok {
		return big.NewInt(int64(n))
	}
	return nil
}

// Index is the value of an argument that has to be an integer.
func (rt *Runtime) Index(v Value) (int, error) {
	if n, ok := AsInt(v); ok {
		return n, nil
	}
	if _, huge := v.(*BigInt); huge {
		return 0, OverflowError.New("cannot fit 'int' into an index-sized integer")
	}
	return 0, TypeError.New("'%s' object cannot be interpreted as an integer", rt.TypeName(v)).About(v)
}
