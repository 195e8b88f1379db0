package yamlio

import (
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
	"gopkg.in/yaml.v3"
)

// partSize is the length of outline above which an entry is unlikely to come again, so that
// it pays to parse the entries within it one by one.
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
	nested := len(part) > partSize && len(lines) > 2 && opensBlock(text, lines[0], lines[1])
	if nested {
		part = text[lines[0].start:lines[1].start]
	}
	entry, parsed := c.parsePart(part)
	if !parsed || entry.Kind != block.Kind {
		return false
	}
	if !nested {
		block.Content = append(block.Content, entry.Content...)
		return true
	}
	inner := c.parseBlock(text, lines[1:])
	block.Content = append(block.Content, entry.Content[0], inner)
	return inner != nil
}

// opensBlock reports whether a line is a key and no more, whose value starts with the next line.
func opensBlock(text string, line, next entryLine) bool {
	return text[line.start+line.column:next.start] == "'':\n" && next.column >= line.column
}

func (c *shapeCache) parsePart(outline string) (*yaml.Node, bool) {
	root, found, aging := c.Get(outline)
	if !found {
		var failure *parseFailure
		root, failure = parseOutline([]byte(outline))
		if failure != nil {
			return nil, false
		}
	}
	if !found || aging {
		c.Put(strings.Clone(outline), root, len(outline)*shapeBytesPerByte)
	}
	return root, true
}
