package serialize

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Pretty is pprint.pformat.
func Pretty(rt *value.Runtime, v value.Value) (string, error) {
	return newPrinter(rt).format(v)
}

// printer breaks a value's repr into lines. Its first failure stops it.
type printer struct {
	rt                *value.Runtime
	indent, width     int
	depth             int // 0 for no limit
	compact, unsorted bool

	out []byte
	err error
}

// spot is where a value is printed.
type spot struct {
	column   int
	reserved int // columns kept at the end of its last line
	level    int
}

// group is a collection that may be broken up.
type group struct {
	open, close string
	keys        []value.Value // a dict's; as many as items
	items       []value.Value
}

func newPrinter(rt *value.Runtime) *printer { return &printer{rt: rt, indent: 1, width: 80} }

func (p *printer) format(v value.Value) (string, error) {
	p.print(v, spot{})
	if p.err != nil {
		return "", p.err
	}
	return string(p.out), nil
}

func (p *printer) ok(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err == nil
}

func (p *printer) write(text string) {
	if p.ok(p.rt.Budget.AllowBytes(len(p.out) + len(text))) {
		p.out = append(p.out, text...)
	}
}

func (p *printer) pad(width int) {
	if width > 0 && p.ok(p.rt.Budget.AllowBytes(width)) {
		p.write(strings.Repeat(" ", width))
	}
}

func (p *printer) newline(column int) {
	p.write("\n")
	p.pad(column)
}

func (p *printer) repr(v value.Value) string {
	text, err := p.rt.Repr(v)
	p.ok(err)
	return text
}

// groupOf takes apart a plain dict, a list or a tuple.
func (p *printer) groupOf(v value.Value) (g group, ok bool) {
	switch v := v.(type) {
	case *value.List:
		return group{open: "[", close: "]", items: v.Items}, !v.Masked
	case *value.Tuple:
		if v.Class != nil && (p.rt.Builtins.GroupsHaveOwnRepr || !v.Class.PlainRepr) {
			return g, false
		}
		if len(v.Items) == 1 {
			return group{open: "(", close: ",)", items: v.Items}, true
		}
		return group{open: "(", close: ")", items: v.Items}, true
	case *value.Dict:
		if v.Kind != value.Plain || v.Wrapped || v.Masked {
			return g, false
		}
		g = group{open: "{", close: "}", keys: v.Keys(), items: make([]value.Value, v.Len())}
		if !p.unsorted {
			p.sort(g.keys)
		}
		for i, key := range g.keys {
			g.items[i] = v.Find(key)
		}
		return g, true
	}
	return g, false
}

// sort orders values of types that cannot be compared by the names of their types.
func (p *printer) sort(items []value.Value) {
	unsorted := slices.Clone(items)
	err := p.rt.Sort(items, nil, false)
	if !value.Caught(err, value.TypeError) || !p.rt.Serializers.Pretty.FillsLines {
		p.ok(err)
		return
	}
	copy(items, unsorted)
	less := func(a, b value.Value) bool {
		less, err := p.rt.Compare(value.Lt, a, b)
		if value.Caught(err, value.TypeError) {
			return a.Type() < b.Type()
		}
		return p.ok(err) && less
	}
	slices.SortStableFunc(items, func(a, b value.Value) int {
		if less(a, b) {
			return -1
		}
		return 1
	})
}

// flat is v on one line. It gives up early, with fits false, on a collection that is wider than room.
func (p *printer) flat(v value.Value, level, room int) (text string, fits bool) {
	var line strings.Builder
	p.appendFlat(&line, v, level, min(room, p.rt.Budget.Limits.Bytes)*utf8.UTFMax)
	return line.String(), utf8.RuneCountInString(line.String()) <= room
}

func (p *printer) appendFlat(line *strings.Builder, v value.Value, level, limit int) {
	if !p.ok(p.rt.Budget.AllowBytes(line.Len())) || !p.ok(p.rt.Budget.Enter()) {
		return
	}
	defer p.rt.Budget.Leave()
	g, ok := p.groupOf(v)
	if !ok {
		line.WriteString(p.repr(v))
		return
	}
	line.WriteString(g.open)
	if p.tooDeep(level) && len(g.items) > 0 {
		line.WriteString("...")
		g.items = nil
	}
	for i := 0; i < len(g.items) && line.Len() <= limit && p.err == nil; i++ {
		if i > 0 {
			line.WriteString(", ")
		}
		if g.keys != nil {
			p.appendFlat(line, g.keys[i], level+1, limit)
			line.WriteString(": ")
		}
		p.appendFlat(line, g.items[i], level+1, limit)
	}
	line.WriteString(g.close)
}

func (p *printer) tooDeep(level int) bool { return p.depth > 0 && level >= p.depth }

func (p *printer) writeFlat(v value.Value, level int) (width int) {
	text, _ := p.flat(v, level, math.MaxInt)
	p.write(text)
	return utf8.RuneCountInString(text)
}

func (p *printer) print(v value.Value, at spot) {
	if p.err != nil || !p.ok(p.rt.Budget.Enter()) {
		return
	}
	defer p.rt.Budget.Leave()
	if p.rt.Serializers.Pretty.FillsLines {
		p.printFilled(v, at)
	} else {
		p.printClassic(v, at)
	}
}

// printClassic is Python 2's layout, which breaks only plain collections.
func (p *printer) printClassic(v value.Value, at spot) {
	g, ok := p.groupOf(v)
	if members := p.setMembers(v); len(members) > 0 {
		g, ok = group{open: "set([", close: "])", items: members}, true
	}
	if !ok || p.tooDeep(at.level) {
		p.writeFlat(v, at.level)
		return
	}
	_, fits := p.flat(v, at.level, p.width-1-at.column-at.reserved)
	p.write(g.open)
	if !fits || g.open == "{" {
		p.pad(p.indent - 1)
	}
	inner := spot{column: at.column + len(g.open) - 1 + p.indent, reserved: at.reserved + 1, level: at.level + 1}
	for i := range g.items {
		if i > 0 && fits {
			p.write(", ")
		} else if i > 0 {
			p.write(",")
			p.newline(inner.column)
		}
		p.printMember(g, i, inner)
	}
	p.write(g.close)
}

func (p *printer) setMembers(v value.Value) []value.Value {
	set, ok := v.(*value.Set)
	if !ok {
		return nil
	}
	members := set.Items()
	p.sort(members)
	return members
}

func (p *printer) printMember(g group, index int, at spot) {
	if g.keys != nil {
		at.column += p.writeFlat(g.keys[index], at.level) + len(": ")
		p.write(": ")
	}
	p.print(g.items[index], at)
}
