package yamlio

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	tagAggregate = "!aggregate" // the value joins an earlier one of the same key
	tagReset     = "!reset"     // on a key: its value replaces an earlier one
)

// untagged is a copy of a node with the tag that it would have without one of yamlex's.
func (c *constructor) untagged(n *node) *node {
	bare := *n
	bare.built, bare.tag = nil, collectionTag(n.kind)
	if n.kind == yaml.ScalarNode {
		bare.tag = resolve(c.rt.Dialect, n.text)
	}
	return &bare
}

func (c *constructor) slsString(n *node) (value.Value, error) {
	plain := c.rt.Native(n.text)
	quoted, err := Dump(c.rt, plain, DumpOptions{Dumper: YamlexDumper, Style: `"`})
	return &value.SLSString{Plain: plain, Quoted: strings.TrimSuffix(quoted, "\n")}, err
}

// YamlexText is what an SLSMap gives as its str and its repr.
func YamlexText(rt *value.Runtime, dict *value.Dict) (string, error) {
	text, err := Dump(rt, dict, DumpOptions{Dumper: YamlexDumper, Flow: AllFlowStyle})
	return strings.TrimSuffix(text, "\n"), err
}

func (c *constructor) yamlexValue(n *node) (value.Value, error) {
	wasEager := c.eager
	c.eager = true
	v, err := c.value(c.untagged(n))
	c.eager = wasEager
	if err != nil || n.tag == tagReset {
		return v, err
	}
	if v == value.None {
		v = value.NewList()
	}
	return marked(v), nil
}

func (c *constructor) addYamlexEntry(dict *value.Dict, keyNode, valueNode *node) error {
	if keyNode.tag == tagAggregate {
		keyNode, valueNode.tag = c.untagged(keyNode), tagAggregate
	}
	key, v, err := c.entry(keyNode, valueNode)
	if err != nil {
		return err
	}
	if earlier := dict.Find(key); earlier != nil && keyNode.tag != tagReset {
		if v, err = Aggregate(c.rt, earlier, v, 0); err != nil {
			return placeAt(c.text, keyNode.offset, err)
		}
	}
	dict.SetAt(key, v, c.text.At(keyNode.offset))
	return nil
}

// Aggregate merges two values as yamlex does: the later wins unless both are marked !aggregate.
// The outermost levels count as marked. Neither value is changed.
func Aggregate(rt *value.Runtime, earlier, later value.Value, levels int) (value.Value, error) {
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	if sized, ok := earlier.(value.Sized); ok {
		// Each repeat of a key copies all that the earlier ones gave it.
		if err := rt.Budget.Steps(sized.Len()); err != nil {
			return nil, err
		}
	}
	if levels > 0 {
		earlier, later = marked(earlier), marked(later)
	}
	switch earlier := earlier.(type) {
	case *value.Dict:
		if later, ok := later.(*value.Dict); ok {
			return aggregateDicts(rt, earlier, later, levels-1)
		}
	case *value.List:
		if later, ok := later.(*value.List); ok && earlier.Aggregated && later.Aggregated {
			return aggregateLists(rt, earlier, later)
		}
	}
	// While a document loads, a list that is copied here is still empty, and its copy stays so.
	switch later := later.(type) {
	case *value.List:
		return later.Clone(), nil
	case *value.Dict:
		return later.Copy(), nil
	}
	return later, nil
}

// marked is a value as an aggregating map or list.
func marked(v value.Value) value.Value {
	if dict, ok := v.(*value.Dict); ok {
		ordered := dict.Empty(value.Ordered)
		ordered.Aggregated, ordered.Yamlex = true, true
		copyEntries(ordered, dict)
		return ordered
	}
	if list, ok := v.(*value.List); ok {
		list = list.Clone()
		list.Aggregated = true
		return list
	}
	items, ok := value.AsSequence(v)
	if !ok {
		items = []value.Value{v}
	}
	return &value.List{Items: slices.Clone(items), Aggregated: true}
}

func aggregateDicts(rt *value.Runtime, earlier, later *value.Dict, levels int) (_ value.Value, err error) {
	base := later
	if earlier.Aggregated && later.Aggregated {
		base = earlier
	}
	joined := base.Copy()
	for e := range later.Entries() {
		if old := earlier.Find(e.Key); old != nil {
			if levels <= 0 && (!aggregates(old) || !aggregates(e.Value)) {
				rt.NoteOverride(earlier, e)
			}
			if e.Value, err = Aggregate(rt, old, e.Value, levels); err != nil {
				return nil, err
			}
		}
		joined.Put(e)
	}
	return joined, nil
}

func aggregates(v value.Value) bool {
	dict, isDict := v.(*value.Dict)
	list, isList := v.(*value.List)
	return isDict && dict.Aggregated || isList && list.Aggregated
}

func aggregateLists(rt *value.Runtime, earlier, later *value.List) (value.Value, error) {
	joined := earlier.Clone()
	for i, item := range later.Items {
		present, err := rt.Contains(earlier, item)
		if err != nil {
			return nil, err
		}
		if !present {
			joined.AppendAt(item, later.OriginAt(i))
		}
	}
	return joined, nil
}
