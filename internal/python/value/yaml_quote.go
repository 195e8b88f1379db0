package value

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// YAMLWriter is how a YAML emitter spells characters. Salt prints some strings in this way too.
type YAMLWriter struct {
	Pure    bool // PyYAML's emitter, not libyaml's
	Unicode bool // allow_unicode
}

// Folding is where a scalar starts, where its later lines start, and the column after which a line is full.
type Folding struct{ Column, Margin, Width int }

const (
	nextLine       = 0x85
	lineSeparator  = 0x2028
	paragraphBreak = 0x2029
)

// IsBreak reports whether a character ends a line.
func (w YAMLWriter) IsBreak(char rune) bool {
	return char == '\n' || char == nextLine || char == lineSeparator || char == paragraphBreak || char == '\r' && !w.Pure
}

// IsPrintable reports whether a character may stand for itself outside double quotes.
func (w YAMLWriter) IsPrintable(char rune) bool {
	switch {
	case char < utf8.RuneSelf:
		return char == '\n' || char >= ' ' && char <= '~'
	case !w.Unicode:
		return false
	case char == nextLine:
		return w.Pure
	case char > 0xffff:
		return w.Pure && char < utf8.MaxRune
	}
	return char >= 0xa0 && char < 0xd800 || char >= 0xe000 && char <= 0xfffd && char != 0xfeff
}

// DoubleQuoted is the lines of text in double quotes, without their margins.
func (w YAMLWriter) DoubleQuoted(text string, folding Folding) (lines []string) {
	line, column := append(make([]byte, 0, len(text)+len(`""`)), '"'), folding.Column+1
	fold := func(ending, rest string) {
		lines, line, column = append(lines, string(line)+ending), line[:0], folding.Margin
		if rest[0] == ' ' {
			line, column = append(line, '\\'), column+1
		}
	}
	afterEscape := false
	for at := 0; at < len(text); {
		char, size := DecodeRune(text[at:])
		escaped := char == '"' || char == '\\' || char > 0xffff || w.IsBreak(char) || !w.IsPrintable(char)
		inside := at > 0 && at+size < len(text)
		switch {
		case escaped:
			escape := yamlEscape(char)
			line, column = append(line, escape...), column+len(escape)
			if w.Pure && inside && column-1 > folding.Width {
				fold(`\`, text[at+size:])
			}
		case !w.Pure && char == ' ' && inside && text[at-1] != ' ' && column > folding.Width:
			fold("", text[at+1:])
		default:
			if w.Pure && inside && (char == ' ' || afterEscape) && column > folding.Width {
				fold(`\`, text[at:])
			}
			line, column = append(line, text[at:at+size]...), column+1
		}
		at, afterEscape = at+size, escaped
	}
	return append(lines, string(line)+`"`)
}

func yamlEscape(char rune) string {
	const (
		named   = "\x00\a\b\t\n\v\f\r\x1b\"\\"
		escapes = `\0\a\b\t\n\v\f\r\e\"\\`
	)
	switch i := strings.IndexRune(named, char); {
	case i >= 0:
		return escapes[2*i : 2*i+2]
	case char == nextLine:
		return `\N`
	case char == 0xa0:
		return `\_`
	case char == lineSeparator:
		return `\L`
	case char == paragraphBreak:
		return `\P`
	case char <= 0xff:
		return fmt.Sprintf(`\x%02X`, char)
	case char <= 0xffff:
		return fmt.Sprintf(`\u%04X`, char)
	}
	return fmt.Sprintf(`\U%08X`, char)
}
