package value

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"
	"time"
)

// Date is datetime.date: midnight in UTC.
type Date struct{ Time time.Time }

// DateTime is datetime.datetime, to the microsecond. A naive one holds its fields as a time in UTC.
type DateTime struct {
	Time  time.Time
	Aware bool // it has a time zone, which is a fixed offset
}

// TimeDelta is datetime.timedelta. Only its days can be negative.
type TimeDelta struct{ Days, Seconds, Microseconds int }

const (
	secondsPerDay   = 24 * 60 * 60
	microsPerSecond = 1_000_000
)

// NewDate is datetime.date(year, month, day).
func NewDate(year, month, day int) (*Date, error) {
	t, err := NewDateTime(year, month, day, 0, 0, 0, 0, nil)
	if err != nil {
		return nil, err
	}
	return &Date{t.Time}, nil
}

// NewDateTime is datetime.datetime(...). It is naive if zone is nil.
func NewDateTime(year, month, day, hour, minute, second, microsecond int, zone *time.Location) (*DateTime, error) {
	lastDay := time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day()
	for _, field := range [...]struct {
		name             string
		n, least, utmost int
	}{
		{"year", year, 1, 9999}, {"month", month, 1, 12}, {"day", day, 1, lastDay}, {"hour", hour, 0, 23},
		{"minute", minute, 0, 59}, {"second", second, 0, 59}, {"microsecond", microsecond, 0, microsPerSecond - 1},
	} {
		if field.n < field.least || field.n > field.utmost {
			return nil, ValueError.New("%s is out of range: it must be in %d..%d", field.name, field.least, field.utmost)
		}
	}
	t := time.Date(year, time.Month(month), day, hour, minute, second, microsecond*1000, cmp.Or(zone, time.UTC))
	return &DateTime{Time: t, Aware: zone != nil}, nil
}

func (*Date) Type() string      { return "date" }
func (*DateTime) Type() string  { return "datetime" }
func (*TimeDelta) Type() string { return "timedelta" }

func isTime(v Value) bool {
	switch v.(type) {
	case *Date, *DateTime, *TimeDelta:
		return true
	}
	return false
}

// Order implements Sortable.
func (d *Date) Order(other Value) (int, bool) {
	if other, ok := other.(*Date); ok {
		return d.Time.Compare(other.Time), true
	}
	return 0, false
}

// Order implements Sortable.
func (t *DateTime) Order(other Value) (int, bool) {
	if other, ok := other.(*DateTime); ok && t.Aware == other.Aware {
		return t.Time.Compare(other.Time), true
	}
	return 0, false
}

// Order implements Sortable.
func (d *TimeDelta) Order(other Value) (int, bool) {
	if other, ok := other.(*TimeDelta); ok {
		return d.micros().Cmp(other.micros()), true
	}
	return 0, false
}

func ordersEqual(a Sortable, b Value) bool {
	order, ok := a.Order(b)
	return ok && order == 0
}

func (d *Date) Equal(other Value) bool      { return ordersEqual(d, other) }
func (t *DateTime) Equal(other Value) bool  { return ordersEqual(t, other) }
func (d *TimeDelta) Equal(other Value) bool { return ordersEqual(d, other) }

// Python hashes a date by its pickled bytes.
func packDate(t time.Time) []byte {
	return []byte{byte(t.Year() >> 8), byte(t.Year()), byte(t.Month()), byte(t.Day())}
}

func (d *Date) Hash() int64 { return hashTuple([]Value{Bytes(packDate(d.Time))}) }

func (t *DateTime) Hash() int64 {
	utc := t.Time.UTC()
	micros := utc.Nanosecond() / 1000
	return hashBytes(string(append(packDate(utc), byte(utc.Hour()), byte(utc.Minute()), byte(utc.Second()),
		byte(micros>>16), byte(micros>>8), byte(micros))))
}

func (d *TimeDelta) Hash() int64 {
	return hashTuple([]Value{Int(d.Days), Int(d.Seconds), Int(d.Microseconds)})
}

// ISOFormat is the date as 2006-01-02.
func (d *Date) ISOFormat() string { return d.Time.Format(time.DateOnly) }

// ISOFormat is Python's isoformat, with separator between the date and the time.
func (t *DateTime) ISOFormat(separator string) string { return t.isoFormat(separator, "") }

// isoFormat writes the time in a layout or, without one, with the microseconds if it has any.
func (t *DateTime) isoFormat(separator, layout string) string {
	if layout == "" && t.Time.Nanosecond() != 0 {
		layout = time.TimeOnly + ".000000"
	}
	layout = cmp.Or(layout, time.TimeOnly)
	if t.Aware {
		layout += "-07:00"
	}
	return t.Time.Format(time.DateOnly) + separator + t.Time.Format(layout)
}

func (d *Date) Text(*Runtime) (string, error)     { return d.ISOFormat(), nil }
func (t *DateTime) Text(*Runtime) (string, error) { return t.ISOFormat(" "), nil }

func (d *TimeDelta) Text(*Runtime) (string, error) {
	text := fmt.Sprintf("%d:%02d:%02d", d.Seconds/3600, d.Seconds/60%60, d.Seconds%60)
	if d.Microseconds != 0 {
		text += fmt.Sprintf(".%06d", d.Microseconds)
	}
	switch d.Days {
	case 0:
		return text, nil
	case 1, -1:
		return fmt.Sprintf("%d day, %s", d.Days, text), nil
	}
	return fmt.Sprintf("%d days, %s", d.Days, text), nil
}

// numberList writes numbers as arguments, leaving out the zeros at the end that are optional.
func numberList(required int, numbers ...int) string {
	for len(numbers) > required && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

func (d *Date) Repr(*Runtime) (string, error) {
	return "datetime.date(" + numberList(3, d.Time.Year(), int(d.Time.Month()), d.Time.Day()) + ")", nil
}

func (t *DateTime) Repr(rt *Runtime) (string, error) {
	at, zone := t.Time, ""
	if _, offset := at.Zone(); t.Aware && offset == 0 {
		zone = ", tzinfo=datetime.timezone.utc"
	} else if t.Aware {
		delta, _ := t.offset().Repr(rt)
		zone = ", tzinfo=datetime.timezone(" + delta + ")"
	}
	fields := fieldsOf(at)
	return "datetime.datetime(" + numberList(5, fields[:]...) + zone + ")", nil
}

func (t *DateTime) offset() *TimeDelta {
	_, seconds := t.Time.Zone()
	delta, _ := deltaOf(big.NewInt(int64(seconds) * microsPerSecond))
	return delta
}

func (d *TimeDelta) Repr(rt *Runtime) (string, error) {
	if !rt.Python.NamedTimedeltaFields || *d == (TimeDelta{}) {
		return "datetime.timedelta(" + numberList(1, d.Days, d.Seconds, d.Microseconds) + ")", nil
	}
	var fields []string
	for i, n := range [...]int{d.Days, d.Seconds, d.Microseconds} {
		if n != 0 {
			fields = append(fields, fmt.Sprintf("%s=%d", [...]string{"days", "seconds", "microseconds"}[i], n))
		}
	}
	return "datetime.timedelta(" + strings.Join(fields, ", ") + ")", nil
}
