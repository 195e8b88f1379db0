package yamlio

import (
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
	"gopkg.in/yaml.v3"
)

// partSize is the length of outline above which an entry is unlikely to come again, so that
// only the entries within it are kept.
const partSize = 48

// shapeCache holds yaml.v3's parses of outlines. Nothing changes their nodes.
type shapeCache struct {
	memo.Bounded[string, *yaml.Node]
}

// parse parses an outline, entry by entry where it can: states, users and packages repeat a few
// shapes, within a file and across files. Whatever cannot be parsed that way is parsed whole.
func (c *shapeCache) parse(o *outline) (root *yaml.Node, parsed bool) {
	if c == nil {
		root, failure := parseOutline(o.yaml)
		return root, failure == nil
	}
	text := string(o.yaml)
	if len(o.entries) > 1 && strings.TrimPrefix(text[:o.entries[0].start], "---\n") == "" {
		if root := c.parseBlock(text, o.entries); root != nil {
			return root, true
		}
	}
	return c.parsePart(text)
}

// parseBlock parses the map or list that runs from the first of lines to the end of text, or returns nil.
func (c *shapeCache) parseBlock(text string, lines []entryLine) *yaml.Node {
	block := &yaml.Node{Kind: yaml.MappingNode}
	if lines[0].item {
		block.Kind = yaml.SequenceNode
	}
	for len(lines) > 0 {
		next, end := 1, len(text)
		for next < len(lines) && (lines[next].column != lines[0].column || lines[next].item != lines[0].item) {
			next++
		}
		if next < len(lines) {
			end = lines[next].start
		}
		if !c.addEntry(block, text[:end], lines[:next]) {
			return nil
		}
		lines = lines[next:]
	}
	return block
}

func (c *shapeCache) addEntry(block *yaml.Node, text string, lines []entryLine) bool {
	part := text[lines[0].start:]
	var entry *yaml.Node
	switch {
	case len(lines) == 1 || !opensBlock(text, lines[0], lines[1]):
		entry, _ = c.parsePart(part)
	case len(part) > partSize:
		entry = c.parseNested(text, lines)
	default:
		entry, _ = c.recall(part, func() (*yaml.Node, bool) {
			nested := c.parseNested(text, lines)
			return nested, nested != nil
		})
	}
	if entry == nil || entry.Kind != block.Kind {
		return false
	}
	block.Content = append(block.Content, entry.Content...)
	return true
}

// parseNested parses a key and the block below it as a map of one entry, or returns nil.
func (c *shapeCache) parseNested(text string, lines []entryLine) *yaml.Node {
	head, _ := c.parsePart(text[lines[0].start:lines[1].start])
	inner := c.parseBlock(text, lines[1:])
	if head == nil || inner == nil {
		return nil
	}
	return &yaml.Node{Kind: head.Kind, Content: []*yaml.Node{head.Content[0], inner}}
}

// opensBlock reports whether a line is a key and no more, whose value starts with the next line.
func opensBlock(text string, line, next entryLine) bool {
	return text[line.start+line.column:next.start] == "'':\n" && next.column >= line.column
}

func (c *shapeCache) parsePart(outline string) (*yaml.Node, bool) {
	if line := strings.TrimLeft(outline, " "); line == "'':\n" || line == "'': ''\n" || line == "- ''\n" {
		outline = line // the usual lines are the same at any depth
	}
	return c.recall(outline, func() (*yaml.Node, bool) {
		root, failure := parseOutline([]byte(outline))
		return root, failure == nil
	})
}

func (c *shapeCache) recall(outline string, parse func() (*yaml.Node, bool)) (*yaml.Node, bool) {
	root, found, aging := c.Get(outline)
	if !found {
		var parsed bool
		if root, parsed = parse(); !parsed {
			return nil, false
		}
	}
	if !found || aging {
		c.Put(strings.Clone(outline), root, len(outline)*shapeBytesPerByte)
	}
	return root, true
}
