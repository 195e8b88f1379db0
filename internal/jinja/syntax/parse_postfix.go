package syntax

import "github.com/saltrender/saltrender/internal/dialect"

// maxKeywords bounds the keyword arguments and the parameters that are written out, which are compared in pairs.
const maxKeywords = 1000

// postfix reads the attributes, subscripts and calls that follow e.
func (p *parser) postfix(start int, e Expr) Expr {
	for {
		switch {
		case p.accept("."):
			e = p.attribute(start, e)
		case p.at("["):
			e = p.subscript(start, e)
		case p.at("("):
			e = p.call(start, e)
		default:
			return e
		}
		p.grow()
	}
}

// filtered reads the filters, tests and calls that follow e.
func (p *parser) filtered(start int, e Expr) Expr {
	for {
		switch {
		case p.accept("|"):
			e = p.filter(start, e)
		case p.accept("is"):
			e = p.test(start, e)
		case p.at("("):
			e = p.call(start, e)
		default:
			return e
		}
		p.grow()
	}
}

func (p *parser) attribute(start int, object Expr) Expr {
	if p.peek().kind == integerToken {
		index := p.number(p.take())
		return &Item{p.since(start), object, index}
	}
	name := p.name("a name after '.'").text
	return &Attr{p.since(start), object, name}
}

func (p *parser) subscript(start int, object Expr) Expr {
	open := p.take().Start
	var key Expr
	if !p.at(":") && !p.at("]") {
		key = p.expression()
	}
	if p.accept(":") {
		slice := &Slice{At: open, Object: object, From: key, To: p.bound()}
		if p.accept(":") {
			slice.Step = p.bound()
		}
		p.expect("]")
		slice.Span = p.since(start)
		return slice
	}
	if key == nil || p.at(",") {
		key = p.tupleKey(open, key)
	}
	p.expect("]")
	return &Item{p.since(start), object, key}
}

func (p *parser) bound() Expr {
	if p.at(":") || p.at("]") {
		return nil
	}
	return p.expression()
}

// tupleKey reads the rest of object[a, b], or nothing for object[].
func (p *parser) tupleKey(open int, first Expr) Expr {
	var items []Expr
	if first != nil {
		items = append(items, first)
	}
	for p.accept(",") {
		items = append(items, p.expression())
	}
	return &Tuple{p.since(open), items}
}

func (p *parser) call(start int, callee Expr) Expr {
	call := &Call{Callee: callee}
	p.arguments(&call.Args)
	call.Span = p.since(start)
	return call
}

// arguments reads those in parentheses, if there are any.
func (p *parser) arguments(args *Arguments) bool {
	found := p.accept("(")
	if found {
		p.separated(")", func() { p.argument(args) })
	}
	return found
}

func (p *parser) argument(args *Arguments) {
	t, inOrder := p.peek(), args.StarStar == nil
	switch {
	case p.accept("**"):
		args.StarStar = p.expression()
	case p.accept("*"):
		inOrder = inOrder && args.Star == nil
		args.Star = p.expression()
	case t.kind == nameToken && p.acceptPair(t.text, "="):
		inOrder = inOrder && (args.Star == nil || p.rules.KeywordAfterStar)
		p.checkKeyword(args.Keywords, t)
		args.Keywords = append(args.Keywords, Keyword{t.text, p.expression()})
	default:
		inOrder = inOrder && args.Star == nil && args.Keywords == nil
		args.Positional = append(args.Positional, p.expression())
	}
	if !inOrder {
		p.fail(t.Start, "this argument is out of order: positional ones come first, then name=value, *args and **kwargs")
	}
}

func (p *parser) checkKeyword(earlier []Keyword, name *token) {
	if len(earlier) == maxKeywords {
		p.fail(name.Start, "this call has more than %d keyword arguments", maxKeywords)
	}
	for _, keyword := range earlier {
		if keyword.Name == name.text {
			p.fail(name.Start, "the argument '%s' is given twice", name.text)
		}
	}
}

// dottedName reads the name of a filter or a test.
func (p *parser) dottedName(expected string) string {
	name := p.name(expected).text
	for p.accept(".") {
		p.grow()
		name += "." + p.name(expected).text
	}
	return name
}

func (p *parser) filter(start int, input Expr) Expr {
	filter := &Filter{At: p.peek().Start, Input: input}
	filter.Name = p.dottedName("the name of a filter")
	p.arguments(&filter.Args)
	filter.Span = p.since(start)
	return filter
}

// filterChain reads the filters of a block, which have no input.
func (p *parser) filterChain() Expr {
	height, start := p.height, p.peek().Start
	e := p.filter(start, nil)
	for p.accept("|") {
		p.grow()
		e = p.filter(start, e)
	}
	p.height = height
	return e
}

func (p *parser) test(start int, input Expr) Expr {
	negated := p.accept("not")
	test := &Filter{At: p.peek().Start, Input: input, IsTest: true}
	test.Name = p.dottedName("the name of a test")
	if !p.arguments(&test.Args) && p.atTestArgument() {
		test.Args.Positional = []Expr{p.testArgument()}
	}
	test.Span = p.since(start)
	if negated {
		return &Unary{test.Span, "not", test}
	}
	return test
}

func (p *parser) atTestArgument() bool {
	switch t := p.peek(); t.kind {
	case nameToken:
		return t.text != "else" && t.text != "or" && t.text != "and"
	case operatorToken:
		return t.text == "[" || t.text == "{"
	case endToken, errorToken:
		return false
	}
	return true
}

func (p *parser) testArgument() Expr {
	start := p.peek().Start
	if p.at("is") {
		p.fail(start, "tests cannot be chained: put the first one in parentheses")
	}
	switch p.rules.TestArgument {
	case dialect.WholeExpression:
		return p.expression()
	case dialect.OneOperand:
		return p.primary()
	}
	return p.postfix(start, p.primary())
}
