package value

import (
	"cmp"
	"math"
	"math/big"
)

// operateSmall is integer arithmetic, where the result is an integer that fits.
func operateSmall(op Op, x, y int64) (result int64, fits bool) {
	switch op {
	case Add:
		result = x + y
		return result, (result > x) == (y > 0)
	case Sub:
		result = x - y
		return result, (result < x) == (y > 0)
	case Mul:
		return x * y, x == int64(int32(x)) && y == int64(int32(y))
	case FloorDiv, Mod:
		if y == 0 || x == math.MinInt64 {
			return 0, false
		}
		quotient, remainder := x/y, x%y
		if remainder != 0 && (remainder < 0) != (y < 0) {
			quotient, remainder = quotient-1, remainder+y
		}
		if op == Mod {
			return remainder, true
		}
		return quotient, true
	}
	return 0, false
}

func (rt *Runtime) operateNumbers(op Op, a, b Value) (Value, error) {
	if (op == Div || op == FloorDiv || op == Mod) && !Truthy(b) {
		return nil, ZeroDivisionError.New("division or modulo by zero")
	}
	_, aIsFloat := a.(Float)
	if _, bIsFloat := b.(Float); !aIsFloat && !bIsFloat {
		if y := AsBig(b); op != Pow || y.Sign() >= 0 {
			_, aIsLong := a.(*BigInt)
			_, bIsLong := b.(*BigInt)
			return rt.operateIntegers(op, AsBig(a), y, aIsLong || bIsLong)
		}
	}
	x, xErr := floatOf(a)
	y, yErr := floatOf(b)
	if err := cmp.Or(xErr, yErr); err != nil {
		return nil, err
	}
	return rt.operateFloats(op, x, y)
}

// integer is n as a value. In Python 2, what is worked out from a long is a long.
func (rt *Runtime) integer(n *big.Int, fromLong bool) Value {
	if fromLong && rt.Python.Longs {
		return &BigInt{n}
	}
	return FromBig(n)
}

// allowBits counts a number as many times its size, since multiplying and printing are slower than copying.
func (rt *Runtime) allowBits(bits int) error { return rt.Budget.makeBytes(product(bits, 128)) }

func (rt *Runtime) operateIntegers(op Op, x, y *big.Int, long bool) (Value, error) {
	if err := rt.allowBits(resultBits(op, x, y)); err != nil {
		return nil, err
	}
	result := new(big.Int)
	switch op {
	case Add:
		result.Add(x, y)
	case Sub:
		result.Sub(x, y)
	case Mul:
		result.Mul(x, y)
	case Pow:
		result.Exp(x, y, nil)
	case Div:
		return divideIntegers(x, y)
	case FloorDiv:
		result, _ = floorDivide(x, y)
	default:
		_, result = floorDivide(x, y)
	}
	return rt.integer(result, long), nil
}

func resultBits(op Op, x, y *big.Int) int {
	switch {
	case op != Pow || x.BitLen() <= 1:
		return x.BitLen() + y.BitLen()
	case !y.IsInt64():
		return math.MaxInt
	}
	return product(x.BitLen(), int(y.Int64()))
}

func floorDivide(x, y *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	if remainder.Sign()*y.Sign() < 0 {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

const floatBits = 53

func divideIntegers(x, y *big.Int) (Value, error) {
	if x.BitLen() <= floatBits && y.BitLen() <= floatBits {
		return Float(float64(x.Int64()) / float64(y.Int64())), nil
	}
	quotient, _ := new(big.Float).SetPrec(floatBits).Quo(new(big.Float).SetInt(x), new(big.Float).SetInt(y)).Float64()
	if math.IsInf(quotient, 0) {
		return nil, OverflowError.New("integer division result too large for a float")
	}
	return Float(quotient), nil
}

func (rt *Runtime) operateFloats(op Op, x, y float64) (Value, error) {
	switch op {
	case Add:
		return Float(x + y), nil
	case Sub:
		return Float(x - y), nil
	case Mul:
		return Float(x * y), nil
	case Div:
		return Float(x / y), nil
	case Pow:
		return rt.floatPower(x, y)
	}
	remainder := math.Mod(x, y)
	quotient := (x - remainder) / y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		quotient, remainder = quotient-1, remainder+y
	}
	if op == Mod {
		return Float(math.Copysign(remainder, y)), nil
	}
	floor := math.Floor(quotient)
	switch {
	case quotient == 0:
		floor = math.Copysign(0, x/y)
	case quotient-floor > 0.5:
		floor++
	}
	return Float(floor), nil
}

func (rt *Runtime) floatPower(x, y float64) (Value, error) {
	finite := nonFiniteName(x) == "" && nonFiniteName(y) == ""
	estimate := math.Pow(x, y)
	switch {
	case !finite:
		return Float(estimate), nil
	case x == 0 && y < 0:
		return nil, ZeroDivisionError.New("0.0 cannot be raised to a negative power")
	case math.IsNaN(estimate) && rt.Python.ComplexPowers:
		return nil, Unsupported.New("a fractional power of a negative number is complex, and complex numbers are not supported")
	case math.IsNaN(estimate):
		return nil, ValueError.New("negative number cannot be raised to a fractional power")
	case math.IsInf(estimate, 0):
		return nil, OverflowError.New("numerical result out of range")
	case estimate == 0, y == 0:
		return Float(estimate), nil
	}
	const seriesCost = 2000 * bytesPerStep
	return Float(math.Copysign(exactPower(math.Abs(x), y), estimate)), rt.Budget.spend(seriesCost)
}

// exactPower is x**y rounded correctly, as C's pow all but always is and math.Pow often is not.
func exactPower(x, y float64) float64 {
	const precision = 192
	number := func(f float64) *big.Float { return big.NewFloat(f).SetPrec(precision) }
	exp := func(z *big.Float) *big.Float {
		const halvings, terms = 20, 16
		small, sum := number(0).SetMantExp(z, -halvings), number(1)
		for n := terms; n > 0; n-- {
			sum.Add(number(1), sum.Quo(sum.Mul(sum, small), number(float64(n))))
		}
		for range halvings {
			sum.Mul(sum, sum)
		}
		return sum
	}
	fraction, exponent := math.Frexp(x)
	log := number(math.Log(fraction) + float64(exponent)*math.Ln2)
	for range 2 { // Newton's method doubles the digits each time.
		ratio := number(x)
		log.Add(log, ratio.Sub(ratio.Quo(ratio, exp(log)), number(1)))
	}
	// Dropping the last bits, which are noise, lets a result that is exactly halfway round to even.
	power, _ := exp(log.Mul(log, number(y))).SetPrec(precision / 2).Float64()
	return power
}

// compareNumbers orders two numbers without rounding either. NaN has no order.
func compareNumbers(a, b Value) (order int, ordered bool) {
	x, xExact := smallFloat(a)
	y, yExact := smallFloat(b)
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return 0, false
	case xExact && yExact:
		return cmp.Compare(x, y), true
	}
	return exactNumber(a).Cmp(exactNumber(b)), true
}

// smallFloat is a number as a float, if it surely needs no rounding.
func smallFloat(v Value) (f float64, exact bool) {
	if f, ok := v.(Float); ok {
		return float64(f), true
	}
	n, ok := AsInt(v)
	return float64(n), ok && n > -1<<floatBits && n < 1<<floatBits
}

func exactNumber(v Value) *big.Float {
	if f, ok := v.(Float); ok {
		return big.NewFloat(float64(f))
	}
	return new(big.Float).SetInt(AsBig(v))
}
