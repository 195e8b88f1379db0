package observe

import "strings"

// span is a stretch of rendered text.
type span struct{ start, end int }

// style is the kind of YAML that surrounds some printed text.
type style uint8

const (
	ignored style = iota // a comment, a tag, or a quote that is never closed
	plain
	singleQuoted
	doubleQuoted
	block
)

// slot is where in a YAML document some printed text stands.
type slot struct {
	span
	style  style
	scalar span   // all of its scalar, without quotes; for a block, its own line
	key    string // the key whose value it is, if that is on the same line
	item   bool   // its line starts an item of a list
	inFlow bool
	isKey  bool
	indent int // of a block's text
}

// whole reports whether the printed text is all of its scalar.
func (s *slot) whole() bool { return s.style != block && s.span == s.scalar }

// locator reads just enough YAML to place printed text. It does not look inside that text, so
// that one piece which breaks the document does not hide the next.
type locator struct {
	text  string
	at    int
	slots []slot
	next  int // the first slot that is not yet passed

	depth       int // of flow collections
	parent      int // the column of the last key or dash
	inBlock     bool
	blockIndent int
}

// locate completes slots, which have only their spans, in order.
func locate(text string, slots []slot) {
	l := locator{text: text, slots: slots, parent: -1}
	for l.next < len(slots) && l.at < len(text) {
		if !l.inBlock || !l.blockLine() {
			l.line()
		}
		l.at++
	}
}

func (l *locator) atSlot() bool { return l.next < len(l.slots) && l.slots[l.next].start == l.at }

func (l *locator) atLineEnd() bool { return l.at >= len(l.text) || l.text[l.at] == '\n' && !l.atSlot() }

func (l *locator) blankAt(offset int) bool {
	return offset >= len(l.text) || strings.IndexByte(" \t\r\n", l.text[offset]) >= 0
}

// advance passes one byte, or one slot.
func (l *locator) advance() {
	if l.atSlot() {
		l.at, l.next = l.slots[l.next].end, l.next+1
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
func (l *locator) place(first int, common slot) {
	for i := first; i < l.next; i++ {
		common.span = l.slots[i].span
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
	l.place(first, slot{style: block, scalar: span{start, l.at}, indent: l.blockIndent})
	return true
}

func (l *locator) line() {
	start, context := l.at, slot{}
	for !l.atLineEnd() {
		switch c := l.text[l.at]; {
		case l.atSlot():
			l.scalar(start, &context, l.plain)
		case c == '#':
			l.skipLine()
		case (c == '-' || c == '?') && l.blankAt(l.at+1):
			l.parent, context.item = l.at-start, true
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
func (l *locator) scalar(lineStart int, context *slot, read func() (style, span)) {
	column, first, found := l.at-lineStart, l.next, *context
	found.style, found.scalar = read()
	found.inFlow, found.isKey = l.depth > 0, !l.atLineEnd() && l.text[l.at] == ':'
	if found.isKey {
		context.key = l.text[found.scalar.start:found.scalar.end]
		if l.depth == 0 {
			l.parent = column
		}
	}
	l.place(first, found)
}

func (l *locator) plain() (style, span) {
	scalar := span{l.at, l.at}
	for !l.atLineEnd() && (l.atSlot() || l.at == scalar.start || !l.endsPlain()) {
		counts := l.atSlot() || !l.blankAt(l.at)
		l.advance()
		if counts {
			scalar.end = l.at
		}
	}
	return plain, scalar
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

func (l *locator) quoted() (style, span) {
	quote, start, kind := l.text[l.at], l.at+1, singleQuoted
	if quote == '"' {
		kind = doubleQuoted
	}
	for l.at++; l.at < len(l.text); l.advance() {
		switch rest := l.text[l.at:]; {
		case l.atSlot():
		case kind == doubleQuoted && rest[0] == '\\', kind == singleQuoted && strings.HasPrefix(rest, "''"):
			l.at++
		case rest[0] == quote:
			l.at++
			return kind, span{start, l.at - 1}
		}
	}
	return ignored, span{start, start}
}
