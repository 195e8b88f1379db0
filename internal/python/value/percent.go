package value

import (
	"cmp"
	"strconv"
	"strings"
)

// percentFormatter applies the % operator of strings.
type percentFormatter struct {
	rt      *Runtime
	kind    textKind
	rest    string
	out     []byte
	args    []Value // those not yet used
	lone    Value   // an argument that is not in a tuple, until it is used
	mapping Value   // the operand, if it could be looked into by key
	// promoted is set when a Python 2 str meets unicode, and has to start again as unicode.
	promoted bool
}

// directive is one % and what follows it.
type directive struct {
	formatSpec
	leftAligned bool
}

func (rt *Runtime) percent(format string, kind textKind, operand Value) (Value, error) {
	f := percentFormatter{rt: rt, kind: kind, rest: format, out: rt.borrowBuffer()}
	spell := rt.SafeCollections && !kind.binary() && !strings.Contains(format, "%(")
	if tuple, ok := operand.(*Tuple); ok {
		f.args = tuple.Items
	} else {
		f.lone = operand
		if rt.takesKeys(operand, kind) && (!spell || !isCollection(operand)) {
			f.mapping = operand
		}
	}
	for strings.Contains(f.rest, "%") {
		at := strings.IndexByte(f.rest, '%')
		f.out, f.rest = append(f.out, f.rest[:at]...), f.rest[at+1:]
		if err := f.directive(spell); err != nil {
			return nil, err
		}
		if f.promoted {
			if err := cmp.Or(requireASCII(string(f.out), "decode"), requireASCII(f.rest, "decode")); err != nil {
				return nil, err
			}
			return rt.percent(format, kindStr, operand)
		}
	}
	if (len(f.args) > 0 || f.lone != nil) && f.mapping == nil {
		return nil, TypeError.New("not all arguments converted during string formatting")
	}
	return rt.wrap(kind, rt.returnBuffer(append(f.out, f.rest...))), rt.Budget.makeBytes(len(f.out))
}

// takesKeys reports whether Python would treat the operand as a mapping, which need not be used up.
func (rt *Runtime) takesKeys(operand Value, format textKind) bool {
	switch operand.(type) {
	case *Dict, *List, *Undefined, HasItems:
		return true
	case *Range:
		return !rt.Python.OpaqueRanges || format == kindMarkup
	case Bytes:
		return format != kindBytes
	}
	return format == kindMarkup && rt.Builtins.MarkupEscapesArguments
}

func (f *percentFormatter) accept(c byte) bool {
	found := f.rest != "" && f.rest[0] == c
	if found {
		f.rest = f.rest[1:]
	}
	return found
}

func (f *percentFormatter) nextArg() (Value, error) {
	if arg := f.lone; arg != nil {
		f.lone = nil
		return arg, nil
	}
	if len(f.args) == 0 {
		return nil, TypeError.New("not enough arguments for format string")
	}
	arg := f.args[0]
	f.args = f.args[1:]
	return arg, nil
}

func (f *percentFormatter) directive(spell bool) error {
	if f.accept('%') {
		f.out = append(f.out, '%')
		return nil
	}
	if f.accept('(') {
		if err := f.selectByKey(); err != nil {
			return err
		}
	}
	d, err := f.readDirective()
	if err != nil {
		return err
	}
	if d.verb == '%' && f.rt.Python.LoosePercent {
		return f.writeText(d, "%")
	}
	arg, err := f.nextArg()
	if (spell || !f.rt.SafeCollections) && err == nil {
		arg, err = f.rt.spelled(arg)
	}
	if err != nil {
		return err
	}
	return f.convert(d, arg)
}

func (f *percentFormatter) selectByKey() error {
	if f.mapping == nil {
		return TypeError.New("format requires a mapping")
	}
	end := closingIndex(f.rest, '(', ')')
	if end < 0 {
		return ValueError.New("incomplete format key")
	}
	key := f.kind.wrap(f.rest[:end])
	v, err := f.rt.Subscript(f.mapping, key)
	f.lone, f.rest = v, f.rest[end+1:]
	return err
}

