package syntax

import (
	"iter"
	"slices"
	"sort"
)

// Body is the nodes of a file, or those between two tags of a Compound.
type Body []Node

// Compound is a statement that has bodies, from its opening tag to its end tag.
type Compound struct {
	Span
	Clauses []Clause // the opening tag's, then those of any elif and else
	Closer  Tag
}

// Clause is a tag and the body that follows it.
type Clause struct {
	Tag  Tag
	Body Body
}

// Operands visits nothing: a compound's expressions are those of its tags.
func (*Compound) Operands(func(*Expr)) {}

// Opener is the tag that starts the statement.
func (c *Compound) Opener() Tag { return c.Clauses[0].Tag }

// After is the tag that ends the body of a clause.
func (c *Compound) After(clause int) Tag {
	if clause+1 < len(c.Clauses) {
		return c.Clauses[clause+1].Tag
	}
	return c.Closer
}

// All yields the text, prints and tags at any depth, in the order of the file.
func (b Body) All() iter.Seq[Node] {
	return func(yield func(Node) bool) { b.walk(yield) }
}

func (b Body) walk(yield func(Node) bool) (more bool) {
	for _, node := range b {
		if compound, nests := node.(*Compound); nests {
			for _, clause := range compound.Clauses {
				if !yield(clause.Tag) || !clause.Body.walk(yield) {
					return false
				}
			}
			node = compound.Closer
		}
		if !yield(node) {
			return false
		}
	}
	return true
}

// Around lists the text, print or tag at an offset, then the tags that lead to it, innermost first.
// An elif or an else is reached by way of the clauses before it.
func (b Body) Around(offset int) []Node {
	var path []Node
	for {
		at := sort.Search(len(b), func(i int) bool { return b[i].Bounds().Start > offset }) - 1
		if at < 0 {
			break
		}
		compound, nests := b[at].(*Compound)
		if !nests {
			path = append(path, b[at])
			break
		}
		for _, clause := range compound.Clauses {
			if clause.Tag.Bounds().Start <= offset {
				path, b = append(path, clause.Tag), clause.Body
			}
		}
		if compound.Closer.Bounds().Start <= offset {
			b = Body{compound.Closer}
		}
	}
	slices.Reverse(path)
	return path
}

// At is the text, print or tag that starts at an offset, or nil.
func (b Body) At(offset int) Node {
	if path := b.Around(offset); len(path) > 0 && path[0].Bounds().Start == offset {
		return path[0]
	}
	return nil
}
