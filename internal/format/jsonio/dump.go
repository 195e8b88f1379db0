package jsonio

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Options are the arguments of json.dumps. The zero Options write one line, in each map's own order.
type Options struct {
	SortKeys bool
	// Indent is a number of spaces or a string for each level; nil or None keeps to one line.
	Indent value.Value
	// Separators, if set, stand between items and after keys.
	Separators *[2]string
	ASCII      bool // ensure_ascii
	SkipKeys   bool // leave out keys that JSON cannot hold
	RefuseNaN  bool // allow_nan=False
	// Default, if set, gives a stand-in for a value that JSON cannot hold.
	Default func(value.Value) (value.Value, error)
}

// Dump is json.dumps.
func Dump(rt *value.Runtime, v value.Value, options Options) (string, error) {
	w := writer{rt: rt, Options: options, multiline: !value.IsNone(options.Indent), comma: ", ", colon: ": "}
	switch {
	case options.Separators != nil:
		w.comma, w.colon = options.Separators[0], options.Separators[1]
	case w.multiline && !rt.Serializers.JSON.SpaceAtLineEnd:
		w.comma = ","
	}
	if _, isText := value.AsString(v); w.multiline && !isText {
		w.indent, w.badIndent = indentUnit(rt, options.Indent)
		if w.badIndent != nil && rt.Serializers.JSON.TextIndent {
			return "", w.badIndent
		}
	}
	if err := w.value(v); err != nil {
		return "", err
	}
	return string(w.out), nil
}

func indentUnit(rt *value.Runtime, indent value.Value) (string, error) {
	if text, ok := value.AsString(indent); ok && rt.Serializers.JSON.TextIndent {
		return text, nil
	}
	width, ok := value.AsInt(indent)
	if !ok {
		return "", value.TypeError.New("the indent of JSON must be a whole number, not %s", indent.Type()).About(indent)
	}
	if err := rt.Budget.AllowBytes(width); err != nil {
		return "", err
	}
	return strings.Repeat(" ", max(width, 0)), nil
}

// usualMember is the bytes that an item, or a key with its value, seldom exceeds.
const usualMember = 128

type writer struct {
	Options
	rt                   *value.Runtime
	out                  []byte
	comma, colon, indent string
	multiline            bool
	badIndent            error // Python 2 notices only when it first indents
	level                int
}

func (w *writer) value(v value.Value) error {
	if text, ok := value.AsString(v); ok {
		return w.string(text)
	}
	if spelling, ok, err := w.literal(v); ok {
		w.out = append(w.out, spelling...)
		return err
	}
	if err := w.rt.Budget.Enter(); err != nil {
		return err
	}
	defer w.rt.Budget.Leave()
	if items, ok := value.AsSequence(v); ok {
		return w.array(items)
	}
	if dict, ok := v.(*value.Dict); ok {
		return w.object(dict)
	}
	if w.Default == nil {
		return refuse(v)
	}
	standIn, err := w.Default(v)
	if err != nil {
		return err
	}
	return w.value(standIn)
}

func refuse(v value.Value) error {
	failure := value.TypeError.New("a value of type %s is not JSON serializable", v.Type()).About(v)
	switch v := v.(type) {
	case *value.Undefined:
		return value.TypeError.New("%s, so it is not JSON serializable", v.Fail()).About(v)
	case value.Iterable:
		failure.Advice = "make it a list first, with |list"
	}
	return failure
}

// literal is the spelling of a number, a bool or None.
func (w *writer) literal(v value.Value) (spelling string, ok bool, err error) {
	switch v := v.(type) {
	case value.NoneType:
		return "null", true, nil
	case value.Bool:
		return strconv.FormatBool(bool(v)), true, nil
	case value.Int:
		return strconv.FormatInt(int64(v), 10), true, nil
	case *value.BigInt:
		spelling, err = w.rt.PyStr(v)
		return spelling, true, err
	case value.Float:
		spelling, err = w.float(float64(v))
		return spelling, true, err
	}
	return "", false, nil
}

func (w *writer) float(f float64) (string, error) {
	switch {
	case !math.IsNaN(f) && !math.IsInf(f, 0):
		return value.FloatRepr(f), nil
	case w.RefuseNaN:
		return "", value.ValueError.New("JSON cannot hold %s unless allow_nan is set", value.FloatRepr(f))
	case f > 0:
		return "Infinity", nil
	case f < 0:
		return "-Infinity", nil
	}
	return "NaN", nil
}

