package pyre

import (
	"strconv"

	"github.com/saltrender/saltrender/internal/python/value"
)

const noGroup = -1

// A piece of a replacement is a group's text or, with noGroup, one character.
type piece struct {
	group     int
	character rune
}

// Sub is re.sub, of at most limit matches unless limit is 0.
func (re *Regexp) Sub(text, replacement string, limit int) (string, error) {
	pieces, err := re.parseReplacement(replacement)
	if err != nil || limit < 0 {
		return text, err
	}
	var out []byte
	runes, rest, count := value.Runes(text), 0, 0
	err = re.each(runes, func(m *Match) (more bool, err error) {
		start, end := m.Span(0)
		if re.rt.Python.Patterns.SkipsEmptyMatches && end == rest && count > 0 {
			return true, nil
		}
		out, err = re.expand(appendRunes(out, runes[rest:start]), pieces, m)
		rest, count = end, count+1
		return count != limit, err
	})
	return string(appendRunes(out, runes[rest:])), err
}

func (re *Regexp) expand(out []byte, pieces []piece, m *Match) ([]byte, error) {
	for _, p := range pieces {
		if p.group == noGroup {
			out = value.AppendRune(out, p.character)
		} else if start, end := m.Span(p.group); start >= 0 {
			out = appendRunes(out, m.text[start:end])
		} else if re.rt.Python.Patterns.UnmatchedGroupFails {
			return nil, PatternError.New("the replacement refers to the unmatched group %d", p.group)
		}
		if err := re.rt.Budget.AllowBytes(len(out)); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func (re *Regexp) parseReplacement(replacement string) (pieces []piece, err error) {
	s := scanner{text: value.Runes(replacement), loose: re.rt.Python.Patterns.LooseSyntax}
	for r := s.read(); r != endOfText; r = s.read() {
		p := piece{noGroup, r}
		if r == '\\' {
			p = re.replacementEscape(&s)
		}
		if p.group > re.groups && !s.loose {
			s.fail("invalid group reference %d", p.group)
		}
		pieces = append(pieces, p)
	}
	return pieces, s.err
}

func (re *Regexp) replacementEscape(s *scanner) piece {
	letter := s.peek()
	if control, ok := controlEscape(letter); ok {
		s.next++
		return piece{noGroup, control}
	}
	switch {
	case s.accept('g'):
		return piece{group: re.referencedGroup(s)}
	case isDigit(letter):
		group, character := s.numbered(s.read())
		if group == 0 {
			group = noGroup
		}
		return piece{group, character}
	case letter == endOfText, isLetter(letter) && !s.loose:
		s.fail("bad escape")
	}
	return piece{noGroup, '\\'}
}

func (re *Regexp) referencedGroup(s *scanner) int {
	if !s.accept('<') {
		s.fail("missing <")
	}
	name := s.readName('>')
	if number, err := strconv.Atoi(name); err == nil && number >= 0 {
		return number
	}
	if re.names[name] == 0 {
		s.fail("unknown group name '%s'", name)
	}
	return re.names[name]
}
