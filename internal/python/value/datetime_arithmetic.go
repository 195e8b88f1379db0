package value

import (
	"math/big"
	"time"
)

func (d *TimeDelta) micros() *big.Int {
	total := big.NewInt(int64(d.Days)*secondsPerDay + int64(d.Seconds))
	return total.Add(total.Mul(total, big.NewInt(microsPerSecond)), big.NewInt(int64(d.Microseconds)))
}

func deltaOf(micros *big.Int) (*TimeDelta, error) {
	const mostDays = 999_999_999
	days, rest := floorDivide(micros, big.NewInt(secondsPerDay*microsPerSecond))
	if days.CmpAbs(big.NewInt(mostDays)) > 0 {
		return nil, OverflowError.New("a timedelta must have at most %d days", mostDays)
	}
	return &TimeDelta{int(days.Int64()), int(rest.Int64() / microsPerSecond), int(rest.Int64() % microsPerSecond)}, nil
}

// operateTimes gives nil for operands that the operator does not take.
func (rt *Runtime) operateTimes(op Op, a, b Value) (Value, error) {
	x, aIsDelta := a.(*TimeDelta)
	y, bIsDelta := b.(*TimeDelta)
	switch {
	case aIsDelta && bIsDelta:
		return rt.operateDeltas(op, x, y)
	case bIsDelta && op == Mul:
		return rt.scaleDelta(op, y, a)
	case aIsDelta && op == Add:
		return shiftTime(b, x, 1)
	case aIsDelta:
		return rt.scaleDelta(op, x, b)
	case bIsDelta && op == Add:
		return shiftTime(a, y, 1)
	case bIsDelta && op == Sub:
		return shiftTime(a, y, -1)
	}
	if later, ok := a.(Sortable); ok && op == Sub {
		if _, alike := later.Order(b); alike {
			return deltaOf(big.NewInt(timeOf(a).UnixMicro() - timeOf(b).UnixMicro()))
		}
	}
	return nil, nil
}

// timeOf takes a Date or a DateTime.
func timeOf(v Value) time.Time {
	if d, ok := v.(*Date); ok {
		return d.Time
	}
	return v.(*DateTime).Time
}

func (rt *Runtime) operateDeltas(op Op, x, y *TimeDelta) (Value, error) {
	if op == Mul || op == Pow || op != Add && op != Sub && !rt.Python.TimedeltaRatios {
		return nil, nil
	}
	result, err := rt.Operate(op, FromBig(x.micros()), FromBig(y.micros()))
	if err != nil || op == Div || op == FloorDiv {
		return result, err
	}
	return deltaOf(AsBig(result))
}

func (rt *Runtime) scaleDelta(op Op, d *TimeDelta, factor Value) (Value, error) {
	var ratio *big.Rat
	if n := AsBig(factor); n != nil {
		ratio = new(big.Rat).SetInt(n)
	} else if f, ok := factor.(Float); ok && op != FloorDiv && rt.Python.TimedeltaRatios {
		ratio = new(big.Rat).SetFloat64(float64(f))
	}
	switch {
	case ratio == nil, op != Mul && op != FloorDiv && (op != Div || !rt.Python.TimedeltaRatios):
		return nil, nil
	case op != Mul && ratio.Sign() == 0:
		return nil, ZeroDivisionError.New("division or modulo by zero")
	case op == FloorDiv:
		quotient, _ := floorDivide(d.micros(), ratio.Num())
		return deltaOf(quotient)
	case op == Div:
		ratio.Inv(ratio)
	}
	return deltaOf(roundRatio(ratio.Mul(ratio, new(big.Rat).SetInt(d.micros())), 0, false).Num())
}

func shiftTime(v Value, by *TimeDelta, sign int) (shifted Value, err error) {
	switch v := v.(type) {
	case *Date:
		shifted = &Date{v.Time.AddDate(0, 0, sign*by.Days)}
	case *DateTime:
		withinDay := time.Duration(by.Seconds)*time.Second + time.Duration(by.Microseconds)*time.Microsecond
		shifted = &DateTime{v.Time.AddDate(0, 0, sign*by.Days).Add(time.Duration(sign) * withinDay), v.Aware}
	default:
		return nil, nil
	}
	if year := timeOf(shifted).Year(); year < 1 || year > 9999 {
		return nil, OverflowError.New("date value out of range")
	}
	return shifted, nil
}
