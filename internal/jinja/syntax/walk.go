package syntax

import "iter"

// Expressions yields every expression inside a node, outermost first.
func Expressions(node Node) iter.Seq[Expr] {
	return func(yield func(Expr) bool) {
		more := true
		var visit func(*Expr)
		visit = func(e *Expr) {
			more = more && yield(*e)
			if more {
				(*e).Operands(visit)
			}
		}
		node.Operands(visit)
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
