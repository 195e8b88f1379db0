package check

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
)

// Style is the kind of YAML that surrounds some printed text.
type Style uint8

// The styles.
const (
	Ignored Style = iota // a comment, a tag, or a quote that is never closed
	Plain
	SingleQuoted
	DoubleQuoted
	InBlock
)

// Slot is where in a YAML document some printed text stands.
type Slot struct {
	syntax.Span
	Style  Style
	Scalar syntax.Span // all of its scalar, without quotes; for a block, its own line
	Key    string      // the key whose value it is, if that is on the same line
	Item   bool        // its line starts an item of a list
	InFlow bool
	IsKey  bool
	Indent int // of a block's text
}

// Whole reports whether the printed text is all of its scalar.
func (s *Slot) Whole() bool { return s.Style != InBlock && s.Span == s.Scalar }

// locator reads just enough YAML to place printed text. It does not look inside that text, so
// that one piece which breaks the document does not hide the next.
type locator struct {
	text  string
	at    int
	slots []Slot
	next  int // the first slot that is not yet passed

	depth       int // of flow collections
	parent      int // the column of the last key or dash
	inBlock     bool
	blockIndent int
}

// Locate completes slots, which have only their spans, in order.
func Locate(text string, slots []Slot) {
	l := locator{text: text, slots: slots, parent: -1}
	for l.next < len(slots) && l.at < len(text) {
		if !l.inBlock || !l.blockLine() {
			l.line()
		}
		l.at++
	}
}

func (l *locator) atSlot() bool { return l.next < len(l.slots) && l.slots[l.next].Start == l.at }

func (l *locator) atLineEnd() bool { return l.at >= len(l.text) || l.text[l.at] == '\n' && !l.atSlot() }

func (l *locator) blankAt(offset int) bool {
	return offset >= len(l.text) || strings.IndexByte(" \t\r\n", l.text[offset]) >= 0
}

// advance passes one byte, or one slot.
func (l *locator) advance() {
	if l.atSlot() {
		l.at, l.next = l.slots[l.next].End, l.next+1
	} else {
		l.at++
	}
}

func (l *locator) skipLine() {
	for !l.atLineEnd() {
		l.advance()
	}
}

// place gives the slots that were passed since first all that common has.
func (l *locator) place(first int, common Slot) {
	for i := first; i < l.next; i++ {
		common.Span = l.slots[i].Span
		l.slots[i] = common
	}
}

func (l *locator) blockLine() (inside bool) {
	start, first := l.at, l.next
	for !l.atLineEnd() && !l.atSlot() && l.blankAt(l.at) {
		l.at++
	}
	if indent := l.at - start; !l.atLineEnd() {
		if l.blockIndent == 0 {
			l.blockIndent = indent
		}
		if indent <= l.parent || indent < l.blockIndent {
			l.at, l.inBlock = start, false
			return false
		}
	}
	l.skipLine()
	l.place(first, Slot{Style: InBlock, Scalar: syntax.Span{Start: start, End: l.at}, Indent: l.blockIndent})
	return true
}

func (l *locator) line() {
	start, context := l.at, Slot{}
	for !l.atLineEnd() {
		switch c := l.text[l.at]; {
		case l.atSlot():
			l.scalar(start, &context, l.plain)
		case c == '#':
			l.skipLine()
		case (c == '-' || c == '?') && l.blankAt(l.at+1):
			l.parent, context.Item = l.at-start, true
			l.at++
		case c == '[' || c == '{':
			l.depth, l.at = l.depth+1, l.at+1
		case c == ']' || c == '}':
			l.depth, l.at = max(l.depth-1, 0), l.at+1
		case l.blankAt(l.at), c == ',', c == ':' && (l.depth > 0 || l.blankAt(l.at+1)):
			l.at++
		case (c == '|' || c == '>') && l.depth == 0:
			l.inBlock, l.blockIndent = true, 0
			l.skipLine()
		case c == '&' || c == '!':
			for !l.blankAt(l.at) {
				l.advance()
			}
		case c == '"' || c == '\'':
			l.scalar(start, &context, l.quoted)
		default:
			l.scalar(start, &context, l.plain)
		}
	}
}

// scalar reads one, and notes in context whether it is a key.
func (l *locator) scalar(lineStart int, context *Slot, read func() (Style, syntax.Span)) {
	column, first, found := l.at-lineStart, l.next, *context
	found.Style, found.Scalar = read()
	found.InFlow, found.IsKey = l.depth > 0, !l.atLineEnd() && l.text[l.at] == ':'
	if found.IsKey {
		context.Key = l.text[found.Scalar.Start:found.Scalar.End]
		if l.depth == 0 {
			l.parent = column
		}
	}
	l.place(first, found)
}

func (l *locator) plain() (Style, syntax.Span) {
	scalar := syntax.Span{Start: l.at, End: l.at}
	for !l.atLineEnd() && (l.atSlot() || l.at == scalar.Start || !l.endsPlain()) {
		counts := l.atSlot() || !l.blankAt(l.at)
		l.advance()
		if counts {
			scalar.End = l.at
		}
	}
	return Plain, scalar
}

func (l *locator) endsPlain() bool {
	switch l.text[l.at] {
	case ':':
		return l.blankAt(l.at + 1)
	case '#':
		return l.blankAt(l.at - 1)
	case ',', ']', '}':
		return l.depth > 0
	}
	return false
}

func (l *locator) quoted() (Style, syntax.Span) {
	quote, start, kind := l.text[l.at], l.at+1, SingleQuoted
	if quote == '"' {
		kind = DoubleQuoted
	}
	for l.at++; l.at < len(l.text); l.advance() {
		switch rest := l.text[l.at:]; {
		case l.atSlot():
		case kind == DoubleQuoted && rest[0] == '\\', kind == SingleQuoted && strings.HasPrefix(rest, "''"):
			l.at++
		case rest[0] == quote:
			l.at++
			return kind, syntax.Span{Start: start, End: l.at - 1}
		}
	}
	return Ignored, syntax.Span{Start: start, End: start}
}
