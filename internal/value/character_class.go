package value

import "unicode"

// IsWord is \w in a Python pattern that knows Unicode.
func IsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// IsASCIISpace is \s in a Python pattern that does not know Unicode.
func IsASCIISpace(r rune) bool { return kindByteStr.isSpace(r) }
