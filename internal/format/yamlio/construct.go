package yamlio

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// constructor makes values of nodes. Like PyYAML it fills collections level by level, so that
// of several faults it meets the one that Salt would.
type constructor struct {
	loadRules
	rt       *value.Runtime
	text     *source.Text
	unfilled []unfilled
	eager    bool // within one of yamlex's tags, where even lists are filled at once
	// recent holds some of the strings made so far. States repeat most of theirs, and each new one is an allocation.
	recent [64]value.Value
}

// unfilled is a list or dict that is still empty.
type unfilled struct {
	node  *node
	value value.Value
}

func construct(rt *value.Runtime, text *source.Text, rules loadRules, root *node) (value.Value, error) {
	c := constructor{loadRules: rules, rt: rt, text: text}
	data, err := c.value(root)
	var level []unfilled
	for err == nil && len(c.unfilled) > 0 {
		level, c.unfilled = c.unfilled, level[:0]
		for i := 0; i < len(level) && err == nil; i++ {
			err = c.fill(level[i].node, level[i].value)
		}
	}
	return data, err
}

func (c *constructor) value(n *node) (value.Value, error) {
	if n.built != nil && (!c.recodes || n.kind == yaml.ScalarNode) {
		return n.built, nil
	}
	var err error
	switch tag := n.tag; {
	case tag == tagMap, tag == "omap" && c.omapIsMap:
		dict := c.rt.NewDictFor(c.dict, len(n.children)/2)
		n.built, dict.Yamlex = dict, c.aggregates
	case tag == tagSeq, tag == "omap", tag == "pairs":
		n.built = value.NewList()
	case tag == tagSet:
		n.built, err = c.set(n)
		return n.built, err
	case c.aggregates && (tag == tagAggregate || tag == tagReset):
		n.built, err = c.yamlexValue(n)
		return n.built, err
	default:
		n.built, err = c.scalar(n)
		return n.built, err
	}
	if c.aggregates && (c.eager || n.tag != tagSeq) {
		return n.built, c.fill(n, n.built)
	}
	c.unfilled = append(c.unfilled, unfilled{n, n.built})
	return n.built, nil
}

func (c *constructor) fill(n *node, collection value.Value) (err error) {
	if dict, ok := collection.(*value.Dict); ok {
		err = c.fillDict(n, dict)
		if err == nil && dict.InHashOrder() && dict.Len() > 1 {
			c.reorder(dict)
		}
		return err
	}
	if n.kind != yaml.SequenceNode {
		return c.wrongKind(n, "a list")
	}
	items, origins := make([]value.Value, len(n.children)), make([]source.Origin, len(n.children))
	for i := 0; i < len(items) && err == nil; i++ {
		origins[i] = c.text.At(n.children[i].offset)
		if n.tag == tagSeq {
			items[i], err = c.value(n.children[i])
		} else {
			items[i], err = c.pair(n.children[i])
		}
	}
	collection.(*value.List).Fill(items, origins)
	return err
}

// reorder repeats the copies that Salt makes of a new dict, since each can change Python 2's order.
func (c *constructor) reorder(dict *value.Dict) {
	*dict = *dict.Copy()
	if !c.recodes {
		return
	}
	recoded := dict.Empty(dict.Kind)
	copyEntries(recoded, dict)
	*dict = *recoded
}

// copyEntries sets each entry in turn, with its place.
func copyEntries(to, from *value.Dict) {
	to.Reserve(from.Len())
	for e := range from.Entries() {
		to.Put(e)
	}
}

