package engine

import (
	"slices"
	"strings"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// body is the statements between two tags.
type body struct {
	syntax.Span
	wrapper *pongo2.NodeWrapper
	nodes   []*tagNode // those of wrapper, which keeps them private
}

// builder is the state of our tag parsers. pongo2 meets the tags in the order of the syntax tree.
type builder struct {
	*compiler
	top     rootNode
	current *body       // the one that pongo2 is reading
	rest    syntax.Body // what is left of it

	quotes       quoteTracker
	blockNames   map[string]int // to the offset of each
	scopedBlocks int
}

// tag parses the tag with this name in pongo2's registry.
func (b *builder) tag(doc *pongo2.Parser, name string) pongo2.INodeTag {
	node, rest := &tagNode{}, b.rest
	switch name {
	case rootTag:
		b.top.body = b.wrap(doc, b.rest, syntax.Span{End: len(b.file.Text)}, endTag)
		return &b.top
	case outputTag:
		node.statement = b.output()
	default:
		node.statement = b.statement(doc, b.take())
	}
	node.written = rest[:len(rest)-len(b.rest)]
	b.current.nodes = append(b.current.nodes, node)
	return node
}

func (b *builder) take() syntax.Node {
	node := b.rest[0]
	b.rest = b.rest[1:]
	b.prepare(node)
	return node
}

// prepare does what Jinja does with a node's expressions before it compiles any.
func (b *builder) prepare(node syntax.Node) {
	switch {
	case b.rules.EarlyOptimizer:
		node.Operands(b.folder.visit)
	case b.rules.LooksUpEveryFilter:
		b.lookUpFilters(node)
	}
}

func (b *builder) lookUpFilters(node syntax.Node) {
	for e := range syntax.Expressions(node) {
		if filter, ok := e.(*syntax.Filter); ok && b.knownBuiltin(filter) == nil {
			panic(bailout{source.Place(b.file.At(filter.At), unknownBuiltin(b.rt, filter, value.KeyError))})
		}
	}
}

// wrap has pongo2 read these nodes, up to the tag that ends them.
func (b *builder) wrap(doc *pongo2.Parser, nodes syntax.Body, span syntax.Span, end string) *body {
	read, outer, outerRest := &body{Span: span}, b.current, b.rest
	b.current, b.rest = read, nodes
	wrapper, _, err := doc.WrapUntilTag(end)
	if err != nil {
		b.fail(span.Start, "%v", err.OrigError)
	}
	b.current, b.rest, read.wrapper = outer, outerRest, wrapper
	return read
}

// clause has pongo2 read one body of a compound.
func (b *builder) clause(doc *pongo2.Parser, c *syntax.Compound, index int) *body {
	clause, end := c.Clauses[index], c.After(index).Head()
	b.prepare(clause.Tag)
	return b.wrap(doc, clause.Body, syntax.Span{Start: clause.Tag.Bounds().End, End: end.Start}, tagPrefix+end.Keyword)
}

func (b *builder) statement(doc *pongo2.Parser, node syntax.Node) statement {
	switch node := node.(type) {
	case *syntax.Compound:
		return b.compound(doc, node)
	case *syntax.Set:
		return setStatement{node}
	case *syntax.PrintTag:
		return printStatement(node)
	case *syntax.Import:
		if node.Keyword == "include" {
			return includeStatement{node}
		}
		return importStatement{node}
	case *syntax.ExprTag:
		if node.Keyword == "do" {
			return doStatement{node, nil}
		}
		b.extends = true
		return extendsStatement{node}
	}
	return controlStatement{node.(*syntax.Header)}
}

func (b *builder) compound(doc *pongo2.Parser, c *syntax.Compound) statement {
	switch tag := c.Opener().(type) {
	case *syntax.For:
		return b.loop(doc, c, tag)
	case *syntax.Block:
		return b.block(doc, c, tag)
	case *syntax.Macro:
		return macroStatement{tag, b.clause(doc, c, 0)}
	case *syntax.With:
		return withStatement{tag, b.clause(doc, c, 0)}
	case *syntax.Capture:
		if strings.HasPrefix(tag.Keyword, "load_") {
			return loadStatement{tag, b.clause(doc, c, 0)}
		}
		return captureStatement{tag, b.clause(doc, c, 0)}
	case *syntax.ExprTag:
		switch tag.Keyword {
		case "profile":
			return doStatement{tag, b.clause(doc, c, 0)}
		case "autoescape":
			return autoescapeStatement{tag, b.clause(doc, c, 0)}
		}
	}
	return b.choice(doc, c)
}

func (b *builder) choice(doc *pongo2.Parser, c *syntax.Compound) statement {
	choice, blocks := &ifStatement{}, len(b.blockNames)
	for i, clause := range c.Clauses {
		read := b.clause(doc, c, i)
		var test syntax.Expr
		if tag, tests := clause.Tag.(*syntax.ExprTag); tests {
			test = tag.Value
		}
		choice.branches = append(choice.branches, branch{clause.Tag.Bounds(), test, read})
	}
	if b.rules.EarlyOptimizer && blocks == len(b.blockNames) {
		choice.dropConstantBranches(b.compiler)
	}
	return choice
}

func (b *builder) loop(doc *pongo2.Parser, c *syntax.Compound, tag *syntax.For) statement {
	scopedBlocks := b.scopedBlocks
	loop := &forStatement{For: tag, body: b.clause(doc, c, 0)}
	if len(c.Clauses) > 1 {
		loop.otherwise = b.clause(doc, c, 1)
	}
	loop.holdsScopedBlock = b.scopedBlocks > scopedBlocks && b.rules.ScopedBlocksSeeLoop
	return loop
}

func (b *builder) block(doc *pongo2.Parser, c *syntax.Compound, tag *syntax.Block) statement {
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
	return blockStatement{tag, b.clause(doc, c, 0)}
}

// output takes a run of text and prints.
func (b *builder) output() statement {
	length := slices.IndexFunc(b.rest, isStatement)
	if length < 0 {
		length = len(b.rest)
	}
	run := make(outputStatement, length)
	for i := range run {
		switch node := b.take().(type) {
		case *syntax.Text:
			run[i] = outputPart{Span: node.Span, text: node.Value}
			if b.rt.SafeCollections {
				b.quotes.read(node.Value)
			}
		case *syntax.Print:
			run[i] = outputPart{Span: node.Span, printed: node.Value, quoted: b.quotes.open}
		}
	}
	return run
}