func (w *writer) array(items []value.Value) error {
	if len(items) == 0 {
		w.out = append(w.out, "[]"...)
		return nil
	}
	if err := w.open('['); err != nil {
		return err
	}
	for i, item := range items {
		if err := w.separate(i); err != nil {
			return err
		}
		if err := w.value(item); err != nil {
			return err
		}
	}
	return w.close(']')
}

func (w *writer) object(dict *value.Dict) error {
	if dict.Len() == 0 {
		w.out = append(w.out, "{}"...)
		return nil
	}
	keys := dict.Keys()
	if w.SortKeys {
		if err := w.rt.Sort(keys, nil, false); err != nil {
			return err
		}
	}
	if err := w.open('{'); err != nil {
		return err
	}
	written := 0
	for _, key := range keys {
		name, ok, err := w.keyName(key)
		if ok && err == nil {
			err = w.member(written, name, dict.Find(key))
			written++
		}
		if err != nil {
			return err
		}
	}
	return w.close('}')
}

func (w *writer) keyName(key value.Value) (name string, ok bool, err error) {
	if _, isBool := key.(value.Bool); isBool && w.rt.Serializers.JSON.CapitalBoolKeys && !w.multiline && !w.SortKeys {
		name, err = w.rt.PyStr(key)
		return name, true, err
	}
	if name, ok = value.AsString(key); !ok {
		name, ok, err = w.literal(key)
	}
	if !ok && !w.SkipKeys {
		err = value.TypeError.New("a key in JSON must be a string, a number, a bool or None, not %s", key.Type()).About(key)
	}
	return name, ok, err
}

func (w *writer) member(index int, name string, v value.Value) error {
	if err := w.separate(index); err != nil {
		return err
	}
	if err := w.string(name); err != nil {
		return err
	}
	w.out = append(w.out, w.colon...)
	return w.value(v)
}

func (w *writer) open(bracket byte) error {
	w.out = append(w.out, bracket)
	w.level++
	return w.newline()
}

func (w *writer) close(bracket byte) error {
	w.level--
	err := w.newline()
	w.out = append(w.out, bracket)
	return err
}

// separate comes before the member with this index.
func (w *writer) separate(index int) error {
	if cap(w.out)-len(w.out) < usualMember {
		w.out = slices.Grow(w.out, len(w.out)+usualMember) // doubling leaves less garbage than append's quarters
	}
	if err := w.rt.Budget.Step(); err != nil || index == 0 {
		return err
	}
	w.out = append(w.out, w.comma...)
	return w.newline()
}

func (w *writer) newline() error {
	if err := w.rt.Budget.AllowBytes(len(w.out) + w.level*len(w.indent)); err != nil || !w.multiline {
		return err
	}
	w.out = append(w.out, '\n')
	for range w.level {
		w.out = append(w.out, w.indent...)
	}
	return w.badIndent
}

func (w *writer) string(text string) error {
	w.out = append(w.out, '"')
	run := 0
	for i := 0; i < len(text); {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' && (c < 0x7f || !w.ASCII) {
			i++
			continue
		}
		char, size := value.DecodeRune(text[i:])
		if size == 1 && c >= utf8.RuneSelf {
			return value.UnicodeError.New("a string for JSON is not UTF-8: it has the byte 0x%02x", c)
		}
		w.out = appendEscape(append(w.out, text[run:i]...), char)
		i += size
		run = i
		if err := w.rt.Budget.AllowBytes(len(w.out)); err != nil {
			return err
		}
	}
	w.out = append(append(w.out, text[run:]...), '"')
	return w.rt.Budget.AllowBytes(len(w.out))
}

func appendEscape(out []byte, char rune) []byte {
	if i := strings.IndexRune(escapedChars, char); i >= 0 {
		return append(out, '\\', escapeLetters[i])
	}
	if char > 0xffff {
		high, low := utf16.EncodeRune(char)
		return fmt.Appendf(out, `\u%04x\u%04x`, high, low)
	}
	return fmt.Appendf(out, `\u%04x`, char)
}
