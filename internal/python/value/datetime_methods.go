package value

import (
	"cmp"
	"slices"
	"time"
)

// timeFields names the fields of a datetime, of which a date has the first three.
var timeFields = [...]string{"year", "month", "day", "hour", "minute", "second", "microsecond"}

const dateFieldCount = 3

func fieldsOf(t time.Time) [len(timeFields)]int {
	return [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond() / 1000}
}

func fieldNamed(name string, names []string, numbers []int) Value {
	if index := slices.Index(names, name); index >= 0 {
		return Int(numbers[index])
	}
	return nil
}

func (d *Date) Attr(_ *Runtime, name string) (Value, error) {
	fields := fieldsOf(d.Time)
	return fieldNamed(name, timeFields[:dateFieldCount], fields[:]), nil
}

func (t *DateTime) Attr(_ *Runtime, name string) (Value, error) {
	switch {
	case name == "tzinfo" && t.Aware:
		return nil, Unsupported.New("a time zone is not available as a value").WithAdvice("use utcoffset() or tzname()")
	case name == "tzinfo":
		return None, nil
	}
	fields := fieldsOf(t.Time)
	return fieldNamed(name, timeFields[:], fields[:]), nil
}

func (d *TimeDelta) Attr(_ *Runtime, name string) (Value, error) {
	return fieldNamed(name, []string{"days", "seconds", "microseconds"}, []int{d.Days, d.Seconds, d.Microseconds}), nil
}

// timeMethod is a method without arguments, of a date or a datetime.
func timeMethod(name string, run func(*Runtime, time.Time) Value) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) { return run(rt, timeOf(args.At(0))), nil })
}

// mondayFirst numbers the days of the week from 0.
func mondayFirst(t time.Time) int { return (int(t.Weekday()) + 6) % 7 }

func dateMethods() []Builtin {
	const daysBeforeEpoch = 719163
	return append(unsupportedMethods("today", "fromordinal", "fromtimestamp"),
		timeMethod("isoformat", func(rt *Runtime, t time.Time) Value { return rt.Native(t.Format(time.DateOnly)) }),
		timeMethod("ctime", func(rt *Runtime, t time.Time) Value { return rt.Native(t.Format(time.ANSIC)) }),
		timeMethod("weekday", func(_ *Runtime, t time.Time) Value { return Int(mondayFirst(t)) }),
		timeMethod("isoweekday", func(_ *Runtime, t time.Time) Value { return Int(mondayFirst(t) + 1) }),
		timeMethod("toordinal", func(_ *Runtime, t time.Time) Value {
			return Int(midnight(t).Unix()/secondsPerDay + daysBeforeEpoch)
		}),
		timeMethod("isocalendar", isoCalendar),
		timeMethod("timetuple", timeTuple),
		withKeywords(true, method("replace", replaceFields, "year?", "month?", "day?")),
		withKeywords(true, method("strftime", func(rt *Runtime, args Args) (Value, error) {
			format, kind, ok := textOf(args.At(1))
			if !ok || kind == kindBytes {
				return nil, TypeError.New("strftime() argument must be a string, not %s", rt.TypeName(args.At(1))).About(args.At(1))
			}
			text, err := rt.strftimeOf(args.At(0), format)
			if rt.Python.ByteStrings && !kind.binary() {
				err = cmp.Or(requireASCII(format, "encode"), err)
			}
			return rt.Native(text), err
		}, "format")),
	)
}

func midnight(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func dateTimeMethods() []Builtin {
	return append(
		unsupportedMethods("now", "utcnow", "utcfromtimestamp", "strptime", "combine", "time", "timetz", "astimezone", "utctimetuple", "dst"),
		timeMethod("date", func(_ *Runtime, t time.Time) Value { return &Date{midnight(t)} }),
		withKeywords(true, method("isoformat", isoFormat, "sep?", "timespec?")),
		withKeywords(true, method("replace", replaceFields,
			"year?", "month?", "day?", "hour?", "minute?", "second?", "microsecond?", "tzinfo?")),
		zoneMethod("utcoffset", func(_ *Runtime, t *DateTime) Value { return t.offset() }),
		zoneMethod("tzname", func(rt *Runtime, t *DateTime) Value { return rt.Native(zoneName(t.Time)) }),
		timeMethod("timestamp", func(_ *Runtime, t time.Time) Value {
			return Float(float64(t.UnixMicro()) / microsPerSecond)
		}),
	)
}

func zoneMethod(name string, run func(*Runtime, *DateTime) Value) Builtin {
	return method(name, func(rt *Runtime, args Args) (Value, error) {
		if t := args.At(0).(*DateTime); t.Aware {
			return run(rt, t), nil
		}
		return None, nil
	})
}

func zoneName(t time.Time) string {
	if _, offset := t.Zone(); offset != 0 {
		return "UTC" + t.Format("-07:00")
	}
	return "UTC"
}

func intTuple(class *NamedTuple, numbers ...int) *Tuple {
	tuple := &Tuple{Class: class}
	for _, n := range numbers {
		tuple.Items = append(tuple.Items, Int(n))
	}
	return tuple
}

func isoCalendar(rt *Runtime, t time.Time) Value {
	var class *NamedTuple
	if rt.Python.NamedCalendarFields {
		class = &NamedTuple{Name: "datetime.IsoCalendarDate", Fields: []string{"year", "week", "weekday"}}
	}
	year, week := t.ISOWeek()
	return intTuple(class, year, week, mondayFirst(t)+1)
}

func timeTuple(_ *Runtime, t time.Time) Value {
	class := &NamedTuple{Name: "time.struct_time", FromIterable: true, Fields: []string{
		"tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst",
	}}
	return intTuple(class, t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), mondayFirst(t), t.YearDay(), -1)
}

func isoFormat(rt *Runtime, args Args) (Value, error) {
	t := args.At(0).(*DateTime)
	separator, _ := AsString(args.Or(1, Str("T")))
	if RuneCount(separator) != 1 {
		return nil, TypeError.New("isoformat() needs a single character as its separator")
	}
	if args.At(2) == nil {
		return rt.Native(t.ISOFormat(separator)), nil
	}
	timespec, _ := AsString(args.At(2))
	which := slices.Index([]string{"auto", "hours", "minutes", "seconds", "milliseconds", "microseconds"}, timespec)
	if which < 0 || !rt.Python.Timespec {
		return nil, ValueError.New("unknown timespec value")
	}
	return Str(t.isoFormat(separator, [...]string{"", "15", "15:04", "15:04:05", "15:04:05.000", "15:04:05.000000"}[which])), nil
}

func replaceFields(rt *Runtime, args Args) (_ Value, err error) {
	f := fieldsOf(timeOf(args.At(0)))
	for i := range f {
		if f[i], err = rt.Index(args.Or(1+i, Int(f[i]))); err != nil {
			return nil, err
		}
	}
	t, hasTime := args.At(0).(*DateTime)
	if !hasTime {
		return NewDate(f[0], f[1], f[2])
	}
	var zone *time.Location
	if given := args.At(1 + len(f)); !IsNone(given) {
		return nil, TypeError.New("tzinfo argument must be None or a time zone")
	} else if given == nil && t.Aware {
		zone = t.Time.Location()
	}
	return NewDateTime(f[0], f[1], f[2], f[3], f[4], f[5], f[6], zone)
}

func totalSeconds(_ *Runtime, args Args) (Value, error) {
	return divideIntegers(args.At(0).(*TimeDelta).micros(), AsBig(Int(microsPerSecond)))
}
