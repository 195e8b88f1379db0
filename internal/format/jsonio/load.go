// Package jsonio reads and writes JSON as Python's json module does.
//
// encoding/json cannot stand in: Python takes NaN and lone surrogates, keeps integers exact,
// and spaces its output differently.
package jsonio

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Load is json.loads. Text that is not JSON fails with a ValueError, placed by text's source map.
func Load(rt *value.Runtime, text *source.Text) (value.Value, error) {
	return load(rt, text, value.Plain)
}

// LoadOrdered is Load with an OrderedDict for each object.
func LoadOrdered(rt *value.Runtime, text *source.Text) (value.Value, error) {
	return load(rt, text, value.Ordered)
}

func load(rt *value.Runtime, text *source.Text, kind value.DictKind) (value.Value, error) {
	r := reader{rt: rt, origin: text, text: text.String, kind: kind}
	v, err := r.value()
	if err != nil {
		return nil, err
	}
	r.skipSpace()
	if r.at < len(r.text) {
		return nil, r.fail("there is more text after the value")
	}
	value.LinkPrinted(v, text)
	return v, nil
}

type reader struct {
	rt     *value.Runtime
	origin *source.Text
	text   string
	at     int
	kind   value.DictKind
}

func (r *reader) fail(cause string) error {
	return r.origin.ErrorAt(r.at, "%w", value.ValueError.New("invalid JSON: %s", cause).WithKind(source.InvalidJSON))
}

// peek is the next byte, or 0 at the end.
func (r *reader) peek() byte {
	if r.at < len(r.text) {
		return r.text[r.at]
	}
	return 0
}

func (r *reader) skipSpace() {
	for c := r.peek(); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = r.peek() {
		r.at++
	}
}

func (r *reader) take(word string) bool {
	if !strings.HasPrefix(r.text[r.at:], word) {
		return false
	}
	r.at += len(word)
	return true
}

func (r *reader) value() (value.Value, error) {
	r.skipSpace()
	switch {
	case r.peek() == '"':
		return r.string()
	case r.take("{"):
		dict := r.rt.NewDict(r.kind)
		return dict, r.members("}", func() error { return r.pair(dict) })
	case r.take("["):
		list := value.NewList()
		return list, r.members("]", func() error {
			r.skipSpace()
			origin := r.origin.At(r.at)
			item, err := r.value()
			list.AppendAt(item, origin)
			return err
		})
	case r.take("null"):
		return value.None, nil
	case r.take("true"):
		return value.Bool(true), nil
	case r.take("false"):
		return value.Bool(false), nil
	}
	return r.number()
}

// members reads what stands between commas, up to the closing bracket.
func (r *reader) members(closing string, member func() error) error {
	if err := r.rt.Budget.Enter(); err != nil {
		return err
	}
	defer r.rt.Budget.Leave()
	r.skipSpace()
	if r.take(closing) {
		return nil
	}
	for count := 1; ; count++ {
		if err := r.rt.Budget.AllowItems(count); err != nil {
			return err
		}
		if err := member(); err != nil {
			return err
		}
		r.skipSpace()
		if r.take(closing) {
			return nil
		}
		if !r.take(",") {
			return r.fail("expected ',' or '" + closing + "'")
		}
		comma := r.at - 1
		r.skipSpace()
		if r.take(closing) {
			r.at = comma
			return r.fail("a ',' cannot come just before '" + closing + "'")
		}
	}
}

func (r *reader) pair(dict *value.Dict) error {
	r.skipSpace()
	if r.peek() != '"' {
		return r.fail("expected a key in double quotes")
	}
	offset := r.at
	key, err := r.string()
	if err != nil {
		return err
	}
	r.skipSpace()
	if !r.take(":") {
		return r.fail("expected ':' after the key")
	}
	v, err := r.value()
	if err == nil {
		dict.SetAt(key, v, r.origin.At(offset))
	}
	return err
}

func (r *reader) digits() bool {
	start := r.at
	for c := r.peek(); '0' <= c && c <= '9'; c = r.peek() {
		r.at++
	}
	return r.at > start
}

func (r *reader) number() (value.Value, error) {
	start := r.at
	whole := false
	if !r.take("NaN") && !r.take("Infinity") && !r.take("-Infinity") {
		r.take("-")
		if !r.take("0") && !r.digits() {
			r.at = start
			return nil, r.fail("expected a value")
		}
		whole = !r.fractionOrExponent()
	}
	spelling := r.text[start:r.at]
	if !whole {
		f, _ := strconv.ParseFloat(spelling, 64) // out of range is infinite in Python too
		return value.Float(f), nil
	}
	if n, err := strconv.ParseInt(spelling, 10, 64); err == nil {
		return value.Int(n), nil
	}
	return r.rt.ParseInt(spelling, 10)
}

func (r *reader) fractionOrExponent() bool {
	start, end := r.at, r.at
	if r.take(".") && r.digits() {
		end = r.at
	}
	r.at = end
	if r.take("e") || r.take("E") {
		if !r.take("+") {
			r.take("-")
		}
		if r.digits() {
			end = r.at
		}
	}
	r.at = end
	return end > start
}

func (r *reader) string() (value.Value, error) {
	opening := r.at
	var unescaped []byte
	r.at++
	for run := r.at; r.at < len(r.text); {
		switch c := r.text[r.at]; {
		case c == '"':
			text := r.text[run:r.at]
			r.at++
			if unescaped != nil {
				text = string(unescaped) + text
			}
			return value.Str(text), nil
		case c == '\\':
			unescaped = append(unescaped, r.text[run:r.at]...)
			char, ok := r.escape()
			if !ok {
				return nil, r.fail("unknown escape in a string")
			}
			unescaped, run = value.AppendRune(unescaped, char), r.at
		case c < ' ':
			return nil, r.fail("a line break or control character in a string must be escaped")
		case c < utf8.RuneSelf:
			r.at++
		default:
			_, size := value.DecodeRune(r.text[r.at:])
			if size == 1 {
				return nil, r.fail("a string is not UTF-8")
			}
			r.at += size
		}
	}
	r.at = opening
	return nil, r.fail("a string is never closed")
}

// The characters that have an escape of one letter, and those letters.
const (
	escapedChars  = "\"\\\b\f\n\r\t/"
	escapeLetters = `"\bfnrt/`
)

func (r *reader) escape() (rune, bool) {
	if r.at+1 < len(r.text) {
		if i := strings.IndexByte(escapeLetters, r.text[r.at+1]); i >= 0 {
			r.at += 2
			return rune(escapedChars[i]), true
		}
	}
	char, ok := r.codeUnit()
	if !ok {
		return 0, false
	}
	r.at += len(`\u0000`)
	if low, ok := r.codeUnit(); ok {
		if joined := utf16.DecodeRune(char, low); joined != utf8.RuneError {
			r.at += len(`\u0000`)
			return joined, true
		}
	}
	return char, true
}

// codeUnit is the value of the \u escape that comes next.
func (r *reader) codeUnit() (rune, bool) {
	hex, ok := strings.CutPrefix(r.text[r.at:], `\u`)
	if !ok || len(hex) < 4 {
		return 0, false
	}
	unit, err := strconv.ParseUint(hex[:4], 16, 16)
	return rune(unit), err == nil
}
