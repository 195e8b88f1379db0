package value

import (
	"math"
	"math/big"
)

// Round is Python's round(v, digits). Digits may be nil.
func (rt *Runtime) Round(v, digits Value) (Value, error) {
	if !IsNumber(v) {
		if rt.Python.RoundsHalfAway {
			return nil, rt.wrongType(v, "a float is required, not '%s'", rt.TypeName(v))
		}
		return nil, TypeError.New("type %s doesn't define __round__ method", rt.TypeName(v)).About(v)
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
