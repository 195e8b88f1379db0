package value

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// formatSpec is how to write one value, for both format and %.
type formatSpec struct {
	fill           string
	align          rune // <, >, ^ or =; 0 for the type's default
	sign           byte // +, - or a space; 0 if not given
	noNegativeZero bool // a z stood after the sign
	alternate      bool
	zeroPad        bool // a 0 stood before the width
	width          int
	separator      byte // between groups of digits
	precision      int  // negative if not given
	verb           rune
}

// cutCount reads the digits at the start of text. A count that is too large stops at one over any limit.
func cutCount(text string, absent int) (count int, rest string) {
	end := 0
	for ; end < len(text) && digitValue(text[end]) < 10; end++ {
		count = product(count, 10) + digitValue(text[end])
	}
	if end == 0 {
		return absent, text
	}
	return count, text[end:]
}

// cutOneOf takes the first byte of text if it is one of choices, and otherwise gives 0.
func cutOneOf(text, choices string) (byte, string) {
	if text != "" && strings.IndexByte(choices, text[0]) >= 0 {
		return text[0], text[1:]
	}
	return 0, text
}

func (rt *Runtime) parseFormatSpec(text string, kind textKind) (formatSpec, error) {
	const alignments = "<>^="
	spec, rest := formatSpec{precision: -1}, text
	first := kind.prefix(text, 1)
	if align, _ := cutOneOf(text[len(first):], alignments); align != 0 {
		spec.fill, rest = first, text[len(first):]
	}
	align, rest := cutOneOf(rest, alignments)
	spec.align = rune(align)
	spec.sign, rest = cutOneOf(rest, "+- ")
	if rt.Python.CoercesNegativeZero {
		rest, spec.noNegativeZero = strings.CutPrefix(rest, "z")
	}
	rest, spec.alternate = strings.CutPrefix(rest, "#")
	if spec.fill == "" {
		rest, spec.zeroPad = strings.CutPrefix(rest, "0")
		if spec.zeroPad {
			spec.fill = "0"
		}
	}
	spec.fill = cmp.Or(spec.fill, " ")
	spec.width, rest = cutCount(rest, 0)
	spec.separator, rest = cutOneOf(rest, ",_")
	rest, hasPrecision := strings.CutPrefix(rest, ".")
	if hasPrecision {
		spec.precision, rest = cutCount(rest, -1)
	}
	if kind.count(rest) > 1 || hasPrecision && spec.precision < 0 || spec.separator == '_' && !rt.Python.DigitSeparators {
		return spec, ValueError.New("invalid format specifier '%s'", text)
	}
	if rest != "" {
		spec.verb, _ = kind.first(rest)
	}
	return spec, nil
}

// format is Python's format(v, spec) for a template of some kind, converting the value as Python 2 does.
func (rt *Runtime) format(v Value, spec string, kind textKind) (string, error) {
	switch v.(type) {
	case *Date, *DateTime:
		if spec != "" {
			return rt.strftimeOf(v, spec)
		}
	case Int, Bool, *BigInt, Float:
		if spec != "" {
			return rt.formatNumber(v, spec, kind)
		}
	case Str, Markup, ByteStr:
	case *SLSString:
		if spec != "" {
			v = Bare(v)
		}
	default:
		if spec != "" && !rt.Python.LooseFormats {
			return "", rt.wrongType(v, "unsupported format string passed to %s.__format__", rt.TypeName(v))
		}
	}
	text, err := rt.PyStr(v)
	if err == nil && spec != "" {
		text, err = rt.formatText(text, spec, kind)
	}
	if _, isByteStr := v.(ByteStr); err == nil && isByteStr && !kind.binary() {
		err = requireASCII(text, "decode")
	} else if err == nil && !isByteStr && kind.binary() {
		err = requireASCII(text, "encode")
	}
	return text, err
}

func (rt *Runtime) formatText(text, specText string, kind textKind) (string, error) {
	spec, err := rt.parseFormatSpec(specText, kind)
	if spec.zeroPad && spec.align == 0 && !rt.Python.ZeroPadsText {
		spec.align = '='
	}
	switch {
	case err != nil:
		return "", err
	case spec.verb != 0 && spec.verb != 's':
		return "", ValueError.New("unknown format code '%c' for object of type 'str'", spec.verb)
	case spec.sign != 0 || spec.noNegativeZero || spec.alternate || spec.separator != 0 || spec.align == '=':
		return "", ValueError.New("the format specifier '%s' is only for numbers", specText)
	case spec.precision >= 0:
		text = kind.prefix(text, spec.precision)
	}
	spec.align = cmp.Or(spec.align, '<')
	out, err := rt.appendPadded(nil, spec, "", text, kind.count(text))
	return string(out), err
}

// appendPadded writes a sign or prefix and a body of some length, filled out to the width.
func (rt *Runtime) appendPadded(out []byte, spec formatSpec, prefix, body string, length int) ([]byte, error) {
	padding := max(spec.width-len(prefix)-length, 0)
	if err := rt.Budget.AllowBytes(len(out) + len(body) + product(padding, len(spec.fill))); err != nil {
		return nil, err
	}
	if padding == 0 {
		return append(append(out, prefix...), body...), nil
	}
	before := paddingBefore(spec.align, padding)
	if spec.align == '=' {
		out, prefix = append(out, prefix...), ""
	}
	out = append(append(append(out, strings.Repeat(spec.fill, before)...), prefix...), body...)
	return append(out, strings.Repeat(spec.fill, padding-before)...), nil
}

