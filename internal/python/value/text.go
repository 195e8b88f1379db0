package value

import (
	"strconv"
	"strings"
)

// Repr is Python's repr(v).
func (rt *Runtime) Repr(v Value) (string, error) {
	p := rt.newPrinter()
	return p.result(p.repr(v))
}

// PyStr is Python's str(v), or unicode(v) for text that is already unicode. It is the same in the
// safe dialect, and so is for Salt's own Python code.
func (rt *Runtime) PyStr(v Value) (string, error) {
	switch v := v.(type) {
	case Str:
		return string(v), nil
	case ByteStr:
		return string(v), nil
	case Markup:
		return string(v), nil
	case Int:
		return strconv.FormatInt(int64(v), 10), nil
	case Bool:
		if v {
			return "True", nil
		}
		return "False", nil
	}
	p := rt.newPrinter()
	return p.result(p.str(v))
}

// Unicode is PyStr where Python 2 needs unicode, and so cannot take a byte string that is not ASCII.
func (rt *Runtime) Unicode(v Value) (string, error) {
	if data, ok := v.(ByteStr); ok {
		return string(data), requireASCII(string(data), "decode")
	}
	return rt.PyStr(v)
}

// EscapeHTML escapes the five characters that markupsafe does.
func EscapeHTML(text string) string {
	const special = `&<>'"`
	if !strings.ContainsAny(text, special) {
		return text
	}
	entities := [...]string{"&amp;", "&lt;", "&gt;", "&#39;", "&#34;"}
	escaped := make([]byte, 0, len(text)+16)
	for i := range len(text) {
		if which := strings.IndexByte(special, text[i]); which >= 0 {
			escaped = append(escaped, entities[which]...)
		} else {
			escaped = append(escaped, text[i])
		}
	}
	return string(escaped)
}

// describe is a value's repr for a message: short, and never a failure.
func (rt *Runtime) describe(v Value) string {
	const longest = 80
	text, err := rt.Repr(v)
	switch {
	case err != nil:
		return "a " + rt.TypeName(v)
	case len(text) > longest:
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}
