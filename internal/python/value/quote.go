package value

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// quoteStyle is which characters a repr leaves as they are.
type quoteStyle struct {
	binary         bool // each byte is a character
	unicodeVersion int  // whose printable characters are left; if zero, only those of ASCII are
}

var quoteBytes, quoteASCII = quoteStyle{binary: true}, quoteStyle{}

func appendQuoted(out []byte, text string, style quoteStyle) []byte {
	quote := byte('\'')
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	return append(appendEscaped(append(out, quote), text, style, quote), quote)
}

// appendEscaped writes the body of a literal that quote delimits; a quote of 0 escapes neither kind.
func appendEscaped(out []byte, text string, style quoteStyle, quote byte) []byte {
	for text != "" {
		r, size := rune(text[0]), 1
		if r >= utf8.RuneSelf && !style.binary {
			r, size = DecodeRune(text)
		}
		switch {
		case r == '\\' || r == rune(quote) && quote != 0:
			out = append(out, '\\', byte(r))
		case r >= ' ' && r < 0x7f, style.unicodeVersion > 0 && isPrintable(r, style.unicodeVersion):
			out = append(out, text[:size]...)
		case r == '\n':
			out = append(out, `\n`...)
		case r == '\r':
			out = append(out, `\r`...)
		case r == '\t':
			out = append(out, `\t`...)
		default:
			out = appendCodePoint(out, r)
		}
		text = text[size:]
	}
	return out
}

func appendCodePoint(out []byte, r rune) []byte {
	switch {
	case r <= 0xff:
		return fmt.Appendf(out, `\x%02x`, r)
	case r <= 0xffff:
		return fmt.Appendf(out, `\u%04x`, r)
	}
	return fmt.Appendf(out, `\U%08x`, r)
}

// Unescape decodes the backslash escapes in the body of a literal, as Jinja does.
func (rt *Runtime) Unescape(body string) (string, error) { return rt.unescape(body, false) }

// unescape is the unicode-escape codec, or string-escape if binary.
func (rt *Runtime) unescape(body string, binary bool) (string, error) {
	if !strings.Contains(body, `\`) {
		return body, nil
	}
	out := make([]byte, 0, len(body))
	for {
		before, rest, found := strings.Cut(body, `\`)
		out = append(out, before...)
		if !found {
			return string(out), nil
		}
		r, size, err := rt.readEscape(rest, binary)
		switch {
		case err != nil:
			return "", err
		case r >= 0 && binary:
			out = append(out, byte(r))
		case r >= 0:
			out = AppendRune(out, r)
		}
		body = rest[size:]
	}
}

// readEscape reads what follows a backslash. The character is negative if there is none to write.
func (rt *Runtime) readEscape(text string, binary bool) (r rune, size int, err error) {
	if text == "" {
		return 0, 0, UnicodeError.New(`\ at end of string`)
	}
	if which := strings.IndexByte(`\'"abfnrtv`, text[0]); which >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[which]), 1, nil
	}
	switch letter := text[0]; {
	case letter == '\n':
		return -1, 1, nil
	case digitValue(letter) < 8:
		for ; size < min(3, len(text)) && digitValue(text[size]) < 8; size++ {
			r = r*8 + rune(text[size]-'0')
		}
		return r, size, nil
	case letter == 'x':
		return readHexEscape(text, 2)
	case binary:
	case letter == 'u':
		return readHexEscape(text, 4)
	case letter == 'U':
		return readHexEscape(text, 8)
	case letter == 'N':
		return rt.readNamedEscape(text)
	}
	return '\\', 0, nil
}

func (rt *Runtime) readNamedEscape(text string) (r rune, size int, err error) {
	escape, _, closed := strings.Cut(text, "}")
	name, opened := strings.CutPrefix(escape, "N{")
	if !opened || !closed || name == "" {
		return 0, 0, UnicodeError.New(`malformed \N character escape`)
	}
	r, known := CharacterNamed(name, rt.Python.UnicodeVersion)
	if !known {
		return 0, 0, UnicodeError.New("unknown Unicode character name '%s'", name).WithAdvice(`write its number, as \uXXXX`)
	}
	return r, len(escape) + len("}"), nil
}

func readHexEscape(text string, digits int) (r rune, size int, err error) {
	code := 0
	for i := 1; i <= digits; i++ {
		if i >= len(text) || digitValue(text[i]) >= 16 {
			return 0, 0, UnicodeError.New(`truncated \%c%s escape`, text[0], strings.Repeat("X", digits))
		}
		code = code*16 + digitValue(text[i])
	}
	if code > unicode.MaxRune {
		return 0, 0, UnicodeError.New("illegal Unicode character")
	}
	return rune(code), 1 + digits, nil
}

// digitValue is the value of a digit in any base up to 36, or 36 for another character.
func digitValue(c byte) int {
	switch lower := c | 0x20; {
	case c >= '0' && c <= '9':
		return int(c - '0')
	case lower >= 'a' && lower <= 'z':
		return int(lower-'a') + 10
	}
	return 36
}
