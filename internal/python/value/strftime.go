package value

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// strftimeOf takes a Date or a DateTime.
func (rt *Runtime) strftimeOf(v Value, format string) (string, error) {
	t, hasTime := v.(*DateTime)
	return rt.strftime(timeOf(v), hasTime && t.Aware, format)
}

// strftime is datetime's strftime, on the GNU C library in the C locale and in UTC.
func (rt *Runtime) strftime(t time.Time, aware bool, format string) (string, error) {
	if rt.Python.StrftimeFrom1900 && t.Year() < 1900 {
		return "", ValueError.New("year=%d is before 1900; the datetime strftime() methods require year >= 1900", t.Year())
	}
	var out []byte
	for {
		before, rest, found := strings.Cut(format, "%")
		out = append(out, before...)
		if !found {
			return string(out), nil
		}
		text, rest, err := rt.timeDirective(t, aware, rest)
		if err := cmp.Or(err, rt.Budget.AllowBytes(len(out)+len(text))); err != nil {
			return "", err
		}
		out, format = append(out, text...), rest
	}
}

// timeDirective writes the directive that follows a percent sign.
func (rt *Runtime) timeDirective(t time.Time, aware bool, format string) (text, rest string, err error) {
	if text, ok := pythonDirective(t, aware, format); ok {
		return text, format[1:], nil
	}
	rest = strings.TrimLeft(format, "-_0^#")
	flags := format[:len(format)-len(rest)]
	width, rest := cutCount(rest, 0)
	_, rest = cutOneOf(rest, "EO")
	if rest == "" {
		return "%" + format, "", nil
	}
	verb, rest := rest[0], rest[1:]
	spec := formatSpec{fill: " ", align: '>', width: width}
	number, digits, fill := timeNumber(t, verb)
	if digits > 0 {
		text, spec.fill, spec.width = strconv.Itoa(number), fill, max(width, digits)
	} else {
		text, err = rt.timeText(t, verb)
	}
	if text == "" && verb != 'z' && verb != 'Z' {
		text = "%" + format[:len(format)-len(rest)]
	}
	if at := strings.LastIndexAny(flags, "-_0"); at >= 0 && flags[at] == '0' {
		spec.fill = "0"
	} else if at >= 0 && flags[at] == '_' {
		spec.fill = " "
	} else if at >= 0 {
		spec.fill, spec.width = " ", width
	}
	if swap := strings.Contains(flags, "#"); swap && verb == 'p' || verb == 'P' {
		text = strings.ToLower(text)
	} else if strings.Contains(flags, "^") || swap && strings.IndexByte("aAbBh", verb) >= 0 {
		text = strings.ToUpper(text)
	}
	out, padErr := rt.appendPadded(nil, spec, "", text, len(text))
	return string(out), rest, cmp.Or(err, padErr)
}

// pythonDirective is one that Python fills in before it calls the C library.
func pythonDirective(t time.Time, aware bool, format string) (text string, ok bool) {
	switch verb, _ := cutOneOf(format, "fzZ"); {
	case verb == 'f':
		return fmt.Sprintf("%06d", t.Nanosecond()/1000), true
	case verb == 'z' && aware:
		return t.Format("-0700"), true
	case verb == 'Z' && aware:
		return zoneName(t), true
	default:
		return "", verb != 0
	}
}

// timeNumber is a numeric directive's number and usual padding. For others, digits is 0.
func timeNumber(t time.Time, verb byte) (number, digits int, fill string) {
	isoYear, isoWeek := t.ISOWeek()
	hour12 := (t.Hour()+11)%12 + 1
	seconds := int(midnight(t).Unix()) + t.Hour()*3600 + t.Minute()*60 + t.Second()
	for _, field := range [...]struct {
		verb           byte
		number, digits int
	}{
		{'Y', t.Year(), 1}, {'y', t.Year() % 100, 2}, {'C', t.Year() / 100, 1}, {'m', int(t.Month()), 2},
		{'d', t.Day(), 2}, {'e', t.Day(), 2}, {'j', t.YearDay(), 3}, {'H', t.Hour(), 2}, {'k', t.Hour(), 2},
		{'I', hour12, 2}, {'l', hour12, 2}, {'M', t.Minute(), 2}, {'S', t.Second(), 2}, {'s', seconds, 1},
		{'u', mondayFirst(t) + 1, 1}, {'w', int(t.Weekday()), 1}, {'G', isoYear, 1}, {'g', isoYear % 100, 2},
		{'V', isoWeek, 2}, {'U', (t.YearDay() + 6 - int(t.Weekday())) / 7, 2}, {'W', (t.YearDay() + 6 - mondayFirst(t)) / 7, 2},
	} {
		if field.verb == verb && strings.IndexByte("ekls", verb) >= 0 {
			return field.number, field.digits, " "
		} else if field.verb == verb {
			return field.number, field.digits, "0"
		}
	}
	return 0, 0, ""
}

// timeText is empty for a verb that it does not know.
func (rt *Runtime) timeText(t time.Time, verb byte) (string, error) {
	if which := strings.IndexByte("aAbhBpPDxRTXr", verb); which >= 0 {
		return t.Format([...]string{
			"Mon", "Monday", "Jan", "Jan", "January", "PM", "pm", "01/02/06", "01/02/06", "15:04", time.TimeOnly, time.TimeOnly, "03:04:05 PM",
		}[which]), nil
	}
	switch verb {
	case 'c':
		return rt.strftime(t, false, "%a %b %e %T %Y")
	case 'F':
		return rt.strftime(t, false, "%Y-%m-%d")
	case 'n':
		return "\n", nil
	case 't':
		return "\t", nil
	case '%':
		return "%", nil
	}
	return "", nil
}
