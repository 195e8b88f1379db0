package value

import (
	"strings"
	"unicode"
)

// IsWord is \w in a Python pattern that knows Unicode.
func IsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// IsASCIISpace is \s in a Python pattern that does not know Unicode.
func IsASCIISpace(r rune) bool { return kindByteStr.isSpace(r) }

// IsSpace reports whether Python counts a character of text as whitespace.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

func (k textKind) isSpace(r rune) bool {
	if k.binary() {
		return r == ' ' || r >= '\t' && r <= '\r'
	}
	return IsSpace(r)
}

func (k textKind) isLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || !k.binary() && strings.ContainsRune("\v\f\x1c\x1d\x1e\u0085\u2028\u2029", r)
}

// IsIdentifier reports whether text could be a name in Python 3.
func IsIdentifier(text string) bool {
	for i, r := range text {
		if r != '_' && !unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) &&
			(i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)) {
			return false
		}
	}
	return text != ""
}

func isCodePoint(code int) bool { return code >= 0 && code <= unicode.MaxRune }
