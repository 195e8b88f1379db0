package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// construct is a kind of thing that interrupts literal text.
type construct uint8

const (
	blockTag construct = iota
	comment
	lineComment
	lineStatement
	variableTag
	rawBlock
)

// marker is the string that opens a construct.
type marker struct {
	text      string
	construct construct
}

// opening is a marker as found in the text.
type opening struct {
	construct construct
	textEnd   int // where the literal text before it ends, after whitespace control
	at        int // where the marker is
	end       int // just past the marker and its sign
}

// scanner finds the constructs of a file and applies whitespace control.
type scanner struct {
	lines
	Options
	file    *source.File
	rules   *dialect.Jinja
	markers []marker // in the order in which they are tried
	leads   string   // the first character of each marker
	pos     int
}

func newScanner(file *source.File, rules *dialect.Jinja, options Options) scanner {
	s := scanner{
		lines:   normalizeLines(file.Text, rules.AnyLineBoundary, options.KeepTrailingNewline),
		Options: options, file: file, rules: rules,
		markers: slices.DeleteFunc([]marker{
			{options.VariableStart, variableTag}, {options.LineStatementPrefix, lineStatement},
			{options.LineCommentPrefix, lineComment}, {options.CommentStart, comment}, {options.BlockStart, blockTag},
		}, func(m marker) bool { return m.text == "" }),
	}
	slices.SortStableFunc(s.markers, func(a, b marker) int { return len(b.text) - len(a.text) })
	for _, m := range s.markers {
		if lead, size := utf8.DecodeRuneInString(m.text); !strings.ContainsRune(s.leads, lead) {
			s.leads += m.text[:size]
		}
	}
	return s
}

func (s *scanner) errorAt(offset int, format string, args ...any) *source.Error {
	return source.Errorf(s.file.At(s.inFile(offset)), format, args...)
}

func (s *scanner) has(offset int, text string) bool { return strings.HasPrefix(s.text[offset:], text) }

// isSpace is the whitespace that a minus sign strips.
func (s *scanner) isSpace(r rune) bool {
	return r == ' ' || '\t' <= r && r <= '\r' || s.rules.UnicodeSource && value.IsSpace(r)
}

func (s *scanner) skipSpace(offset int) int {
	return len(s.text) - len(strings.TrimLeftFunc(s.text[offset:], s.isSpace))
}

// backOver is where the run of such characters before offset starts, among the text not yet scanned.
func (s *scanner) backOver(offset int, such func(rune) bool) int {
	return s.pos + len(strings.TrimRightFunc(s.text[s.pos:offset], such))
}

func (s *scanner) isInlineSpace(r rune) bool { return r != '\n' && s.isSpace(r) }

// nextOpening finds the first construct in the rest of the text.
func (s *scanner) nextOpening() (opening, bool) {
	for at := s.pos; ; at++ {
		skipped := strings.IndexAny(s.text[at:], s.leads)
		if skipped < 0 {
			return opening{}, false
		}
		at += skipped
		if found, ok := s.openingAt(at); ok {
			return found, true
		}
	}
}

func (s *scanner) openingAt(at int) (best opening, found bool) {
	if raw, ok := s.wordTagAt(at, "raw"); ok {
		if end, closed := s.closerAt(raw.end, s.BlockEnd, rawBlock); closed {
			raw.construct, raw.end = rawBlock, end
			return raw, true
		}
	}
	// A line prefix takes the indentation with it, and so wins over a delimiter at the same place.
	bestStart := len(s.text)
	for _, m := range s.markers {
		if !s.has(at, m.text) {
			continue
		}
		if start, ok := s.startOf(m.construct, at); ok && start < bestStart {
			best, bestStart, found = s.signed(m, start, at), start, true
		}
	}
	return best, found
}

// startOf is where a construct starts whose marker stands at an offset, if it may stand there.
func (s *scanner) startOf(c construct, at int) (start int, ok bool) {
	switch c {
	case lineStatement:
		start = s.backOver(at, func(r rune) bool { return r == ' ' || r == '\t' || r == '\v' })
		return start, s.startsLine(start)
	case lineComment:
		start = s.backOver(at, s.isInlineSpace)
		before, _ := utf8.DecodeLastRuneInString(s.text[:start])
		return start, !s.isInlineSpace(before)
	}
	return at, true
}

