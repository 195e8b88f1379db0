package yamlio

import (
	"math"

	"github.com/saltrender/saltrender/internal/python/value"
)

// emitter lays out nodes as libyaml does, or as PyYAML's own emitter does if pure is set.
// Its first failure stops it, and result reports that.
type emitter struct {
	DumpOptions
	dumpRules
	rt  *value.Runtime
	out []byte
	err error

	column    int  // in characters
	margin    int  // the column of the current node's lines; -1 outside the root
	inFlow    bool // within brackets
	spaced    bool // a token may follow without a space
	leading   bool // the line has only indentation and the marks of block entries
	openEnded bool // the document needs "..." to show where it ends
}

// emitPlace is what a node is to its parent.
type emitPlace uint8

const (
	emitAsRoot emitPlace = iota
	emitAsItem
	emitAsMember // a mapping's value, or its key after "?"
	emitAsKey    // a key that shares its line with the colon
)

func newEmitter(rt *value.Runtime, options DumpOptions, rules dumpRules) emitter {
	if options.Indent < 2 || options.Indent > 9 {
		options.Indent = 2
	}
	if options.Width < 0 && !rules.pure {
		options.Width = math.MaxInt
	} else if options.Width <= 2*options.Indent {
		options.Width = 80
	}
	if options.LineBreak != "\r" && options.LineBreak != "\r\n" {
		options.LineBreak = "\n"
	}
	return emitter{DumpOptions: options, dumpRules: rules, rt: rt, margin: -1, spaced: true, leading: true}
}

func (e *emitter) result() (string, error) {
	if !e.fits(0) {
		return "", e.err
	}
	return string(e.out), nil
}

// fits reports whether the emitter may go on and write this much more.
func (e *emitter) fits(more int) bool {
	if e.err == nil {
		e.err = e.rt.Budget.AllowBytes(len(e.out) + more)
	}
	return e.err == nil
}

func (e *emitter) document(root *emitNode) {
	if e.ExplicitStart || e.Canonical {
		e.token("---")
		if e.Canonical {
			e.freshLine()
		}
	}
	e.node(root, emitAsRoot)
	e.freshLine()
	if e.ExplicitEnd || e.openEnded && !e.readable {
		e.token("...")
		e.freshLine()
	}
}

func (e *emitter) node(n *emitNode, place emitPlace) {
	if e.err == nil {
		e.err = e.rt.Budget.Step()
	}
	if !e.fits(len(n.text)) {
		return
	}
	if n.kind == emitAlias {
		e.token("*" + n.anchor)
		if place == emitAsKey && !e.pure && !e.early() {
			e.write(" ")
		}
		return
	}
	if n.anchor != "" {
		e.token("&" + n.anchor)
	}
	outer := e.margin
	if n.kind == emitScalar {
		e.scalar(n, place)
	} else {
		e.collection(n, place)
	}
	e.margin = outer
}

func (e *emitter) collection(n *emitNode, place emitPlace) {
	if e.Canonical || n.tag == tagSet {
		e.token("!!" + n.tag)
	}
	if e.inFlow || e.Canonical || n.flow || len(n.children) == 0 {
		e.flowCollection(n)
		return
	}
	switch {
	case e.margin < 0:
		e.margin = 0
	case n.kind == emitMapping || place != emitAsMember || e.leading:
		// A sequence that starts below its key is not indented.
		e.margin += e.Indent
	}
	if n.kind == emitMapping {
		e.blockMapping(n.children)
		return
	}
	for i := range n.children {
		e.entryMark("-")
		e.node(&n.children[i], emitAsItem)
	}
}

func (e *emitter) blockMapping(members []emitNode) {
	for i := 0; i < len(members); i += 2 {
		if key := &members[i]; e.isSimpleKey(key) {
			e.freshLine()
			e.node(key, emitAsKey)
			e.attach(":")
		} else {
			e.entryMark("?")
			e.node(key, emitAsMember)
			e.entryMark(":")
		}
		e.node(&members[i+1], emitAsMember)
	}
}

func (e *emitter) flowCollection(n *emitNode) {
	brackets, stride := "[]", 1
	if n.kind == emitMapping {
		brackets, stride = "{}", 2
	}
	outerMargin, outerFlow := e.margin, e.inFlow
	e.token(brackets[:1])
	e.margin, e.inFlow, e.spaced = max(e.margin, 0)+e.Indent, true, true
	for i := 0; i < len(n.children); i += stride {
		if i > 0 {
			e.attach(",")
		}
		e.wrap()
		if n.kind == emitMapping {
			e.flowPair(&n.children[i], &n.children[i+1])
		} else {
			e.node(&n.children[i], emitAsItem)
		}
	}
	e.margin, e.inFlow = outerMargin, outerFlow
	if e.Canonical && len(n.children) > 0 {
		e.attach(",")
		e.freshLine()
	}
	e.attach(brackets[1:])
}

func (e *emitter) flowPair(key, member *emitNode) {
	if !e.Canonical && e.isSimpleKey(key) {
		e.node(key, emitAsKey)
		e.attach(":")
	} else {
		e.token("?")
		e.node(key, emitAsMember)
		e.wrap()
		e.token(":")
	}
	e.node(member, emitAsMember)
}

// isSimpleKey reports whether a key is short enough to do without "?".
func (e *emitter) isSimpleKey(key *emitNode) bool {
	const longest = 128
	if key.kind == emitAlias {
		return true
	}
	if len(key.children) > 0 || e.hasBreak(key.text) {
		return false
	}
	tagLength := len("!!") + len(key.tag)
	if e.pure {
		// PyYAML counts characters, and the tag even where it does not write it.
		return (key.text != "" || key.kind != emitScalar) && len(key.anchor)+tagLength+value.RuneCount(key.text) < longest
	}
	if key.tag != tagBinary && key.tag != tagSet {
		tagLength = 0
	}
	return len(key.anchor)+tagLength+len(key.text) <= longest
}

func (e *emitter) write(text string) {
	e.out = append(e.out, text...)
	e.column += value.RuneCount(text)
}

// attach writes text right after what came before.
func (e *emitter) attach(text string) {
	e.write(text)
	e.spaced, e.leading = false, false
	e.openEnded = e.openEnded && !e.pure && !e.early()
}

// token writes text, set apart from what came before.
func (e *emitter) token(text string) {
	if !e.spaced {
		e.write(" ")
	}
	e.attach(text)
}

// entryMark starts a block entry, whose content may begin on the same line.
func (e *emitter) entryMark(mark string) {
	e.freshLine()
	e.token(mark)
	e.leading = true
}

// wrap goes to the next line if this one is full.
func (e *emitter) wrap() {
	if e.Canonical || e.column > e.Width {
		e.freshLine()
	}
}

// freshLine moves to the margin, on a new line unless this one holds nothing yet.
func (e *emitter) freshLine() {
	margin := max(e.margin, 0)
	if !e.leading || e.column > margin || e.column == margin && !e.spaced {
		e.lineBreak("\n")
	}
	e.spaced = true
	if !e.fits(margin) {
		return
	}
	for ; e.column < margin; e.column++ {
		e.out = append(e.out, ' ')
	}
}

func (e *emitter) lineBreak(char string) {
	if char == "\n" {
		char = e.LineBreak
	}
	e.out = append(roomFor(e.out, usualLine), char...)
	e.column, e.spaced, e.leading = 0, true, true
}
