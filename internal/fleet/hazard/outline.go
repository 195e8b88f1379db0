package hazard

import (
	"context"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Outline is a parsed template that knows which tags enclose which. It is never changed once made.
type Outline struct {
	Nodes   []syntax.Node
	parents []int            // for each node, the tag that encloses it, or -1
	setters map[string][]int // the set tags of each variable
}

// NewOutline parses a template as the newest release that can. A file that none can parse has no nodes.
func NewOutline(file *source.File) *Outline {
	for _, d := range slices.Backward(dialect.All) {
		if nodes, err := syntax.Parse(value.NewRuntime(context.Background(), d), file, syntax.DefaultOptions); err == nil {
			return OutlineOf(nodes)
		}
	}
	return &Outline{}
}

// OutlineOf nests the nodes of a parsed template. An elif counts as enclosed by the tag before it.
func OutlineOf(nodes []syntax.Node) *Outline {
	o := &Outline{Nodes: nodes, parents: make([]int, len(nodes)), setters: map[string][]int{}}
	open := -1
	for i, node := range nodes {
		o.parents[i] = open
		switch node := node.(type) {
		case *syntax.For, *syntax.Capture, *syntax.With, *syntax.Macro, *syntax.Block:
			open = i
		case *syntax.Set:
			for name := range syntax.Names(&syntax.Print{Value: node.Target}) {
				o.setters[name] = append(o.setters[name], i)
			}
		case syntax.Tag:
			if keyword := node.Head().Keyword; slices.Contains([]string{"if", "elif", "autoescape", "profile"}, keyword) {
				open = i
			} else if strings.HasPrefix(keyword, "end") {
				open = o.close(open)
			}
		}
	}
	return o
}

func (o *Outline) close(open int) int {
	for open >= 0 && keywordOf(o.Nodes[open]) == "elif" {
		open = o.parents[open]
	}
	if open < 0 {
		return open
	}
	return o.parents[open]
}

func keywordOf(node syntax.Node) string {
	if tag, isTag := node.(syntax.Tag); isTag {
		return tag.Head().Keyword
	}
	return ""
}

// Around yields the node at an offset, then the tags that enclose it, innermost first.
func (o *Outline) Around(offset int) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		at := sort.Search(len(o.Nodes), func(i int) bool { return o.Nodes[i].Bounds().Start > offset }) - 1
		for ; at >= 0 && yield(o.Nodes[at]); at = o.parents[at] {
		}
	}
}

// inputs lists the nodes on which the output at an offset depends, as far as its own file shows:
// its node, the tags around it, and the set tags of the variables that any of them reads.
func (o *Outline) inputs(offset int) []syntax.Node {
	nodes := slices.Collect(o.Around(offset))
	followed := map[string]bool{}
	for i := 0; i < len(nodes); i++ {
		for name := range syntax.Names(nodes[i]) {
			if !followed[name] {
				followed[name] = true
				for _, at := range o.setters[name] {
					nodes = slices.AppendSeq(nodes, o.Around(o.Nodes[at].Bounds().Start))
				}
			}
		}
	}
	return nodes
}
