package syntax

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// maxHeight bounds the tree of an expression. Python refuses to compile one well short of it.
const maxHeight = 400

// bailout carries a syntax error up to Parse.
type bailout struct{ err *source.Error }

type parser struct {
	lexer
	rt     *value.Runtime
	nodes  []Node
	opened int // where the current tag starts
	next   int // the index of the current token
	height int // of the expression being read, so far
}

// Parse reads a file in rt's dialect. Its error is a *source.Error. If only the nesting is wrong,
// the body is still there to be searched, with all its tags side by side.
func Parse(rt *value.Runtime, file *source.File, options Options) (body Body, err error) {
	if err := options.check(); err != nil {
		return nil, source.Place(file.At(0), err)
	}
	if err := file.CheckUTF8(); err != nil {
		return nil, err
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case bailout:
			err = failure.err.WithKind(source.InvalidJinja)
		default:
			panic(failure)
		}
	}()
	p := parser{lexer: lexer{scanner: newScanner(file, &rt.Jinja, options), tokens: make([]token, 0, 32)}, rt: rt}
	p.nodes = make([]Node, 0, 2*strings.Count(p.text, p.leads[:1])+1)
	for o, found := p.nextOpening(); found; o, found = p.nextOpening() {
		p.addText(p.pos, o.textEnd)
		p.pos = o.end
		p.construct(o)
	}
	p.addText(p.pos, len(p.text))
	body = p.nodes
	return nest(file, p.nodes), nil
}

func (p *parser) addText(start, end int) {
	if start < end {
		p.nodes = append(p.nodes, &Text{p.span(start, end), p.withNewlines(p.text[start:end])})
	}
}

func (p *parser) construct(o opening) {
	switch o.construct {
	case comment:
		p.skipComment(o)
	case lineComment:
		p.skipLine()
	case rawBlock:
		p.addText(o.end, p.skipRaw(o))
	case variableTag:
		p.begin(o)
		printed := p.tuple(p.expression)
		p.nodes = append(p.nodes, &Print{p.finish(), printed})
	default:
		p.begin(o)
		tag := p.tag()
		tag.Head().Span = p.finish()
		p.nodes = append(p.nodes, tag)
	}
}

func (p *parser) begin(o opening) {
	p.readTag(o)
	p.opened, p.next = p.inFile(o.at), 0
}

// finish expects the end of the tag, and returns the whole tag's span.
func (p *parser) finish() Span {
	if !p.atEnd() {
		p.unexpected("the end of the tag")
	}
	return Span{p.opened, p.peek().End}
}

func (p *parser) peek() *token { return &p.tokens[p.next] }

// following is the text of the token after the current one.
func (p *parser) following() string { return p.tokens[min(p.next+1, len(p.tokens)-1)].text }

func (p *parser) atEnd() bool { return p.peek().kind == endToken }

func (p *parser) at(text string) bool { return p.peek().text == text }

func (p *parser) take() token {
	p.next++
	return p.tokens[p.next-1]
}

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next++
	}
	return found
}

// acceptPair takes two words, or neither.
func (p *parser) acceptPair(first, second string) bool {
	return p.following() == second && p.accept(first) && p.accept(second)
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("'" + text + "'")
	}
}

func (p *parser) name(expected string) token {
	if p.peek().kind != nameToken {
		p.unexpected(expected)
	}
	return p.take()
}

// since is the span from an offset to the end of the last token taken.
func (p *parser) since(start int) Span { return Span{start, p.tokens[p.next-1].End} }

// grow counts one more level of the expression being read.
func (p *parser) grow() {
	p.height++
	if p.height > maxHeight {
		p.fail(p.peek().Start, "this expression is nested more than %d levels deep", maxHeight)
	}
}

func (p *parser) fail(offset int, format string, args ...any) {
	panic(bailout{source.Errorf(p.file.At(offset), format, args...)})
}
