package value

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// textKind is which of the four string types a string is.
type textKind uint8

const (
	kindStr textKind = iota
	kindMarkup
	kindByteStr
	kindBytes
)

// textOf is the content and kind of any of the four string types.
func textOf(v Value) (string, textKind, bool) {
	switch v := v.(type) {
	case Str:
		return string(v), kindStr, true
	case ByteStr:
		return string(v), kindByteStr, true
	case Markup:
		return string(v), kindMarkup, true
	case Bytes:
		return string(v), kindBytes, true
	case *SLSString:
		return textOf(v.Plain)
	}
	return "", 0, false
}

func (k textKind) wrap(text string) Value {
	switch k {
	case kindMarkup:
		return Markup(text)
	case kindByteStr:
		return ByteStr(text)
	case kindBytes:
		return Bytes(text)
	}
	return Str(text)
}

// binary reports whether each byte is a character.
func (k textKind) binary() bool { return k >= kindByteStr }

// count is the number of characters.
func (k textKind) count(text string) int {
	if k.binary() {
		return len(text)
	}
	return RuneCount(text)
}

// first is the first character of a text that is not empty.
func (k textKind) first(text string) (r rune, size int) {
	if k.binary() || text[0] < utf8.RuneSelf {
		return rune(text[0]), 1
	}
	return DecodeRune(text)
}

// last is the last character of a text that is not empty.
func (k textKind) last(text string) (r rune, size int) {
	start := len(text) - 1
	for !k.binary() && start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	r, _ = k.first(text[start:])
	return r, len(text) - start
}

// prefix is at most the first count characters.
func (k textKind) prefix(text string, count int) string {
	end := 0
	for ; count > 0 && end < len(text); count-- {
		_, size := k.first(text[end:])
		end += size
	}
	return text[:end]
}

// unify is the kind in which Python works on two strings together. Python 2 takes a byte string
// for unicode if it is ASCII; Python 3 never mixes the two.
func unify(a string, aKind textKind, b string, bKind textKind) (textKind, error) {
	switch {
	case aKind == bKind:
		return aKind, nil
	case aKind == kindBytes || bKind == kindBytes:
		return 0, TypeError.New("str and bytes cannot be mixed")
	case aKind == kindByteStr:
		return kindStr, requireASCII(a, "decode")
	case bKind == kindByteStr:
		return aKind, requireASCII(b, "decode")
	}
	return aKind, nil
}

// requireASCII is the failure, if any, of Python 2's implicit conversion between str and unicode.
func requireASCII(text, direction string) error {
	if IsASCII(text) {
		return nil
	}
	return UnicodeError.New("'ascii' codec can't %s %s: Python 2 converts between str and unicode only if they are ASCII",
		direction, appendQuoted(nil, kindStr.prefix(text, 40), quoteBytes))
}

// RuneCount is the number of characters in a Str.
func RuneCount(text string) int {
	count := 0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

// AppendRune is utf8.AppendRune that also writes the lone surrogates a Str may hold.
func AppendRune(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	return utf8.AppendRune(out, r)
}

// Runes is the characters of a Str, with its lone surrogates.
func Runes(text string) []rune {
	runes := make([]rune, 0, len(text))
	for text != "" {
		r, size := kindStr.first(text)
		runes, text = append(runes, r), text[size:]
	}
	return runes
}

func allCharacters(text string, test func(rune) bool) bool {
	for text != "" {
		r, size := kindStr.first(text)
		if !test(r) {
			return false
		}
		text = text[size:]
	}
	return true
}

// SplitLines is the splitlines method of text.
func SplitLines(text string, keepEnds bool) []string { return kindStr.splitLines(text, keepEnds) }

func (k textKind) splitLines(text string, keepEnds bool) []string {
	lines, start := make([]string, 0, strings.Count(text, "\n")+1), 0
	for i := 0; i < len(text); {
		if text[i] >= ' ' && text[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := k.first(text[i:])
		end := i
		i += size
		if !k.isLineBreak(r) {
			continue
		}
		if r == '\r' && i < len(text) && text[i] == '\n' {
			i++
		}
		if keepEnds {
			end = i
		}
		lines, start = append(lines, text[start:end]), i
	}
	if start < len(text) {
		lines = append(lines, text[start:])
	}
	return lines
}

// indexedText is a string with the place of each character.
type indexedText struct {
	text   string
	starts []int32 // nil if each byte is a character; else one more than there are characters
}

// indexed remembers the last long text, so that a loop over its indexes is not quadratic.
func (rt *Runtime) indexed(text string, kind textKind) indexedText {
	const worthKeeping = 64
	switch {
	case kind.binary():
		return indexedText{text: text}
	case text == rt.lastIndexed.text:
		return rt.lastIndexed
	}
	t := indexedText{text: text}
	if !IsASCII(text) {
		t.starts = make([]int32, 0, RuneCount(text)+1)
		for i := range len(text) + 1 {
			if i == len(text) || utf8.RuneStart(text[i]) {
				t.starts = append(t.starts, int32(i))
			}
		}
	}
	if len(text) >= worthKeeping {
		rt.lastIndexed = t
	}
	return t
}

func (t indexedText) len() int {
	if t.starts == nil {
		return len(t.text)
	}
	return len(t.starts) - 1
}

func (t indexedText) between(start, stop int) string {
	if t.starts == nil {
		return t.text[start:stop]
	}
	return t.text[t.starts[start]:t.starts[stop]]
}

// DecodeRune is utf8.DecodeRuneInString that also reads the lone surrogates a Str may hold.
func DecodeRune(text string) (r rune, size int) {
	if len(text) >= 3 && text[0] == 0xed && text[1]&0xe0 == 0xa0 && text[2]&0xc0 == 0x80 {
		return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(text)
}
