package syntax

import "github.com/saltrender/saltrender/internal/python/value"

// Span is a stretch of a file, from the offset Start up to End.
type Span struct{ Start, End int }

// Bounds is the span itself, for the nodes that embed one.
func (s Span) Bounds() Span { return s }

// Expr is an expression.
type Expr interface {
	Bounds() Span
	// Operands calls visit with the place of each sub-expression, so that it can be read or replaced.
	Operands(visit func(*Expr))
}

// The kinds of expression. A field named At is the offset that an error points to.
type (
	// Literal is a constant.
	Literal struct {
		Span
		Value value.Value
	}
	// Name is a variable.
	Name struct {
		Span
		Name string
	}
	// List is [a, b].
	List struct {
		Span
		Items []Expr
	}
	// Tuple is (a, b), with or without the parentheses.
	Tuple struct {
		Span
		Items []Expr
	}
	// Dict is {key: value}.
	Dict struct {
		Span
		Pairs []Pair
	}
	// Attr is object.name. As the target of a set tag, it is an attribute of a namespace.
	Attr struct {
		Span
		Object Expr
		Name   string
	}
	// Item is object[key], or object.0.
	Item struct {
		Span
		Object, Key Expr
	}
	// Slice is object[from:to:step]. A bound that is left out is nil.
	Slice struct {
		Span
		At                     int
		Object, From, To, Step Expr
	}
	// Call is callee(arguments).
	Call struct {
		Span
		Callee Expr
		Args   Arguments
	}
	// Filter is input | name(arguments), or, with IsTest, input is name(arguments).
	// Input is nil for the first filter of a block.
	Filter struct {
		Span
		At     int
		Input  Expr
		Name   string
		Args   Arguments
		IsTest bool
	}
	// Unary is -x, +x or not x.
	Unary struct {
		Span
		Op      Operator
		Operand Expr
	}
	// Binary is an arithmetic operation, and, or or.
	Binary struct {
		Span
		At          int
		Op          Operator
		Left, Right Expr
	}
	// Concat is a ~ b ~ c.
	Concat struct {
		Span
		Parts []Expr
	}
	// Compare is a chain of comparisons, such as a < b <= c.
	Compare struct {
		Span
		First Expr
		Links []Comparison
	}
	// Conditional is then if test else otherwise. Else may be nil.
	Conditional struct {
		Span
		Test, Then, Else Expr
	}
)

// Pair is one entry of a Dict.
type Pair struct{ Key, Value Expr }

// Comparison is one operator of a Compare, with its right operand.
type Comparison struct {
	At    int
	Op    Operator
	Right Expr
}

// Arguments are those of a call, a filter or a test.
type Arguments struct {
	Positional     []Expr
	Keywords       []Keyword
	Star, StarStar Expr // *args and **kwargs, or nil
}

// Keyword is a name=value argument.
type Keyword struct {
	Name  string
	Value Expr
}

// Operator is an operator as it is written, such as "+" or "not in".
type Operator string

func visitEach(list []Expr, visit func(*Expr)) {
	for i := range list {
		visit(&list[i])
	}
}

func visitPresent(visit func(*Expr), places ...*Expr) {
	for _, place := range places {
		if *place != nil {
			visit(place)
		}
	}
}

func (a *Arguments) operands(visit func(*Expr)) {
	visitEach(a.Positional, visit)
	for i := range a.Keywords {
		visit(&a.Keywords[i].Value)
	}
	visitPresent(visit, &a.Star, &a.StarStar)
}

func (*Literal) Operands(func(*Expr))             {}
func (*Name) Operands(func(*Expr))                {}
func (e *List) Operands(visit func(*Expr))        { visitEach(e.Items, visit) }
func (e *Tuple) Operands(visit func(*Expr))       { visitEach(e.Items, visit) }
func (e *Concat) Operands(visit func(*Expr))      { visitEach(e.Parts, visit) }
func (e *Attr) Operands(visit func(*Expr))        { visit(&e.Object) }
func (e *Unary) Operands(visit func(*Expr))       { visit(&e.Operand) }
func (e *Item) Operands(visit func(*Expr))        { visitPresent(visit, &e.Object, &e.Key) }
func (e *Binary) Operands(visit func(*Expr))      { visitPresent(visit, &e.Left, &e.Right) }
func (e *Slice) Operands(visit func(*Expr))       { visitPresent(visit, &e.Object, &e.From, &e.To, &e.Step) }
func (e *Conditional) Operands(visit func(*Expr)) { visitPresent(visit, &e.Test, &e.Then, &e.Else) }

func (e *Dict) Operands(visit func(*Expr)) {
	for i := range e.Pairs {
		visitPresent(visit, &e.Pairs[i].Key, &e.Pairs[i].Value)
	}
}

func (e *Call) Operands(visit func(*Expr)) {
	visit(&e.Callee)
	e.Args.operands(visit)
}

func (e *Filter) Operands(visit func(*Expr)) {
	visitPresent(visit, &e.Input)
	e.Args.operands(visit)
}

func (e *Compare) Operands(visit func(*Expr)) {
	visit(&e.First)
	for i := range e.Links {
		visit(&e.Links[i].Right)
	}
}

// Focus is the offset that an error in e itself should point to: its operator, or the name that it looks up.
func Focus(e Expr) int {
	switch e := e.(type) {
	case *Attr:
		return e.End - len(e.Name)
	case *Item:
		return e.Key.Bounds().Start
	case *Slice:
		return e.At
	case *Call:
		return Focus(e.Callee)
	case *Filter:
		return e.At
	case *Binary:
		return e.At
	}
	return e.Bounds().Start
}
