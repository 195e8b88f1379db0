package syntax

import (
	"iter"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Nested yields every expression inside a node, outermost first, with the one that it is an operand of, if any.
func Nested(node Node) iter.Seq2[Expr, Expr] {
	return func(yield func(e, parent Expr) bool) {
		var parent Expr
		var visit func(*Expr)
		more := true
		visit = func(e *Expr) {
			more = more && yield(*e, parent)
			if outer := parent; more {
				parent = *e
				parent.Operands(visit)
				parent = outer
			}
		}
		node.Operands(visit)
	}
}

// Expressions yields every expression inside a node, outermost first.
func Expressions(node Node) iter.Seq[Expr] {
	return func(yield func(Expr) bool) {
		Nested(node)(func(e, _ Expr) bool { return yield(e) })
	}
}

// Names yields the variables that a node reads.
func Names(node Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for e := range Expressions(node) {
			if name, isName := e.(*Name); isName && !yield(name.Name) {
				return
			}
		}
	}
}

// StringOf is the text of a string literal.
func StringOf(e Expr) (text string, ok bool) {
	if literal, isLiteral := e.(*Literal); isLiteral {
		return value.AsString(literal.Value)
	}
	return "", false
}

// SaltFunction is the function that an expression names, as both salt['a.b'] and salt.a.b name "a.b".
func SaltFunction(e Expr) (name string, ok bool) {
	name, ok = strings.CutPrefix(dottedName(e), "salt.")
	return name, ok && strings.Count(name, ".") == 1
}

// dottedName is empty unless every part is written out.
func dottedName(e Expr) string {
	object, part := Expr(nil), ""
	switch e := e.(type) {
	case *Name:
		return e.Name
	case *Attr:
		object, part = e.Object, e.Name
	case *Item:
		object = e.Object
		part, _ = StringOf(e.Key)
	}
	if part == "" || dottedName(object) == "" {
		return ""
	}
	return dottedName(object) + "." + part
}
