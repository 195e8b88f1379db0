package yamlio

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

func (o *outliner) checkCharacters() *fault {
	for i := 0; ; i++ {
		i = skipPrintable(o.text, i)
		if i == len(o.text) {
			return nil
		}
		c := o.text[i]
		if c == '\n' || c == '\t' || c == '\r' {
			continue
		}
		r, size := utf8.DecodeRuneInString(o.text[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			return faultAt(i, "the text is not valid UTF-8 (byte 0x%02x)", c)
		case r < 0xa0 && r != 0x85, r == 0xfffe, r == 0xffff:
			return faultAt(i, "the special character %U is not allowed in YAML", r).hinting(escapeHint(r))
		case r > 0xffff && o.strict && o.pure:
			return faultAt(i, "this Salt does not allow the special character %U in YAML", r).hinting(escapeHint(r))
		}
		i += size - 1
	}
}

// skipPrintable is the offset of the first byte from i on that is not printable ASCII.
// It tests eight bytes at a time.
func skipPrintable(text string, i int) int {
	const ones = 0x0101010101010101
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		if outside := (word | (word + ones) | (word - ' '*ones)) & (0x80 * ones); outside != 0 {
			return i + bits.TrailingZeros64(outside)/8
		}
	}
	for i < len(text) && isPrintableASCII(text[i]) {
		i++
	}
	return i
}

func (o *outliner) at(i int) byte {
	if i < len(o.text) {
		return o.text[i]
	}
	return 0
}

// breakAt is the length of the line break at an offset, or 0.
func (o *outliner) breakAt(i int) int {
	switch o.at(i) {
	case '\n':
		return 1
	case '\r':
		if o.at(i+1) == '\n' {
			return 2
		}
		return 1
	case 0xc2:
		if o.at(i+1) == 0x85 {
			return 2
		}
	case 0xe2:
		if o.at(i+1) == 0x80 && (o.at(i+2) == 0xa8 || o.at(i+2) == 0xa9) { // U+2028 and U+2029
			return 3
		}
	}
	return 0
}

// blankAt reports whether white space, or the end of the text, is at an offset.
func (o *outliner) blankAt(i int) bool {
	c := o.at(i)
	return c <= ' ' || c >= utf8.RuneSelf && o.breakAt(i) > 0
}

// lineEnd is the offset of the first line break from i on, or the end of the text.
func (o *outliner) lineEnd(i int) int {
	for ; ; i++ {
		i = skipPrintable(o.text, i)
		if i == len(o.text) || o.breakAt(i) > 0 {
			return i
		}
	}
}

// takeBreak moves past a line break, if one is next.
func (o *outliner) takeBreak() bool {
	size := o.breakAt(o.pos)
	if size > 0 {
		o.pos += size
		o.lineStart = o.pos
	}
	return size > 0
}

func (o *outliner) skipSpaces(tabsToo bool) {
	i := o.pos
	for i < len(o.text) && (o.text[i] == ' ' || tabsToo && o.text[i] == '\t') {
		i++
	}
	o.pos = i
}

func (o *outliner) column() int { return o.pos - o.lineStart }

func isDigit(c byte) bool          { return '0' <= c && c <= '9' }
func isLetter(c byte) bool         { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isPrintableASCII(c byte) bool { return ' ' <= c && c <= '~' }
