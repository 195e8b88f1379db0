package serialize

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// printFilled is Python 3's layout, which also breaks strings and ordered dicts.
func (p *printer) printFilled(v value.Value, at spot) {
	text, fits := p.flat(v, at.level, p.width-at.column-at.reserved)
	if fits || !p.breakUp(v, at) {
		p.write(text)
	}
}

func (p *printer) breakUp(v value.Value, at spot) bool {
	at.level++
	if dict, ok := v.(*value.Dict); ok && dict.Wrapped && p.rt.Serializers.Pretty.BreaksWrappers {
		v = dict.Clone()
	}
	if g, ok := p.groupOf(v); ok {
		p.printGroup(g, at)
		return true
	}
	if members := p.setMembers(v); len(members) > 0 {
		p.printGroup(group{open: "{", close: "}", items: members}, at)
		return true
	}
	switch v := v.(type) {
	case *value.Dict:
		if v.Yamlex {
			return p.ok(value.Unsupported.New("pprint of a yamlex map that does not fit on a line is not supported"))
		}
		return v.Kind == value.Ordered && v.Len() > 0 && p.printOrdered(v, at)
	case value.Str:
		return p.printText(string(v), at)
	case value.Bytes:
		return len(v) > bytesInWord && p.printBytes(string(v), at)
	}
	return false
}

func (p *printer) printGroup(g group, at spot) {
	p.write(g.open)
	p.pad(p.indent - 1)
	at.column += p.indent
	at.reserved += len(g.close)
	line := packer{room: p.width - at.column + 1}
	line.left = line.room
	for i, item := range g.items {
		inner := spot{column: at.column, reserved: 1, level: at.level}
		if i == len(g.items)-1 {
			inner.reserved = at.reserved
			line.room, line.left = line.room-at.reserved, line.left-at.reserved
		}
		text, packed, sameLine := "", false, false
		if p.compact && g.keys == nil {
			text, _ = p.flat(item, at.level, p.width)
			packed, sameLine = line.place(utf8.RuneCountInString(text) + len(", "))
		}
		if i > 0 && sameLine {
			p.write(", ")
		} else if i > 0 {
			p.write(",")
			p.newline(at.column)
		}
		if packed {
			p.write(text)
		} else {
			p.printMember(g, i, inner)
		}
	}
	p.write(g.close)
}

// packer tracks the room on a line for the compact option.
type packer struct {
	room, left int
	open       bool // the last item was packed, so another may follow it
}

func (l *packer) place(width int) (packed, sameLine bool) {
	sameLine = l.open
	if width > l.left {
		l.left, sameLine = l.room, false
	}
	l.open = width <= l.left
	if l.open {
		l.left -= width
	}
	return l.open, sameLine
}

func (p *printer) printOrdered(dict *value.Dict, at spot) bool {
	const opening = "OrderedDict("
	pairs := value.NewList()
	for key, member := range dict.All() {
		pairs.Append(value.Pair(key, member))
	}
	p.write(opening)
	p.print(pairs, spot{column: at.column + len(opening), reserved: at.reserved + 1, level: at.level})
	p.write(")")
	return true
}

// printText breaks a string at its line ends, and then between words.
func (p *printer) printText(text string, at spot) bool {
	at = at.withinParentheses()
	lines := value.SplitLines(text, true)
	var chunks []string
	for i, line := range lines {
		reserved := 0
		if i == len(lines)-1 {
			reserved = at.reserved
		}
		chunks = p.fill(chunks, words(line), p.width-at.column, reserved, func(s string) value.Value { return value.Str(s) })
	}
	if len(chunks) > 1 {
		p.printChunks(chunks, at)
	}
	return len(chunks) > 1
}

const bytesInWord = 4

func (p *printer) printBytes(data string, at spot) bool {
	at = at.withinParentheses()
	var parts []string
	for part := range slices.Chunk([]byte(data), bytesInWord) {
		parts = append(parts, string(part))
	}
	reserved := at.reserved
	if len(data)%bytesInWord == 0 {
		reserved = 0
	}
	p.printChunks(p.fill(nil, parts, p.width-at.column, reserved, p.rt.Binary), at)
	return true
}

// withinParentheses makes room for those that a broken string needs at the top level.
func (s spot) withinParentheses() spot {
	if s.level == 1 {
		s.column++
		s.reserved++
	}
	return s
}

// words splits a line after each run of whitespace.
func words(line string) []string {
	var parts []string
	start, inSpace := 0, false
	for at, char := range line {
		space := value.IsSpace(char)
		if inSpace && !space {
			parts, start = append(parts, line[start:at]), at
		}
		inSpace = space
	}
	return append(parts, line[start:])
}

// fill appends the reprs of as few runs of parts as fit the room.
func (p *printer) fill(chunks, parts []string, room, reserved int, wrap func(string) value.Value) []string {
	if whole := p.repr(wrap(strings.Join(parts, ""))); utf8.RuneCountInString(whole) <= room-reserved {
		return append(chunks, whole)
	}
	current := ""
	for i, part := range parts {
		// The run is spelt again for each part, which a great width would make slow.
		for range 1 + len(current)/8 {
			if !p.ok(p.rt.Budget.Step()) {
				return chunks
			}
		}
		if i == len(parts)-1 {
			room -= reserved
		}
		if current != "" && utf8.RuneCountInString(p.repr(wrap(current+part))) > room {
			chunks, current = append(chunks, p.repr(wrap(current))), ""
		}
		current += part
	}
	return append(chunks, p.repr(wrap(current)))
}

func (p *printer) printChunks(chunks []string, at spot) {
	if at.level == 1 {
		p.write("(")
		defer p.write(")")
	}
	for i, chunk := range chunks {
		if i > 0 {
			p.newline(at.column)
		}
		p.write(chunk)
	}
}
