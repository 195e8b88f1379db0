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

// Text is a value as Jinja turns it into text, for ~ and for filters.
func (rt *Runtime) Text(v Value) (string, error) {
	if text, ok := v.(Str); ok {
		return string(text), nil
	}
	if !isCollection(v) {
		return rt.Unicode(v)
	}
	convert := rt.Unicode
	if rt.SafeCollections {
		convert = rt.spell
	}
	text, err := convert(v)
	if rt.Observer != nil && err == nil {
		rt.Observer.Converted(v, text)
	}
	return text, err
}

// SoftText is Text as a value. Markup stays Markup.
func (rt *Runtime) SoftText(v Value) (Value, error) {
	switch v.(type) {
	case Str, Markup:
		return v, nil
	case *SLSString:
		if !rt.Python.ByteStrings {
			return v, nil
		}
	}
	text, err := rt.Text(v)
	return Str(text), err
}

// Print is what {{ v }} writes. Between double quotes, the safe dialect prints as Salt does.
func (rt *Runtime) Print(v Value, inQuotes bool) (string, error) {
	switch v := v.(type) {
	case Str:
		return string(v), nil
	case *Dict, *List, *Tuple, *Set, *DictView:
		if inQuotes || !rt.SafeCollections {
			p := rt.newPrinter()
			p.finalized = true
			return p.result(p.str(v))
		}
		if isCollection(v) {
			return rt.spell(v)
		}
	}
	return rt.Text(v)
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

// Escape is markupsafe.escape.
func (rt *Runtime) Escape(v Value) (Markup, error) {
	if markup, ok := v.(Markup); ok {
		return markup, nil
	}
	if template, ok := v.(Sourced); ok {
		return Markup(template.Source().String), nil
	}
	text, err := rt.Unicode(v)
	if err != nil {
		return "", err
	}
	text = EscapeHTML(text)
	return Markup(text), rt.AllowBytes(len(text))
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
