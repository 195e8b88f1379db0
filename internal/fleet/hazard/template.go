package hazard

import (
	"context"
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Template is a parsed file that knows where its variables are set. It is never changed once made.
type Template struct {
	syntax.Body
	setters map[string][]*syntax.Set
}

// ParseTemplate reads a file as the newest release that can. A file that none can parse is empty.
func ParseTemplate(file *source.File) *Template {
	t := &Template{setters: map[string][]*syntax.Set{}}
	for _, d := range slices.Backward(dialect.All) {
		if body, err := syntax.Parse(value.NewRuntime(context.Background(), d), file, syntax.DefaultOptions); err == nil {
			t.Body = body
			break
		}
	}
	for node := range t.All() {
		if set, isSet := node.(*syntax.Set); isSet {
			for name := range syntax.Names(&syntax.Print{Value: set.Target}) {
				t.setters[name] = append(t.setters[name], set)
			}
		}
	}
	return t
}

// inputs lists the nodes on which the output at an offset depends, as far as its own file shows:
// its node, the tags around it, and the set tags of the variables that any of them reads.
func (t *Template) inputs(offset int) []syntax.Node {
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