func (rt *Runtime) formatNumber(v Value, specText string, kind textKind) (string, error) {
	spec, err := rt.parseFormatSpec(specText, kind)
	if err := cmp.Or(err, rt.Budget.AllowBytes(spec.width)); err != nil {
		return "", err
	}
	if spec.align == 0 && spec.zeroPad {
		spec.align = '='
	}
	spec.align = cmp.Or(spec.align, '>')
	prefix, body, err := rt.numberParts(v, spec, kind)
	if err != nil {
		return "", err
	}
	if spec.separator != 0 {
		body = spec.grouped(body, len(prefix))
	}
	out, err := rt.appendPadded(nil, spec, prefix, body, kind.count(body))
	return string(out), err
}

func (rt *Runtime) numberParts(v Value, spec formatSpec, kind textKind) (prefix, body string, err error) {
	_, isFloat := v.(Float)
	asInteger := !isFloat && strings.ContainsRune("\x00bcdnoxX", spec.verb)
	switch {
	case !asInteger && !strings.ContainsRune("\x00eEfFgGn%", spec.verb):
		return "", "", ValueError.New("unknown format code '%c' for object of type '%s'", spec.verb, rt.TypeName(v)).About(v)
	case spec.separator != 0 && strings.ContainsRune("cn", spec.verb), spec.separator == ',' && spec.radix() != 10:
		return "", "", ValueError.New("cannot specify '%c' with '%c'", spec.separator, spec.verb)
	case asInteger && (spec.precision >= 0 || spec.noNegativeZero):
		return "", "", ValueError.New("precision and z are not allowed in integer format specifier")
	case spec.verb == 'c' && (spec.sign != 0 || spec.alternate && !rt.Python.LooseFormats):
		return "", "", ValueError.New("a sign or # is not allowed with integer format specifier 'c'")
	case spec.verb == 'c' && rt.Python.ByteStrings:
		body, err = byteOf(v)
		if err == nil && !kind.binary() {
			err = requireASCII(body, "decode")
		}
		return "", body, err
	case spec.verb == 'c':
		body, err = kind.character(v)
		return "", body, err
	case asInteger:
		return rt.integerParts(v, spec)
	case spec.alternate && rt.Python.LooseFormats:
		return "", "", ValueError.New("alternate form (#) not allowed in float format specifier")
	}
	f, err := floatOf(v)
	if err != nil {
		return "", "", err
	}
	return rt.floatParts(f, spec)
}

func (s formatSpec) radix() int {
	switch s.verb {
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x', 'X':
		return 16
	}
	return 10
}

func (s formatSpec) signFor(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.sign == '+':
		return "+"
	case s.sign == ' ':
		return " "
	}
	return ""
}

func (rt *Runtime) integerParts(v Value, spec formatSpec) (prefix, digits string, err error) {
	if n, fits := AsInt(v); fits {
		digits = strconv.FormatInt(int64(n), spec.radix())
	} else if spec.radix() == 10 {
		digits, err = rt.decimal(AsBig(v))
	} else {
		digits = AsBig(v).Text(spec.radix())
	}
	digits, negative := strings.CutPrefix(digits, "-")
	prefix = spec.signFor(negative)
	if spec.alternate && spec.radix() != 10 {
		prefix += "0" + string(spec.verb)
	}
	if spec.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return prefix, digits, err
}

func (rt *Runtime) floatParts(f float64, spec formatSpec) (sign, digits string, err error) {
	if err := rt.Budget.makeBytes(spec.precision); err != nil {
		return "", "", err
	}
	suffix := ""
	if spec.verb == '%' {
		f, spec.verb, suffix = f*100, 'f', "%"
	}
	digits = nonFiniteName(math.Abs(f))
	if digits == "" {
		digits = rt.finiteDigits(math.Abs(f), spec)
	}
	if strings.ContainsRune("EFG", spec.verb) {
		digits = strings.ToUpper(digits)
	}
	unsigned := math.IsNaN(f) || spec.noNegativeZero && !math.IsInf(f, 0) && !strings.ContainsAny(digits, "123456789")
	return spec.signFor(math.Signbit(f) && !unsigned), digits + suffix, nil
}

func (rt *Runtime) finiteDigits(f float64, spec formatSpec) (digits string) {
	precision := spec.precision
	if precision < 0 {
		precision = 6
	}
	switch spec.verb {
	case 'e', 'E', 'f', 'F':
		digits = strconv.FormatFloat(f, byte(spec.verb|0x20), precision, 64)
	case 0:
		precision = max(precision, 1)
		if spec.precision < 0 {
			digits = rt.FloatStr(f)
		} else {
			digits = withFraction(significant(f, precision, precision-1, spec.alternate))
		}
	default:
		digits = significant(f, max(precision, 1), max(precision, 1), spec.alternate)
	}
	if mantissa, _, _ := strings.Cut(digits, "e"); spec.alternate && !strings.Contains(mantissa, ".") {
		return mantissa + "." + digits[len(mantissa):]
	}
	return digits
}

// grouped puts separators into the whole part of a number, and into the zeros that pad it.
func (s formatSpec) grouped(number string, prefixLength int) string {
	size, end := 3, 0
	if s.radix() != 10 {
		size = 4
	}
	for end < len(number) && digitValue(number[end]) < s.radix() {
		end++
	}
	count := end
	if s.fill == "0" && s.align == '=' && end > 0 {
		room := s.width - prefixLength - (len(number) - end)
		count = max(count, room-(room-1)/(size+1))
	}
	var out []byte
	for i, digit := range []byte(strings.Repeat("0", count-end) + number[:end]) {
		if i > 0 && (count-i)%size == 0 {
			out = append(out, s.separator)
		}
		out = append(out, digit)
	}
	return string(out) + number[end:]
}
