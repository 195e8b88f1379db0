package yamlio

import (
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// A node is a node of yaml.v3's with its scalar put back and its tag resolved as PyYAML would.
// An alias is its anchor's node.
type node struct {
	kind     yaml.Kind
	tag      string // a standard tag has no prefix, as in tagStr; any other starts with "!"
	text     string
	children []*node // in a map, keys and values by turns
	offset   int
	built    value.Value
}

// extent is how large data is once its aliases are expanded.
type extent struct{ nodes, bytes, depth int }

type anchored struct {
	node   *node
	extent extent // zero until the node is complete
}

// composer walks yaml.v3's nodes, which it shares with other documents, in step with the spots.
type composer struct {
	rt      *value.Runtime
	text    *source.Text
	pure    bool
	spots   []spot
	anchors map[string]anchored
	total   extent // its depth is the greatest within the anchored node being composed
	depth   int

	*workspace
}

// workspace is the memory that a load needs only while it runs.
type workspace struct {
	outliner outliner
	nodes    arena[node]
	links    arena[*node]
	expanded extent // of the document that was composed
}

// leastTokenLimit keeps a low limit on the length of one collection from refusing whole documents.
const leastTokenLimit = 1 << 20

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (w *workspace) release() {
	w.nodes.reset()
	w.links.reset()
	w.expanded = extent{}
	workspaces.Put(w)
}

// compose parses text into nodes that last until the workspace is released. An empty document has no root.
func (w *workspace) compose(rt *value.Runtime, text *source.Text, rules scanRules, shapes *shapeCache) (*node, error) {
	o := &w.outliner
	o.maxTokens = max(rt.Budget.Limits.Items, leastTokenLimit)
	lexical := o.scan(text.String, rules)
	if o.tokenCount > o.maxTokens {
		return nil, placeAt(text, o.pos, rt.Budget.AllowItems(o.tokenCount))
	}
	if lexical != nil {
		return nil, explainFailure(text.String, rules).in(text)
	}
	root, parsed := shapes.parse(&o.outline)
	if !parsed {
		return nil, explainFailure(text.String, rules).in(text)
	}
	if root == nil {
		return nil, nil
	}
	c := composer{rt: rt, text: text, pure: rules.pure, spots: o.spots, workspace: w}
	top, err := c.node(root)
	w.expanded = c.total
	return top, err
}

func (c *composer) node(parsed *yaml.Node) (*node, error) {
	offset := c.nextOffset()
	if parsed.Style == yaml.SingleQuotedStyle && c.spots[0].kind == aliasSpot {
		name := c.text.String[offset+1 : c.spots[0].end]
		c.take(aliasSpot)
		return c.alias(name, offset)
	}
	n := &c.nodes.take(1)[0]
	n.kind, n.offset = parsed.Kind, offset
	if parsed.Style&yaml.TaggedStyle != 0 {
		n.tag = shortTag(parsed.Tag)
		c.take(tagSpot)
	}
	if parsed.Anchor == "" {
		return n, c.fill(n, parsed)
	}
	c.take(anchorSpot)
	if n.tag != "" {
		c.take(tagSpot)
	}
	return n, c.fillAnchored(n, parsed)
}

// shortTag turns yaml.v3's spelling of a tag into ours.
func shortTag(tag string) string {
	switch {
	case len(tag) > 2 && tag[:2] == "!!":
		return tag[2:]
	case tag == bareTag || tag[0] == '!':
		return tag
	}
	return "!<" + tag + ">"
}

func (c *composer) fillAnchored(n *node, parsed *yaml.Node) error {
	if c.anchors == nil {
		c.anchors = map[string]anchored{}
	}
	c.anchors[parsed.Anchor] = anchored{node: n}
	before := c.total
	c.total.depth = c.depth
	err := c.fill(n, parsed)
	c.anchors[parsed.Anchor] = anchored{n, extent{c.total.nodes - before.nodes, c.total.bytes - before.bytes, c.total.depth - c.depth}}
	c.total.depth = max(c.total.depth, before.depth)
	return err
}

// alias counts what the alias stands for against the limits, since whatever walks the data will meet all of it.
func (c *composer) alias(name string, offset int) (*node, error) {
	target := c.anchors[name]
	if target.extent.nodes == 0 {
		return nil, placeAt(c.text, offset, value.LimitExceeded.New("the alias *%s is inside its own anchor, so the data contains itself", name))
	}
	c.total.nodes += target.extent.nodes
	c.total.bytes += target.extent.bytes
	c.total.depth = max(c.total.depth, c.depth+target.extent.depth)
	err := c.rt.Budget.AllowItems(c.total.nodes)
	if err == nil {
		err = c.rt.Budget.AllowBytes(c.total.bytes)
	}
	if err == nil {
		err = c.allowDepth(target.extent.depth)
	}
	if err != nil {
		return nil, placeAt(c.text, offset, err).WithNote(c.text.PosAt(target.node.offset), "in expanding the anchor &%s at", name)
	}
	return target.node, nil
}

func (c *composer) allowDepth(levels int) error {
	for range levels {
		if err := c.rt.Budget.Enter(); err != nil {
			return err
		}
		defer c.rt.Budget.Leave()
	}
	return nil
}

func (c *composer) fill(n *node, parsed *yaml.Node) error {
	c.total.nodes++
	if n.kind == yaml.ScalarNode {
		return c.fillScalar(n, parsed)
	}
	if n.tag == "" || n.tag == bareTag {
		n.tag = collectionTag(n.kind)
	}
	if parsed.Style&yaml.FlowStyle != 0 && (n.kind == yaml.SequenceNode || c.text.String[c.nextOffset()] == '{') {
		c.take(bracketSpot)
	}
	err := c.rt.Budget.AllowItems(len(parsed.Content) / n.width())
	if err == nil {
		err = c.rt.Budget.Enter()
	}
	if err != nil {
		return placeAt(c.text, n.offset, err)
	}
	c.depth++
	c.total.depth = max(c.total.depth, c.depth)
	n.children = c.links.take(len(parsed.Content))
	for i := 0; i < len(n.children) && err == nil; i++ {
		n.children[i], err = c.node(parsed.Content[i])
	}
	c.depth--
	c.rt.Budget.Leave()
	return err
}

func collectionTag(kind yaml.Kind) string {
	if kind == yaml.MappingNode {
		return tagMap
	}
	return tagSeq
}

// width is the number of children that make one item.
func (n *node) width() int {
	if n.kind == yaml.MappingNode {
		return 2
	}
	return 1
}

func (c *composer) fillScalar(n *node, parsed *yaml.Node) error {
	// Every scalar in an outline has a style, so one without stands for a value that was left out.
	plain, written := true, parsed.Style&^yaml.TaggedStyle != 0
	if written {
		s := c.spots[0]
		c.spots, plain = c.spots[1:], s.kind == liftedPlain || s.kind == decodedPlain
		switch s.kind {
		case liftedPlain, liftedQuoted:
			n.text = c.text.String[s.start:s.end]
		case aliasSpot:
			return faultAt(s.start, "an alias cannot have a tag or an anchor of its own").in(c.text)
		case liftedLiteral:
			n.text = c.outliner.literals[s.end]
		case decodedSurrogates:
			n.text = restoreSurrogates(parsed.Value)
		default:
			n.text = parsed.Value
		}
		c.total.bytes += len(n.text)
	}
	switch {
	case n.tag == bareTag && !written && !c.pure, n.tag == "" && !plain:
		n.tag = tagStr
	case n.tag == bareTag, n.tag == "":
		n.tag = resolve(c.rt.Dialect, n.text)
	}
	return nil
}

func (c *composer) nextOffset() int {
	if len(c.spots) == 0 {
		return len(c.text.String) - 1
	}
	if c.spots[0].kind == liftedQuoted {
		return c.spots[0].start - 1
	}
	return c.spots[0].start
}

// take moves past the next spot if it is of this kind.
func (c *composer) take(kind spotKind) {
	if len(c.spots) > 0 && c.spots[0].kind == kind {
		c.spots = c.spots[1:]
	}
}