// signed reads the sign after a marker, and strips the text before it accordingly.
func (s *scanner) signed(m marker, start, at int) opening {
	o := opening{construct: m.construct, textEnd: start, at: at, end: at + len(m.text)}
	strips := s.LstripBlocks && (m.construct == blockTag || m.construct == comment)
	switch {
	case s.has(o.end, "-"):
		o.textEnd = s.backOver(start, s.isSpace)
		o.end++
	case s.has(o.end, "+") && (s.rules.PlusOpens || strips && m.construct == blockTag):
		o.end++
	case strips:
		if indented := s.backOver(start, s.isIndentation); s.startsLine(indented) {
			o.textEnd = indented
		}
	}
	return o
}

func (s *scanner) isIndentation(r rune) bool {
	return r == ' ' || r == '\t' || s.rules.AnySpaceIndents && s.isInlineSpace(r)
}

// wordTagAt matches the start of a block tag and one word, up to where the tag would close.
func (s *scanner) wordTagAt(at int, word string) (opening, bool) {
	if !s.has(at, s.BlockStart) {
		return opening{}, false
	}
	o := s.signed(marker{s.BlockStart, blockTag}, at, at)
	o.end = s.skipSpace(o.end)
	if !s.has(o.end, word) {
		return opening{}, false
	}
	o.end = s.skipSpace(o.end + len(word))
	return o, true
}

// closerAt matches a closing delimiter with its sign, and returns where the text after it starts.
func (s *scanner) closerAt(at int, delimiter string, c construct) (end int, ok bool) {
	trims := c == blockTag || c == comment
	switch {
	case s.has(at, "+") && trims && s.rules.PlusCloses && s.has(at+1, delimiter):
		return at + 1 + len(delimiter), true
	case s.has(at, "-") && s.has(at+1, delimiter):
		return s.skipSpace(at + 1 + len(delimiter)), true
	case !s.has(at, delimiter):
		return 0, false
	}
	end = at + len(delimiter)
	if trims && s.TrimBlocks && s.has(end, "\n") {
		end++
	}
	return end, true
}

// lineEndAt matches the end of a line statement, which takes the blank lines after it too.
func (s *scanner) lineEndAt(at int) (end int, ok bool) {
	end = s.skipSpace(at)
	if end == len(s.text) {
		return end, true
	}
	newline := strings.LastIndexByte(s.text[at:end], '\n')
	return at + newline + 1, newline >= 0
}

func (s *scanner) skipComment(o opening) {
	length := strings.Index(s.text[s.pos:], s.CommentEnd)
	if length < 0 {
		s.failUnlessAtEnd(s.errorAt(o.at, "this comment is never closed by %s", s.CommentEnd).
			WithHint("if " + s.CommentStart + " is meant as text, put it in a raw block"))
		return
	}
	at := s.pos + length
	if length > 0 && (s.text[at-1] == '-' || s.text[at-1] == '+' && s.rules.PlusCloses) {
		at--
	}
	s.pos, _ = s.closerAt(at, s.CommentEnd, comment)
}

func (s *scanner) skipLine() {
	line, _, _ := strings.Cut(s.text[s.pos:], "\n")
	s.pos += len(line)
}

// skipRaw moves past the endraw tag, and returns where the text before it ends.
func (s *scanner) skipRaw(o opening) (textEnd int) {
	for at := s.pos; ; at++ {
		skipped := strings.Index(s.text[at:], s.BlockStart)
		if skipped < 0 {
			s.failUnlessAtEnd(s.errorAt(o.at, "this raw block is never closed by endraw"))
			return s.pos
		}
		at += skipped
		if closing, ok := s.wordTagAt(at, "endraw"); ok {
			if end, closed := s.closerAt(closing.end, s.BlockEnd, blockTag); closed {
				s.pos = end
				return closing.textEnd
			}
		}
	}
}

// failUnlessAtEnd is for an unclosed construct, which Jinja lets pass if nothing at all follows its opening.
func (s *scanner) failUnlessAtEnd(err *source.Error) {
	if s.pos < len(s.text) {
		panic(bailout{err})
	}
}

// withNewlines writes the line ends of literal text as the options ask.
func (s *scanner) withNewlines(text string) string {
	return strings.ReplaceAll(text, "\n", s.NewlineSequence)
}
