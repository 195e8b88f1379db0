package saltfilters

import (
	"cmp"
	"math"
	"time"

	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// saltDateFilters format a time, in UTC. None is the run's clock.
func saltDateFilters() []value.Builtin {
	return []value.Builtin{
		builtins.Impure(builtins.Define("strftime", saltStrftime, "date", "format?")),
		builtins.Impure(builtins.Define("date_format", saltStrftime, "date", "format?")),
	}
}

func saltStrftime(rt *value.Runtime, args value.Args) (value.Value, error) {
	moment, err := saltMoment(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	return rt.CallMethod(moment, "strftime", args.Or(1, value.Str("%Y-%m-%d")))
}

func saltMoment(rt *value.Runtime, v value.Value) (*value.DateTime, error) {
	switch v := v.(type) {
	case value.NoneType:
		return &value.DateTime{Time: rt.Host.Now.UTC().Truncate(time.Microsecond)}, nil
	case *value.DateTime:
		return v, nil
	case value.Bytes:
		return nil, convert.WrongType(v, "the time", "a number or a string")
	}
	number, err := rt.ToFloat(v)
	seconds, _ := number.(value.Float)
	const firstSecond, endOfTime = -62135596800, 253402300800 // of the years 1 to 9999
	if value.IsUndefined(v) {
		return nil, err
	} else if err != nil || !(firstSecond <= seconds && seconds < endOfTime) {
		shown, err := rt.Repr(v)
		return nil, cmp.Or[error](err, value.RuntimeError.New("cannot read %s as a time", shown).
			WithAdvice("give the seconds since 1970, or None for the present"))
	}
	whole, fraction := math.Modf(float64(seconds))
	micros := builtins.Either(rt.Python.MicrosRoundAway, math.Round, math.RoundToEven)(fraction * 1e6)
	return &value.DateTime{Time: time.Unix(int64(whole), int64(micros)*1000).UTC()}, nil
}
