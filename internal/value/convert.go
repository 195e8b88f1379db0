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
	return 0, TypeError.New("'%s' object cannot be interpreted as an integer", rt.TypeName(v))
}

// Round is Python's round(v, digits). Digits may be nil.
func (rt *Runtime) Round(v, digits Value) (Value, error) {
	if !IsNumber(v) {
		if rt.Python.RoundsHalfAway {
			return nil, rt.wrongType(v, "a float is required, not '%s'", rt.TypeName(v))
		}
		return nil, TypeError.New("type %s doesn't define __round__ method", rt.TypeName(v))
	}
	whole := digits == nil || digits == None && !rt.Python.RoundsHalfAway
	places := 0
	if !whole {
		var err error
		if places, err = rt.clampedIndex(digits); err != nil {
			return nil, err
		}
	}
	if n := AsBig(v); n != nil && !rt.Python.RoundsHalfAway {
		places = max(min(places, 0), -n.BitLen()-1)
		return FromBig(roundRatio(new(big.Rat).SetInt(n), places, false).Num()), nil
	}
	f, err := floatOf(v)
	switch {
	case err != nil:
		return nil, err
	case whole && !rt.Python.RoundsHalfAway:
		return rt.truncate(math.RoundToEven(f))
	case nonFiniteName(f) != "":
		return Float(f), nil
	}
	const beyondAnyFloat = 400
	places = max(min(places, beyondAnyFloat), -beyondAnyFloat)
	rounded, _ := roundRatio(new(big.Rat).SetFloat64(f), places, rt.Python.RoundsHalfAway).Float64()
	if math.IsInf(rounded, 0) {
		return nil, OverflowError.New("rounded value too large to represent")
	}
	return Float(math.Copysign(rounded, f)), nil
}

func roundRatio(x *big.Rat, places int, halfAway bool) *big.Rat {
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(places, -places))), nil))
	if places < 0 {
		scale.Inv(scale)
	}
	x.Mul(x, scale)
	quotient, remainder := new(big.Int).QuoRem(x.Num(), x.Denom(), new(big.Int))
	if half := remainder.Lsh(remainder, 1).CmpAbs(x.Denom()); half > 0 || half == 0 && (halfAway || quotient.Bit(0) == 1) {
		quotient.Add(quotient, big.NewInt(int64(x.Sign())))
	}
	return x.Quo(x.SetInt(quotient), scale)
}

// ToDict is Python's dict(...) or OrderedDict(...).
func (rt *Runtime) ToDict(kind DictKind, args Args) (*Dict, error) {
	d := rt.NewDict(kind)
	return d, rt.UpdateDict(d, args)
}

// UpdateDict is Python's d.update(...).
func (rt *Runtime) UpdateDict(d *Dict, args Args) error {
	if len(args.Positional) > 1 {
		return TypeError.New("%s expected at most 1 argument, got %d", d.Type(), len(args.Positional))
	}
	switch from := args.At(0).(type) {
	case nil:
	case *Dict:
		if err := rt.Steps(from.Len()); err != nil {
			return err
		}
		d.Update(from)
	case *Undefined:
		return from.Fail()
	default:
		if err := rt.storePairs(d, from); err != nil {
			return err
		}
	}
	if len(args.Keywords) > 0 {
		keywords := rt.KeywordDict(args.Keywords)
		if keywords.hashed && d.Kind != Plain {
			// OrderedDict is written in Python, so its keywords pass through one more hash table.
			passed := rt.NewDict(Plain)
			for name, v := range keywords.Stored() {
				passed.Set(name, v)
			}
			keywords = passed
		}
		d.Update(keywords)
	}
	return rt.AllowItems(d.Len())
}

// KeywordDict is the dict in which a function receives keyword arguments.
func (rt *Runtime) KeywordDict(keywords []Keyword) *Dict {
	d := rt.NewDict(Plain)
	d.Reserve(len(keywords))
	for _, keyword := range keywords {
		if keyword.Key == nil {
			keyword.Key = rt.NativeIfASCII(keyword.Name)
		}
		d.Set(keyword.Key, keyword.Value)
	}
	return d
}

func (rt *Runtime) storePairs(d *Dict, iterable Value) error {
	pairs, err := rt.Collect(iterable)
	if err != nil {
		return err
	}
	for i, item := range pairs {
		pair, err := rt.Collect(item)
		switch {
		case Caught(err, TypeError):
			return TypeError.New("cannot convert dictionary update sequence element #%d to a sequence", i)
		case err != nil:
			return err
		case len(pair) != 2:
			return ValueError.New("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
		}
		if err := CheckKey(pair[0]); err != nil {
			return err
		}
		d.Set(pair[0], pair[1])
	}
	return nil
}
