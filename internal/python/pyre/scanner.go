package pyre

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/python/value"
)

const endOfText rune = -1

// scanner reads a pattern or a replacement. After its first failure it reads as if at the end.
type scanner struct {
	text           []rune
	next           int
	loose          bool // dialect.Patterns.LooseSyntax
	unicodeVersion int
	err            error
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = PatternError.New("bad regular expression %q: %s at position %d", string(s.text), fmt.Sprintf(format, args...), s.next)
	}
}

func (s *scanner) peekAt(ahead int) rune {
	if s.err != nil || s.next+ahead >= len(s.text) {
		return endOfText
	}
	return s.text[s.next+ahead]
}

func (s *scanner) peek() rune { return s.peekAt(0) }

func (s *scanner) read() rune {
	r := s.peek()
	if r != endOfText {
		s.next++
	}
	return r
}

func (s *scanner) accept(r rune) bool {
	found := s.peek() == r
	if found {
		s.next++
	}
	return found
}

// readWhile reads at most limit characters that pass a test.
func (s *scanner) readWhile(limit int, test func(rune) bool) string {
	start := s.next
	for s.next-start < limit && s.peek() != endOfText && test(s.peek()) {
		s.next++
	}
	return string(s.text[start:s.next])
}

// readName reads a group's name or number, and the character that ends it.
func (s *scanner) readName(terminator rune) string {
	name := s.readWhile(len(s.text), func(r rune) bool { return r != terminator })
	if !s.accept(terminator) {
		s.fail("missing %c, unterminated name", terminator)
	} else if name == "" {
		s.fail("missing group name")
	}
	return name
}

// controlEscape is the character for a letter such as the n of \n.
func controlEscape(letter rune) (rune, bool) {
	if which := strings.IndexRune(`abfnrtv\`, letter); which >= 0 {
		return rune("\a\b\f\n\r\t\v\\"[which]), true
	}
	return 0, false
}

// octal reads the rest of an octal escape.
func (s *scanner) octal(first rune) rune {
	digits := string(first) + s.readWhile(2, isOctal)
	code, _ := strconv.ParseInt(digits, 8, 32)
	if code > 0xff && !s.loose {
		s.fail(`octal escape value \%s outside of range 0-0o377`, digits)
	}
	return rune(code & 0xff)
}

// numbered reads the rest of an escape that begins with a digit: a group's number, or else a character.
func (s *scanner) numbered(first rune) (group int, character rune) {
	if first == '0' || isOctal(first) && isOctal(s.peek()) && isOctal(s.peekAt(1)) {
		return 0, s.octal(first)
	}
	group, _ = strconv.Atoi(string(first) + s.readWhile(1, isDigit))
	return group, 0
}

func (s *scanner) hex(letter rune, length int) rune {
	digits := s.readWhile(length, func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) })
	code, _ := strconv.ParseInt(digits, 16, 64)
	if len(digits) != length || code > unicode.MaxRune {
		s.fail(`incomplete escape \%c%s`, letter, digits)
		return 0
	}
	return rune(code)
}

// character reads the rest of an escape in a pattern that stands for one character.
func (s *scanner) character(letter rune) rune {
	if control, ok := controlEscape(letter); ok {
		return control
	}
	switch {
	case letter == endOfText:
		s.fail("bad escape (end of pattern)")
	case letter == 'x':
		return s.hex(letter, 2)
	case isOctal(letter):
		return s.octal(letter)
	case s.loose:
	case letter == 'u':
		return s.hex(letter, 4)
	case letter == 'U':
		return s.hex(letter, 8)
	case letter == 'N' && s.accept('{'):
		name := s.readName('}')
		character, known := value.CharacterNamed(name, s.unicodeVersion)
		if !known {
			s.fail("undefined character name '%s'", name)
		}
		return character
	case isLetter(letter) || isDigit(letter):
		s.fail(`bad escape \%c`, letter)
	}
	return letter
}
