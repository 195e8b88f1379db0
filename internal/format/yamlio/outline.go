package yamlio

import (
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// scanRules are the differences between Salt's scanners.
type scanRules struct {
	pure            bool // PyYAML's own scanner rather than libyaml
	strict          bool // an early version of either, which refuses a:b and a?b in a flow collection, and \/
	rereadsLiterals bool
}

// An outline is a document rewritten so that yaml.v3 reads it as Salt's scanner reads the original.
type outline struct {
	yaml     []byte
	spots    []spot // what yaml.v3 makes nodes of, in order
	literals []string
	entries  []entryLine
	anchors  map[string]int
	tokens   []tokenPlace // only when tracing a failure
}

// A spot is a scalar, a bracket, a tag, an anchor or an alias in the original text.
type spot struct {
	start, end int // of a lifted scalar's text; for the rest, start is where the token starts
	kind       spotKind
}

type spotKind uint8

const (
	liftedPlain spotKind = iota
	liftedQuoted
	liftedLiteral // its end is its index in literals
	decodedPlain
	decodedQuoted
	decodedSurrogates // see firstStandIn
	bracketSpot
	tagSpot
	anchorSpot
	aliasSpot
)

// An entryLine is a line of the outline that starts with a key or a list item.
type entryLine struct {
	start, column int
	item          bool
}

// tokenPlace is where one token starts in the outline and in the original.
type tokenPlace struct{ outline, original int }

// keyStart is a token that a colon would make the start of a key.
type keyStart struct {
	tokenPlace
	lineStart int
}

const (
	byteOrderMark = "\uFEFF"
	maxKeyLength  = 1024   // characters from the start of a key to its colon
	maxNesting    = 10_000 // where yaml.v3 gives up
)

// outliner is the lexical pass. It follows indentation only as far as it must to see where scalars end.
type outliner struct {
	outline
	scanRules
	text       string
	tracing    bool
	maxTokens  int // the pass stops when tokenCount exceeds this
	tokenCount int

	pos, lineStart int
	tokenEnd       int // where the last token ended; negative before the first
	lineOpener     int // where in the outline the last line in block style has its first token
	flowDepth      int
	flowStart      int // of the outermost flow collection
	indent         int
	indents        []int
	keyAllowed     bool
	blockKey       keyStart
	flowKey        keyStart
	afterBlock     bool // the last token was a block scalar
	lineEnded      bool // the outline's last line has its line break
	stage          documentStage
}

// scan outlines text. After a fault, the outline holds what came before it.
func (o *outliner) scan(text string, rules scanRules) *fault {
	o.yaml, o.spots, o.entries = o.yaml[:0], o.spots[:0], o.entries[:0]
	*o = outliner{
		outline: outline{yaml: o.yaml, spots: o.spots, entries: o.entries}, indents: o.indents[:0],
		tracing: o.tracing, maxTokens: o.maxTokens,
		scanRules: rules, text: text, tokenEnd: -1, indent: -1, keyAllowed: true,
		blockKey: keyStart{lineStart: -1}, flowKey: keyStart{lineStart: -1},
	}
	if f := o.checkCharacters(); f != nil {
		return f
	}
	if strings.HasPrefix(text, byteOrderMark) {
		o.pos, o.lineStart = len(byteOrderMark), len(byteOrderMark)
	}
	for o.skipToToken(); o.pos < len(text) && o.tokenCount <= o.maxTokens; o.skipToToken() {
		o.tokenCount++
		start := o.pos
		if f := o.token(); f != nil {
			return f
		}
		if o.flowDepth+len(o.indents) >= maxNesting {
			f := faultAt(start, "the data is nested more deeply than the YAML parser allows")
			f.class = value.LimitExceeded
			return f
		}
	}
	return o.checkEnd()
}

func (o *outliner) skipToToken() {
	for {
		if !o.pure && o.at(o.pos) == byteOrderMark[0] && o.column() == 0 && strings.HasPrefix(o.text[o.pos:], byteOrderMark) {
			// libyaml skips the mark but counts it as a column.
			o.pos += len(byteOrderMark)
			o.lineStart = o.pos - 1
		}
		o.skipSpaces(!o.pure && (o.flowDepth > 0 || !o.keyAllowed))
		if o.at(o.pos) == '#' {
			o.pos = o.lineEnd(o.pos)
		}
		if !o.takeBreak() {
			return
		}
		o.keyAllowed = o.keyAllowed || o.flowDepth == 0
	}
}

func (o *outliner) token() *fault {
	c := o.text[o.pos]
	if o.column() == 0 && (c == '%' || o.markerAt(o.pos)) {
		return o.documentLine()
	}
	if c == '\t' {
		return o.tabFault(o.pos)
	}
	if f := o.startToken(); f != nil {
		return f
	}
	inFlow := o.flowDepth > 0
	switch c {
	case '[', '{':
		o.markKey()
		o.addSpot(bracketSpot, o.pos, 0)
		o.flowDepth++
		if !inFlow {
			o.flowStart = o.pos
		}
		return o.indicator(true)
	case ']', '}':
		o.flowDepth = max(o.flowDepth-1, 0)
		o.flowKey.lineStart = -1
		return o.indicator(false)
	case ',':
		o.flowKey.lineStart = -1
		return o.indicator(true)
	case '-':
		if o.blankAt(o.pos + 1) {
			o.noteEntry(tokenPlace{len(o.yaml), o.pos}, true)
			o.indentTo(o.column())
			return o.indicator(true)
		}
	case '?':
		if inFlow || o.blankAt(o.pos+1) {
			return o.explicitKey()
		}
	case ':':
		if inFlow || o.blankAt(o.pos+1) {
			return o.colon()
		}
	case '&', '*':
		return o.anchorOrAlias()
	case '!':
		return o.tag()
	case '\'', '"':
		o.markKey()
		return o.quoted()
	case '|', '>':
		if inFlow {
			return o.reservedFault()
		}
		return o.blockScalar()
	case '%', '@', '`':
		return o.reservedFault()
	}
	o.markKey()
	return o.plain()
}

// startToken closes the blocks that a token is outside of, and writes the space before it.
func (o *outliner) startToken() *fault {
	if f := o.enterContent(); f != nil {
		return f
	}
	column := o.column()
	if o.afterBlock && column > o.indent {
		return faultAt(o.pos, "this line is indented too little for the block of text above it, and too much to follow it")
	}
	for o.flowDepth == 0 && o.indent > column {
		o.indent, o.indents = o.indents[len(o.indents)-1], o.indents[:len(o.indents)-1]
	}
	switch newLine := o.lineStart >= o.tokenEnd; {
	case newLine && o.flowDepth == 0:
		o.startLine()
		o.writeSpaces(column)
		o.lineOpener = len(o.yaml)
	case newLine:
		o.yaml = append(o.yaml, '\n', ' ')
	case o.keyAllowed && o.flowDepth == 0:
		o.writeSpaces(max(o.pos-o.tokenEnd, 1))
	case o.text[o.pos] != ':' || !o.blankAt(o.pos+1) || o.yaml[len(o.yaml)-1] != '\'':
		o.yaml = append(o.yaml, ' ')
	}
	o.trace()
	return nil
}

func (o *outliner) trace() {
	if o.tracing {
		o.tokens = append(o.tokens, tokenPlace{len(o.yaml), o.pos})
	}
}

// startLine ends the outline's last line, unless a block scalar has.
func (o *outliner) startLine() {
	if len(o.yaml) > 0 && !o.lineEnded {
		o.yaml = append(o.yaml, '\n')
	}
	o.yaml, o.afterBlock, o.lineEnded = roomFor(o.yaml, usualLine), false, false
}

func (o *outliner) writeSpaces(count int) {
	for range count {
		o.yaml = append(o.yaml, ' ')
	}
}

func (o *outliner) addSpot(kind spotKind, start, end int) {
	o.spots = append(roomFor(o.spots, 1), spot{start, end, kind})
}

// copyToken writes the text up to end as it is.
func (o *outliner) copyToken(end int) {
	o.yaml = append(o.yaml, o.text[o.pos:end]...)
	o.pos, o.tokenEnd = end, end
}

func (o *outliner) indicator(keyMayFollow bool) *fault {
	o.keyAllowed = keyMayFollow
	o.copyToken(o.pos + 1)
	return nil
}

func (o *outliner) indentTo(column int) {
	if o.flowDepth == 0 && column > o.indent {
		o.indents, o.indent = append(o.indents, o.indent), column
	}
}

// noteEntry records a key or a list item if it is the first token on its line.
func (o *outliner) noteEntry(token tokenPlace, item bool) {
	if token.outline == o.lineOpener {
		column := token.original - o.lineStart
		o.entries = append(roomFor(o.entries, 1), entryLine{token.outline - column, column, item})
	}
}

func (o *outliner) currentKey() *keyStart {
	if o.flowDepth > 0 {
		return &o.flowKey
	}
	return &o.blockKey
}

func (o *outliner) markKey() {
	if o.keyAllowed {
		*o.currentKey() = keyStart{tokenPlace{len(o.yaml), o.pos}, o.lineStart}
	}
	o.keyAllowed = false
}

func (o *outliner) explicitKey() *fault {
	o.indentTo(o.column())
	o.copyToken(o.pos + 1)
	o.keyAllowed = o.flowDepth == 0
	if o.pure && o.flowDepth > 0 {
		// Where the key is empty, libyaml and yaml.v3 swallow the token after it.
		o.skipToToken()
		if strings.IndexByte(":,]", o.at(o.pos)) >= 0 {
			o.yaml = append(o.yaml, ' ')
			o.lift(liftedPlain, o.pos, o.pos)
		}
	}
	return nil
}

func (o *outliner) colon() *fault {
	key := *o.currentKey()
	o.currentKey().lineStart = -1
	if key.lineStart != o.lineStart {
		o.indentTo(o.column())
		return o.indicator(o.flowDepth == 0)
	}
	if name := o.text[key.original:o.pos]; len(name) > maxKeyLength && utf8.RuneCountInString(name) > maxKeyLength {
		return faultAt(key.original, "a key cannot be longer than %d characters", maxKeyLength)
	}
	o.noteEntry(key.tokenPlace, false)
	o.indentTo(key.original - o.lineStart)
	return o.indicator(false)
}