// closingIndex finds the bracket that closes one opened just before text.
func closingIndex(text string, opening, closing byte) int {
	for i, depth := 0, 1; i < len(text); i++ {
		switch text[i] {
		case opening:
			depth++
		case closing:
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (f *percentFormatter) readFlags(d *directive) {
	for {
		switch {
		case f.accept('-'):
			d.leftAligned = true
		case f.accept('+'):
			d.sign = '+'
		case f.accept(' '):
			d.sign = max(d.sign, ' ')
		case f.accept('#'):
			d.alternate = true
		case f.accept('0'):
			d.fill, d.align = "0", '='
		default:
			return
		}
	}
}

func (f *percentFormatter) readDirective() (d directive, err error) {
	d.formatSpec = formatSpec{fill: " ", align: '>', precision: -1}
	f.readFlags(&d)
	if d.width, err = f.readCount(); err != nil {
		return d, err
	}
	d.leftAligned = d.leftAligned || d.width < 0
	if d.leftAligned {
		d.fill, d.align, d.width = " ", '<', max(d.width, -d.width)
	}
	if f.accept('.') {
		d.precision, err = f.readCount()
		d.precision = max(d.precision, 0)
	}
	_ = f.accept('h') || f.accept('l') || f.accept('L')
	if f.rest == "" {
		return d, cmp.Or(err, error(ValueError.New("incomplete format")))
	}
	verb, size := f.kind.first(f.rest)
	d.verb, f.rest = verb, f.rest[size:]
	return d, err
}

func (f *percentFormatter) readCount() (count int, err error) {
	if !f.accept('*') {
		count, f.rest = cutCount(f.rest, 0)
		return count, nil
	}
	arg, err := f.nextArg()
	count, ok := AsInt(arg)
	if err == nil && (!ok || f.kind == kindMarkup) {
		return 0, TypeError.New("* wants int")
	}
	return count, err
}

func (f *percentFormatter) convert(d directive, arg Value) error {
	text, err := "", error(nil)
	switch verb := d.verb; {
	case verb == 's', verb == 'b' && f.kind == kindBytes:
		text, err = f.asText(arg)
	case verb == 'r', verb == 'a' && f.rt.Python.ASCIIConversion:
		text, err = f.rt.Repr(arg)
		if f.kind == kindMarkup {
			text = EscapeHTML(text)
		}
		if verb == 'a' || f.kind == kindBytes {
			text = escapeNonASCII(text)
		}
	case verb == 'c' && f.kind != kindMarkup:
		text, err = f.asCharacter(arg)
		d.precision = -1
	case verb == 'd', strings.ContainsRune("iuoxX", verb):
		return f.writeInteger(d, arg)
	case strings.ContainsRune("eEfFgG", verb):
		return f.writeFloat(d, arg)
	default:
		return ValueError.New("unsupported format character %q", verb)
	}
	if err != nil || f.promoted {
		return err
	}
	if d.precision >= 0 {
		text = f.kind.prefix(text, d.precision)
	}
	return f.writeText(d, text)
}

func (f *percentFormatter) asText(arg Value) (string, error) {
	text, kind, isText := textOf(arg)
	switch f.kind {
	case kindMarkup:
		escaped, err := f.rt.Env.Escape(arg)
		return string(escaped), err
	case kindBytes:
		if !isText || kind != kindBytes {
			return "", TypeError.New("%%b requires a bytes-like object, not '%s'", f.rt.TypeName(arg)).About(arg)
		}
		return text, nil
	case kindByteStr:
		f.promoted = isText && !kind.binary()
		return f.rt.PyStr(arg)
	}
	return f.rt.Unicode(arg)
}

func (f *percentFormatter) asCharacter(arg Value) (string, error) {
	if text, kind, ok := textOf(arg); ok && kind.count(text) == 1 && (kind == kindBytes) == (f.kind == kindBytes) {
		return f.asText(arg)
	}
	if AsBig(arg) == nil {
		return "", TypeError.New("%%c requires int or char")
	}
	return f.kind.character(arg)
}

// character is the character with an integer's number.
func (k textKind) character(integer Value) (string, error) {
	if k.binary() {
		return byteOf(integer)
	}
	code, fits := AsInt(integer)
	if !fits || !isCodePoint(code) {
		return "", OverflowError.New("%%c arg not in range(0x110000)")
	}
	return string(AppendRune(nil, rune(code))), nil
}

func (f *percentFormatter) writeText(d directive, text string) (err error) {
	if d.align == '=' {
		d.fill, d.align = " ", '>'
	}
	f.out, err = f.rt.appendPadded(f.out, d.formatSpec, "", text, f.kind.count(text))
	return err
}

func (f *percentFormatter) writeInteger(d directive, arg Value) (err error) {
	decimal := d.radix() == 10
	if n, ok := arg.(Int); ok && decimal && d.width == 0 && d.precision < 0 && d.sign == 0 {
		f.out = strconv.AppendInt(f.out, int64(n), 10)
		return nil
	}
	takesFloats := decimal || f.rt.Python.LoosePercent
	// Markup wraps each argument in an object that int() accepts if it accepts the argument.
	if !takesFloats && (AsBig(arg) == nil || f.kind == kindMarkup) || !IsNumber(arg) && f.kind != kindMarkup {
		return f.rt.wrongType(arg, "%%%c format: a number is required, not %s", d.verb, f.rt.TypeName(arg))
	}
	if arg, err = f.rt.ToInt(arg); err != nil {
		return err
	}
	prefix, digits, err := f.rt.integerParts(arg, d.formatSpec)
	if err := cmp.Or(err, f.rt.Budget.AllowBytes(d.precision)); err != nil {
		return err
	}
	if f.rt.Python.LoosePercent && digits == "0" && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if f.rt.Python.LoosePercent && d.verb == 'o' && d.alternate {
		prefix, digits = strings.TrimSuffix(prefix, "0o"), "0"+strings.TrimPrefix(digits, "0")
	}
	f.out, err = f.rt.appendPadded(f.out, d.formatSpec, prefix, digits, len(digits))
	return err
}

func (f *percentFormatter) writeFloat(d directive, arg Value) (err error) {
	if !IsNumber(arg) && f.kind != kindMarkup {
		return f.rt.wrongType(arg, "%%%c format: a number is required, not %s", d.verb, f.rt.TypeName(arg))
	}
	if arg, err = f.rt.ToFloat(arg); err != nil {
		return err
	}
	sign, digits, err := f.rt.floatParts(float64(arg.(Float)), d.formatSpec)
	if err == nil {
		f.out, err = f.rt.appendPadded(f.out, d.formatSpec, sign, digits, len(digits))
	}
	return err
}
