package engine

import (
	"slices"
	"strings"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
)

// maxNesting bounds the blocks within blocks. Python refuses to compile deeper ones.
const maxNesting = 100

// body is the statements between two tags.
type body struct {
	syntax.Span
	wrapper *pongo2.NodeWrapper
	nodes   []*tagNode // those of wrapper, which keeps them private
}

// builder is the state of our tag parsers. pongo2 meets the tags in the order of rest.
type builder struct {
	*compiler
	rest   []syntax.Node
	top    rootNode
	open   []openBody // innermost last
	closed []closedBlock

	quotes       quoteTracker
	blockNames   map[string]int // to the offset of each
	scopedBlocks int
}

// openBody is a body that pongo2 is reading.
type openBody struct {
	*body
	opener *syntax.Header // nil for the file
	closer string
}

// tag parses the tag with this name in pongo2's registry.
func (b *builder) tag(doc *pongo2.Parser, name string) pongo2.INodeTag {
	node := &tagNode{}
	switch name {
	case rootTag:
		b.top.body = b.wrap(doc, nil, endTag)
		return &b.top
	case endTag:
		panic(b.unclosed())
	case outputTag:
		node.statement = b.output()
	default:
		node.statement = b.statement(doc, b.take().(syntax.Tag))
	}
	enclosing := b.open[len(b.open)-1].body
	enclosing.nodes = append(enclosing.nodes, node)
	return node
}

func (b *builder) take() syntax.Node {
	node := b.rest[0]
	b.rest = b.rest[1:]
	if b.rules.EarlyOptimizer {
		node.Operands(b.folder.visit)
	}
	return node
}

// wrap has pongo2 read a body up to one of these tags, of which the last closes opener.
func (b *builder) wrap(doc *pongo2.Parser, opener *syntax.Header, ends ...string) *body {
	read := &body{Span: syntax.Span{End: len(b.file.Text)}}
	if len(b.open) > maxNesting {
		b.fail(opener.Start, "blocks are nested more than %d levels deep", maxNesting)
	}
	b.open = append(b.open, openBody{read, opener, strings.TrimPrefix(ends[len(ends)-1], tagPrefix)})
	wrapper, _, err := doc.WrapUntilTag(ends...)
	if err != nil {
		b.fail(0, "%v", err.OrigError)
	}
	b.open, read.wrapper = b.open[:len(b.open)-1], wrapper
	if opener != nil {
		read.Span = syntax.Span{Start: opener.End, End: b.rest[0].Bounds().Start}
	}
	return read
}

// until is wrap that also takes the tag that ended the body.
func (b *builder) until(doc *pongo2.Parser, opener syntax.Tag, ends ...string) (*body, syntax.Tag) {
	read := b.wrap(doc, opener.Head(), ends...)
	end := b.take().(syntax.Tag)
	if strings.HasPrefix(end.Head().Keyword, "end") {
		b.closed = append(b.closed, closedBlock{opener.Head(), end.Head()})
	}
	return read, end
}

// enclosed reads a body that only one tag can end.
func (b *builder) enclosed(doc *pongo2.Parser, opener syntax.Tag, end string) *body {
	read, _ := b.until(doc, opener, end)
	return read
}

func (b *builder) statement(doc *pongo2.Parser, tag syntax.Tag) statement {
	switch tag := tag.(type) {
	case *syntax.ExprTag:
		return b.exprStatement(doc, tag)
	case *syntax.Set:
		return setStatement{tag}
	case *syntax.For:
		return b.loop(doc, tag)
	case *syntax.Import:
		if tag.Keyword == "include" {
			return includeStatement{tag}
		}
		return importStatement{tag}
	case *syntax.Capture:
		if strings.HasPrefix(tag.Keyword, "load_") {
			return loadStatement{tag, b.enclosed(doc, tag, tagPrefix+"endload")}
		}
		return captureStatement{tag, b.enclosed(doc, tag, tagPrefix+"end"+tag.Keyword)}
	case *syntax.Macro:
		return macroStatement{tag, b.enclosed(doc, tag, tagPrefix+"end"+tag.Keyword)}
	case *syntax.With:
		return withStatement{tag, b.enclosed(doc, tag, tagPrefix+"endwith")}
	case *syntax.Block:
		return b.block(doc, tag)
	case *syntax.PrintTag:
		return printStatement(tag)
	}
	if head := tag.Head(); head.Keyword == "break" || head.Keyword == "continue" {
		return controlStatement{head}
	}
	panic(b.misplaced(tag.Head()))
}