func (c *constructor) fillDict(n *node, dict *value.Dict) error {
	if n.kind != yaml.MappingNode {
		return c.wrongKind(n, "a map")
	}
	if err := c.flatten(n); err != nil {
		return err
	}
	dict.Reserve(len(n.children) / 2)
	for pair := range slices.Chunk(n.children, 2) {
		if err := c.addEntry(dict, pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (c *constructor) addEntry(dict *value.Dict, keyNode, valueNode *node) error {
	if c.aggregates {
		return c.addYamlexEntry(dict, keyNode, valueNode)
	}
	key, v, err := c.entry(keyNode, valueNode)
	if err != nil {
		return err
	}
	if c.uniqueKeys {
		if first := dict.OriginOf(key); first.Known() {
			return faultAt(keyNode.offset, "conflicting ID '%s': the map already has this key", keyNode.text).
				noting(first.Offset, "first defined at").in(c.text)
		}
	}
	dict.SetAt(key, v, c.text.At(keyNode.offset))
	return nil
}

func (c *constructor) entry(keyNode, valueNode *node) (key, v value.Value, err error) {
	if key, err = c.value(keyNode); err != nil {
		return nil, nil, err
	}
	if keyNode.kind != yaml.ScalarNode && value.CheckKey(key) != nil || keyNode.tag == tagAggregate {
		return nil, nil, c.unacceptableKey(keyNode)
	}
	v, err = c.value(valueNode)
	return key, v, err
}

func (c *constructor) unacceptableKey(n *node) error {
	f := faultAt(n.offset, "unacceptable key: %s cannot be a key", n.description())
	if strings.HasSuffix(c.text.String[:n.offset], "{") && n.kind == yaml.MappingNode {
		f.hint = "these double curly braces reached the YAML without being rendered: quote the value if they are meant as text"
	}
	return f.in(c.text)
}

// flatten replaces a map's << keys by the entries of the maps that they name.
func (c *constructor) flatten(n *node) error {
	merges := false
	for i := 0; i < len(n.children); i += 2 {
		if key := n.children[i]; key.tag == tagValue {
			key.tag = tagStr
		} else if key.tag == tagMerge {
			merges = true
		}
	}
	if !merges {
		return nil
	}
	var merged, own []*node
	for pair := range slices.Chunk(n.children, 2) {
		if pair[0].tag != tagMerge {
			own = append(own, pair...)
			continue
		}
		maps := pair[1:]
		if pair[1].kind == yaml.SequenceNode {
			maps = pair[1].children
		}
		for _, m := range slices.Backward(maps) {
			if m.kind != yaml.MappingNode {
				return faultAt(m.offset, "expected a map, or a list of maps, for merging with <<, but found %s", m.description()).in(c.text)
			}
			if err := c.flatten(m); err != nil {
				return err
			}
			merged = append(merged, m.children...)
		}
	}
	if c.uniqueKeys {
		merged = withoutKeysOf(own, merged)
	}
	n.children = slices.Concat(merged, own)
	return nil
}

// withoutKeysOf leaves out the merged entries whose key is spelt like one of the map's own.
func withoutKeysOf(own, merged []*node) []*node {
	spellings := make(map[string]bool, len(own)/2)
	for pair := range slices.Chunk(own, 2) {
		spellings[pair[0].text] = true
	}
	kept := merged[:0]
	for pair := range slices.Chunk(merged, 2) {
		if !spellings[pair[0].text] {
			kept = append(kept, pair...)
		}
	}
	return kept
}

// pair is one item of a !!pairs or !!omap list.
func (c *constructor) pair(n *node) (value.Value, error) {
	if n.kind != yaml.MappingNode || len(n.children) != 2 {
		return nil, c.wrongKind(n, "a map of one key")
	}
	key, err := c.value(n.children[0])
	if err != nil {
		return nil, err
	}
	v, err := c.value(n.children[1])
	if c.recodes {
		return value.NewList(key, v), err
	}
	return value.Pair(key, v), err
}

func (c *constructor) set(n *node) (value.Value, error) {
	members := c.rt.NewDict(c.dict)
	if err := c.fillDict(n, members); err != nil {
		return nil, err
	}
	return c.rt.NewSet(members.Keys()...)
}

func (c *constructor) wrongKind(n *node, expected string) error {
	return faultAt(n.offset, "expected %s, but found %s", expected, n.description()).in(c.text)
}

func (n *node) description() string {
	switch n.kind {
	case yaml.MappingNode:
		return "a map"
	case yaml.SequenceNode:
		return "a list"
	}
	return "a scalar"
}
