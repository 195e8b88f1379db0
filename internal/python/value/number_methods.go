package value

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
)

func conjugate(rt *Runtime, args Args) (Value, error) { return rt.Plus(args.At(0)) }

func intMethods() []Builtin {
	return append(unsupportedMethods("to_bytes", "from_bytes"),
		method("conjugate", conjugate),
		method("as_integer_ratio", integerRatio),
		method("bit_count", countBits),
		method("bit_length", func(_ *Runtime, args Args) (Value, error) { return Int(AsBig(args.At(0)).BitLen()), nil }),
		method("is_integer", func(*Runtime, Args) (Value, error) { return Bool(true), nil }),
	)
}

func floatMethods() []Builtin {
	return append(unsupportedMethods("fromhex"),
		method("conjugate", conjugate),
		method("as_integer_ratio", integerRatio),
		method("hex", floatHex),
		method("is_integer", func(_ *Runtime, args Args) (Value, error) {
			_, fraction := math.Modf(float64(args.At(0).(Float)))
			return Bool(fraction == 0), nil
		}),
	)
}

func countBits(_ *Runtime, args Args) (Value, error) {
	count := 0
	for _, word := range AsBig(args.At(0)).Bits() {
		count += bits.OnesCount(uint(word))
	}
	return Int(count), nil
}

func integerRatio(rt *Runtime, args Args) (Value, error) {
	whole, err := rt.ToInt(args.At(0))
	f, isFloat := args.At(0).(Float)
	if err != nil || !isFloat {
		return Pair(whole, Int(1)), err
	}
	ratio := new(big.Rat).SetFloat64(float64(f))
	return Pair(FromBig(ratio.Num()), FromBig(ratio.Denom())), nil
}

func floatHex(rt *Runtime, args Args) (Value, error) {
	const fractionBits, bias = 52, 1023
	f := float64(args.At(0).(Float))
	raw := math.Float64bits(math.Abs(f))
	sign, exponent := formatSpec{}.signFor(math.Signbit(f)), int(raw>>fractionBits)
	switch {
	case nonFiniteName(f) != "":
		return rt.Native(nonFiniteName(f)), nil
	case f == 0:
		return rt.Native(sign + "0x0.0p+0"), nil
	}
	return rt.Native(fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(exponent, 1), raw&(1<<fractionBits-1), max(exponent, 1)-bias)), nil
}