func (b *builder) exprStatement(doc *pongo2.Parser, tag *syntax.ExprTag) statement {
	switch tag.Keyword {
	case "if":
		return b.choice(doc, tag)
	case "do":
		return doStatement{tag, nil}
	case "profile":
		return doStatement{tag, b.enclosed(doc, tag, tagPrefix+"endprofile")}
	case "autoescape":
		return autoescapeStatement{tag, b.enclosed(doc, tag, tagPrefix+"endautoescape")}
	case "extends":
		b.extends = true
		return extendsStatement{tag}
	}
	panic(b.misplaced(tag.Head()))
}

func (b *builder) choice(doc *pongo2.Parser, tag *syntax.ExprTag) statement {
	choice, blocks := &ifStatement{}, len(b.blockNames)
	for test := tag; test != nil; {
		read, end := b.until(doc, tag, tagPrefix+"elif", tagPrefix+"else", tagPrefix+"endif")
		choice.branches = append(choice.branches, branch{test.Value, read})
		test, _ = end.(*syntax.ExprTag)
		if end.Head().Keyword == "else" {
			choice.branches = append(choice.branches, branch{nil, b.enclosed(doc, tag, tagPrefix+"endif")})
		}
	}
	if b.rules.EarlyOptimizer && blocks == len(b.blockNames) {
		choice.dropConstantBranches(b.compiler)
	}
	return choice
}

func (b *builder) loop(doc *pongo2.Parser, tag *syntax.For) statement {
	scopedBlocks := b.scopedBlocks
	read, end := b.until(doc, tag, tagPrefix+"else", tagPrefix+"endfor")
	loop := &forStatement{For: tag, body: read}
	if end.Head().Keyword == "else" {
		loop.otherwise = b.enclosed(doc, tag, tagPrefix+"endfor")
	}
	loop.holdsScopedBlock = b.scopedBlocks > scopedBlocks
	return loop
}

func (b *builder) block(doc *pongo2.Parser, tag *syntax.Block) statement {
	if first, taken := b.blockNames[tag.Name]; taken {
		panic(bailout{b.errorAt(tag.Start, "block '%s' is defined twice", tag.Name).WithNote(b.file.At(first), "first at")})
	}
	if b.blockNames == nil {
		b.blockNames = map[string]int{}
	}
	b.blockNames[tag.Name] = tag.Start
	if tag.Scoped {
		b.scopedBlocks++
	}
	inside := b.rest
	read, end := b.until(doc, tag, tagPrefix+"endblock")
	if closer := end.(*syntax.EndBlock); closer.Name != "" && closer.Name != tag.Name {
		b.fail(closer.Start, "this closes the block '%s', not '%s'", tag.Name, closer.Name)
	}
	if tag.Required && slices.ContainsFunc(inside[:len(inside)-len(b.rest)-1], isContent) {
		b.fail(tag.Start, "a required block can hold only comments and whitespace")
	}
	return blockStatement{tag, read}
}

func isContent(node syntax.Node) bool {
	text, ok := node.(*syntax.Text)
	return !ok || strings.TrimSpace(text.Value) != ""
}

// output takes a run of text and prints.
func (b *builder) output() statement {
	length := slices.IndexFunc(b.rest, isTag)
	if length < 0 {
		length = len(b.rest)
	}
	run := make(outputStatement, length)
	for i := range run {
		switch node := b.take().(type) {
		case *syntax.Text:
			run[i] = (outputPart{Span: node.Span, text: node.Value})
			if b.rt.SafeCollections {
				b.quotes.read(node.Value)
			}
		case *syntax.Print:
			run[i] = outputPart{Span: node.Span, printed: node.Value, quoted: b.quotes.open}
		}
	}
	return run
}
