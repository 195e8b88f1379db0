package syntax

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// The precedences, loosest first. Where two arithmetic operators share one, the later gives way to the earlier.
const (
	notAnOperator = iota
	orLevel
	andLevel
	notLevel
	compareLevel
	addLevel
	subtractLevel
	concatLevel
	multiplyLevel
	divideLevel
	floorDivideLevel
	moduloLevel
	powerLevel
)

// level is the precedence of the current token as a binary operator.
func (p *parser) level() int {
	own, shared := notAnOperator, multiplyLevel
	switch p.peek().text {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "==", "!=", "<", "<=", ">", ">=", "in":
		return compareLevel
	case "not":
		if p.following() == "in" {
			return compareLevel
		}
	case "+":
		return addLevel
	case "~":
		return concatLevel
	case "*":
		return multiplyLevel
	case "**":
		return powerLevel
	case "-":
		own, shared = subtractLevel, addLevel
	case "/":
		own = divideLevel
	case "//":
		own = floorDivideLevel
	case "%":
		own = moduloLevel
	}
	if own == notAnOperator || p.rules.OperatorLadder {
		return own
	}
	return shared
}

// tuple reads one item, or several with commas as a tuple.
func (p *parser) tuple(item func() Expr) Expr {
	start := p.peek().Start
	first := item()
	if !p.at(",") {
		return first
	}
	items := []Expr{first}
	for p.accept(",") && !p.atEnd() && !p.at(")") {
		items = append(items, item())
	}
	return &Tuple{p.since(start), items}
}

func (p *parser) expression() Expr {
	height, start := p.height, p.peek().Start
	e := p.condition()
	for p.accept("if") {
		p.grow()
		conditional := &Conditional{Then: e, Test: p.condition()}
		if p.accept("else") {
			conditional.Else = p.expression()
		}
		conditional.Span, e = p.since(start), conditional
	}
	p.height = height
	return e
}

// condition is an expression without an inline if.
func (p *parser) condition() Expr { return p.operation(orLevel) }

// operation reads operands joined by operators of at least this precedence.
func (p *parser) operation(loosest int) Expr {
	height, start := p.height, p.peek().Start
	p.grow()
	var e Expr
	if loosest <= notLevel && p.accept("not") {
		operand := p.operation(notLevel)
		e = &Unary{p.since(start), "not", operand}
	} else {
		e = p.filtered(start, p.signed())
	}
	for level := p.level(); level >= loosest; level = p.level() {
		p.grow()
		switch level {
		case compareLevel:
			e = p.comparison(start, e)
		case concatLevel:
			e = p.concatenation(start, e)
		default:
			op := p.take()
			right := p.operation(level + 1)
			e = &Binary{p.since(start), op.Start, Operator(op.text), e, right}
		}
	}
	p.height = height
	return e
}

func (p *parser) comparison(start int, first Expr) Expr {
	var links []Comparison
	for p.level() == compareLevel {
		op := p.take()
		if op.text == "not" {
			op.text += " " + p.take().text
		}
		links = append(links, Comparison{op.Start, Operator(op.text), p.operation(addLevel)})
	}
	return &Compare{p.since(start), first, links}
}

func (p *parser) concatenation(start int, first Expr) Expr {
	parts := append(make([]Expr, 0, 4), first)
	for p.accept("~") {
		parts = append(parts, p.operation(multiplyLevel))
	}
	return &Concat{p.since(start), parts}
}

// signed reads an operand up to its filters, which apply after its sign.
func (p *parser) signed() Expr {
	start := p.peek().Start
	if !p.at("-") && !p.at("+") {
		return p.postfix(start, p.primary())
	}
	p.grow()
	sign := p.take()
	operand := p.signed()
	return &Unary{p.since(start), Operator(sign.text), operand}
}

func (p *parser) primary() Expr {
	switch t := p.peek(); {
	case t.kind == nameToken:
		if constant := constantNamed(p.take().text); constant != nil {
			return &Literal{t.Span, constant}
		}
		return &Name{t.Span, t.text}
	case t.kind == stringToken:
		return p.strings()
	case t.kind == integerToken || t.kind == floatToken:
		return p.number(p.take())
	case p.accept("("):
		if p.accept(")") {
			return &Tuple{Span: p.since(t.Start)}
		}
		inner := p.tuple(p.expression)
		p.expect(")")
		return inner
	case p.accept("["):
		list := &List{}
		p.separated("]", func() { list.Items = append(list.Items, p.expression()) })
		list.Span = p.since(t.Start)
		return list
	case p.accept("{"):
		dict := &Dict{}
		p.separated("}", func() { dict.Pairs = append(dict.Pairs, p.pair()) })
		dict.Span = p.since(t.Start)
		return dict
	}
	p.unexpected("an expression")
	return nil
}

func constantNamed(name string) value.Value {
	switch name {
	case "true", "True":
		return value.Bool(true)
	case "false", "False":
		return value.Bool(false)
	case "none", "None":
		return value.None
	}
	return nil
}

// strings reads neighbouring string literals as one.
func (p *parser) strings() Expr {
	start := p.peek().Start
	parts := make([]string, 0, 1)
	for p.peek().kind == stringToken {
		t := p.take()
		text := p.withNewlines(t.text[1 : len(t.text)-1])
		if strings.Contains(text, `\`) {
			var err error
			if text, err = p.rt.Unescape(text); err != nil {
				panic(bailout{source.Place(p.file.At(t.Start), err).WithHint(`write a backslash as \\`)})
			}
		}
		parts = append(parts, text)
	}
	return &Literal{p.since(start), p.rt.NativeIfASCII(strings.Join(parts, ""))}
}

func (p *parser) pair() Pair {
	key := p.expression()
	p.expect(":")
	return Pair{key, p.expression()}
}

// separated reads items with commas between them, and perhaps one after, up to and including closer.
func (p *parser) separated(closer string, item func()) {
	for !p.accept(closer) {
		item()
		if !p.at(closer) && !p.accept(",") {
			p.unexpected("',' or '" + closer + "'")
		}
	}
}
