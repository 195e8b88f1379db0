package yamlio

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

type emitKind uint8

const (
	emitScalar emitKind = iota
	emitSequence
	emitMapping
	emitAlias
)

// emitNode is a value as YAML sees it. The whole tree is built before any is written,
// since only a later use shows that a node needs an anchor.
type emitNode struct {
	kind     emitKind
	flow     bool
	style    byte   // the scalar style asked for, or 0
	tag      string // without its "!!"
	text     string
	anchor   string
	children []emitNode // a mapping's keys and values alternate
}

// representer turns values into nodes.
type representer struct {
	dumpRules
	rt      *value.Runtime
	options *DumpOptions
	seen    map[value.Value]*emitNode
	anchors int
	nodes   int
	bytes   int
}

func (r *representer) represent(n *emitNode, v value.Value) error {
	if r.options.Style != "" {
		n.style = r.options.Style[0]
	}
	if done, err := r.primitive(n, v); done {
		return err
	}
	if r.alias(n, v) {
		return nil
	}
	if err := r.rt.Budget.Enter(); err != nil {
		return err
	}
	defer r.rt.Budget.Leave()
	return r.object(n, v)
}

// primitive represents the values that never get an anchor.
func (r *representer) primitive(n *emitNode, v value.Value) (done bool, err error) {
	switch v := v.(type) {
	case value.Str:
		err = r.text(n, string(v))
	case value.ByteStr:
		err = r.byteString(n, string(v))
	case value.Markup:
		if !r.subclasses || !r.pure && !r.readable {
			return true, r.unknown(n, v)
		}
		err = r.text(n, string(v))
	case *value.SLSString:
		if !r.subclasses || !r.pure && !r.readable && !r.rt.Python.ByteStrings {
			return true, r.unknown(n, v)
		}
		return r.primitive(n, v.Plain)
	case value.Bytes:
		err = r.binary(n, string(v))
	case value.NoneType:
		n.tag, n.text = tagNull, "null"
	case value.Bool:
		n.tag, n.text = tagBool, strconv.FormatBool(bool(v))
	case value.Int:
		n.tag, n.text = tagInt, strconv.FormatInt(int64(v), 10)
	case value.Float:
		n.tag, n.text = tagFloat, value.YAMLFloat(float64(v))
	default:
		return false, nil
	}
	return true, err
}

// alias makes n an alias if v was met before.
func (r *representer) alias(n *emitNode, v value.Value) bool {
	if !r.hasIdentity(v) {
		return false
	}
	first := r.seen[v]
	if first == nil {
		if r.seen == nil {
			r.seen = map[value.Value]*emitNode{}
		}
		r.seen[v] = n
		return false
	}
	if first.anchor == "" {
		r.anchors++
		first.anchor = fmt.Sprintf("id%03d", r.anchors)
	}
	*n = emitNode{kind: emitAlias, anchor: first.anchor, flow: first.isBare()}
	return true
}

func (r *representer) hasIdentity(v value.Value) bool {
	switch v := v.(type) {
	case *value.Tuple:
		return len(v.Items) > 0 && !r.readable
	case *value.BigInt:
		return r.rt.Serializers.YAML.AnchorLongs && !r.readable
	}
	return !r.readable
}

// isBare reports whether the node is, or is an alias of, a scalar with no style of its own.
func (n *emitNode) isBare() bool {
	return n.kind == emitScalar && n.style == 0 || n.kind == emitAlias && n.flow
}

func (r *representer) object(n *emitNode, v value.Value) (err error) {
	switch v := v.(type) {
	case *value.List:
		if !v.Aggregated || r.subclasses {
			return r.collection(n, emitSequence, tagSeq, v.Items)
		}
	case *value.Tuple:
		if v.Class == nil || r.subclasses {
			return r.collection(n, emitSequence, tagSeq, v.Items)
		}
	case *value.Dict:
		if v.Yamlex && !r.subclasses {
			break
		}
		if v.Wrapped && r.refusesWrapped {
			return value.TypeError.New("YAML cannot represent the whole of the pillar or the grains in Salt %s", r.rt.Release.Salt).About(v).
				WithAdvice("use |json, or make a plain map first with .copy()")
		}
		return r.mapping(n, tagMap, v.Keys(), v.Kind == value.Plain || r.sortOrdered, v.Find)
	case *value.Set:
		return r.mapping(n, tagSet, v.Items(), true, func(value.Value) value.Value { return value.None })
	case *value.BigInt:
		n.tag = tagInt
		n.text, err = r.rt.PyStr(v)
		return err
	case *value.Date, *value.DateTime:
		n.tag = tagTimestamp
		n.text, err = r.rt.PyStr(v)
		return err
	}
	return r.unknown(n, v)
}

func (r *representer) unknown(n *emitNode, v value.Value) error {
	switch {
	case r.nullUnknown:
		n.tag, n.text = tagNull, "NULL"
		return nil
	case r.readable:
		text, err := r.rt.PyStr(v)
		if err != nil {
			return err
		}
		return r.text(n, text)
	}
	failure := value.TypeError.New("YAML cannot represent an object of type %s", v.Type()).About(v)
	switch v := v.(type) {
	case *value.Undefined:
		return v.Fail()
	case value.Markup:
		failure.Advice = "the text is already the output of a filter such as |json or |yaml"
	case value.Iterable:
		failure.Advice = "make it a list first, with |list"
	}
	return failure
}

func (r *representer) mapping(n *emitNode, tag string, keys []value.Value, sorted bool, find func(value.Value) value.Value) error {
	if sorted && !r.options.Unsorted && len(keys) > 1 {
		inOrder := slices.Clone(keys)
		if err := r.rt.Sort(inOrder, nil, false); err == nil {
			keys = inOrder
		} else if !r.rt.PyYAML.SortIsOptional || !value.Caught(err, value.TypeError) {
			return err
		}
	}
	members := make([]value.Value, 0, 2*len(keys))
	for _, key := range keys {
		members = append(members, key, find(key))
	}
	return r.collection(n, emitMapping, tag, members)
}

func (r *representer) collection(n *emitNode, kind emitKind, tag string, members []value.Value) error {
	r.nodes += len(members)
	if err := r.rt.Budget.AllowItems(r.nodes); err != nil {
		return err
	}
	n.kind, n.tag, n.children = kind, tag, make([]emitNode, len(members))
	leaf := true
	for i, member := range members {
		if err := r.represent(&n.children[i], member); err != nil {
			return err
		}
		r.bytes += len(n.children[i].text)
		if err := r.rt.Budget.AllowBytes(r.bytes); err != nil {
			return err
		}
		leaf = leaf && n.children[i].isBare()
	}
	n.flow = r.options.Flow == AllFlowStyle || r.options.Flow == LeafFlowStyle && leaf
	return nil
}

func (r *representer) text(n *emitNode, text string) (err error) {
	if !r.pure && !r.readable {
		text, err = r.rt.UTF8(text) // libyaml is handed UTF-8
	}
	n.tag, n.text = tagStr, text
	return err
}

func (r *representer) byteString(n *emitNode, data string) error {
	if utf8.ValidString(data) {
		n.tag, n.text = tagStr, data
		return nil
	}
	if text, err := r.rt.Decode(data, "utf-8", "strict"); err == nil {
		return r.text(n, text)
	}
	return r.binary(n, data)
}

func (r *representer) binary(n *emitNode, data string) error {
	if err := r.rt.Budget.AllowBytes(len(data) / 3 * 4); err != nil {
		return err
	}
	n.tag, n.text, n.style = tagBinary, value.EncodeBase64Lines(data), '|'
	return nil
}
