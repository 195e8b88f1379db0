package check

import (
	"context"
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Tree is a parsed file that knows where its variables are set. It is safe for concurrent use.
type Tree struct {
	syntax.Body
	setters map[string][]*syntax.Set
	inputs  memo.Map[int, []syntax.Node]
}

// NewTree takes a parsed file.
func NewTree(body syntax.Body) *Tree {
	t := &Tree{Body: body, setters: map[string][]*syntax.Set{}}
	for node := range t.All() {
		if set, isSet := node.(*syntax.Set); isSet {
			for name := range syntax.Names(&syntax.Print{Value: set.Target}) {
				t.setters[name] = append(t.setters[name], set)
			}
		}
	}
	return t
}

// Parse reads a template as a release does, or else, with that release's error, as the newest that can.
func Parse(d *dialect.Dialect, file *source.File, options syntax.Options) (syntax.Body, error) {
	parse := func(d *dialect.Dialect) (syntax.Body, error) {
		return syntax.Parse(value.NewRuntime(context.Background(), d), file, options)
	}
	body, err := parse(d)
	for i := len(dialect.All) - 1; i >= 0 && err != nil; i-- {
		if other, otherErr := parse(dialect.All[i]); otherErr == nil {
			return other, err
		}
	}
	return body, err
}

// Setters lists the set tags of a variable, in the order of the file.
func (t *Tree) Setters(name string) []*syntax.Set { return t.setters[name] }

// Place is an offset in a parsed file. The zero Place is unknown, and has nothing around it.
type Place struct {
	Tree   *Tree
	Offset int
}

// Around lists the node at the place, then the tags that lead to it, innermost first.
func (p Place) Around() []syntax.Node {
	if p.Tree == nil {
		return nil
	}
	return p.Tree.Around(p.Offset)
}

// Inputs lists the nodes on which the output at the place depends, as far as its own file shows:
// those around it, and the set tags of the variables that any of them reads.
func (p Place) Inputs() []syntax.Node {
	if p.Tree == nil {
		return nil
	}
	return p.Tree.inputs.Get(p.Offset, p.Tree.findInputs)
}

func (t *Tree) findInputs(offset int) []syntax.Node {
	nodes := t.Around(offset)
	followed := map[string]bool{}
	for i := 0; i < len(nodes); i++ {
		for name := range syntax.Names(nodes[i]) {
			if !followed[name] {
				followed[name] = true
				for _, set := range t.setters[name] {
					nodes = append(nodes, t.Around(set.Start)...)
				}
			}
		}
	}
	return nodes
}

// Uses reports whether any input has an expression that passes a test.
func (p Place) Uses(test func(syntax.Expr) bool) bool {
	return slices.ContainsFunc(p.Inputs(), func(node syntax.Node) bool { return Has(node, test) })
}

// Has reports whether a node has an expression that passes a test.
func Has(node syntax.Node, test func(syntax.Expr) bool) bool {
	for e := range syntax.Expressions(node) {
		if test(e) {
			return true
		}
	}
	return false
}
