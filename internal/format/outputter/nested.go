package outputter

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

const itemMark = "- "

// nested is the default outputter.
type nested struct {
	rt  *value.Runtime
	out strings.Builder
}

func formatNested(rt *value.Runtime, v value.Value) (string, error) {
	n := nested{rt: rt}
	err := n.display(v, 0, "")
	return n.out.String(), err
}

func (n *nested) line(indent int, text string) error {
	if err := cmp.Or(n.rt.Budget.Step(), n.rt.Budget.AllowBytes(n.out.Len()+indent+len(text))); err != nil {
		return err
	}
	for range indent {
		n.out.WriteByte(' ')
	}
	n.out.WriteString(text)
	return n.out.WriteByte('\n')
}

// display prints v. As in Salt, a value of any other type prints nothing.
func (n *nested) display(v value.Value, indent int, mark string) error {
	if err := n.rt.Budget.Enter(); err != nil {
		return err
	}
	defer n.rt.Budget.Leave()
	switch v := v.(type) {
	case value.NoneType, value.Bool, value.Int, *value.BigInt, value.Float:
		spell := n.rt.Repr
		if n.rt.Serializers.Nested.Unconverted {
			spell = n.rt.PyStr
		}
		text, err := spell(v)
		return cmp.Or(err, n.line(indent, mark+text))
	case value.Str, value.Markup, value.ByteStr:
		return n.text(v, indent, mark)
	case *value.SLSString:
		return n.text(v.Plain, indent, mark)
	case value.Bytes:
		if utf8.ValidString(string(v)) {
			return n.text(value.Str(v), indent, mark)
		}
	case *value.List:
		return n.items(v.Items, indent)
	case *value.Tuple:
		return n.items(v.Items, indent)
	case *value.Dict:
		return n.dict(v, indent)
	}
	return nil
}

func (n *nested) text(v value.Value, indent int, mark string) error {
	if data, ok := v.(value.ByteStr); ok && !n.rt.Serializers.Nested.Unconverted && utf8.ValidString(string(data)) {
		v = value.Str(data)
	}
	if data, isBytes := v.(value.ByteStr); isBytes && data != "" && n.rt.Functions.NestedNamesBinary {
		return n.line(indent, mark+"Not string data")
	}
	split, err := n.rt.CallMethod(v, "splitlines")
	lines, _ := value.AsSequence(split)
	for _, line := range lines {
		text, _ := value.AsString(line)
		if _, isBytes := line.(value.ByteStr); isBytes && n.rt.Serializers.Nested.Unconverted {
			text = n.decode(text)
		}
		err = cmp.Or(err, n.line(indent, mark+strings.ReplaceAll(text, "\x1b", "?")))
		indent, mark = indent+len(mark), ""
	}
	return err
}

func (n *nested) decode(data string) string {
	text, err := n.rt.Decode(data, "utf-8", "strict")
	if err != nil {
		text, _ = n.rt.Decode(data, "latin-1", "strict") // any bytes are Latin-1
	}
	return text
}

func (n *nested) items(items []value.Value, indent int) error {
	for _, item := range items {
		var err error
		switch item.(type) {
		case *value.List, *value.Tuple, *value.Dict:
			err = cmp.Or(n.line(indent, "|_"), n.display(item, indent+2, ""))
		default:
			err = n.display(item, indent, itemMark)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (n *nested) dict(dict *value.Dict, indent int) error {
	dict, keys, err := n.ordered(dict)
	if err == nil && indent > 0 {
		err = n.line(indent, "----------")
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		var name string
		if name, err = n.rt.PyStr(keys[i]); err == nil {
			err = cmp.Or(n.line(indent, name+":"), n.display(dict.Find(keys[i]), indent+4, ""))
		}
	}
	return err
}

// ordered is a map with its keys as they are shown. Keys that cannot be compared become text first.
func (n *nested) ordered(dict *value.Dict) (*value.Dict, []value.Value, error) {
	keys := dict.Keys()
	if dict.Kind != value.Plain {
		return dict, keys, nil
	}
	if err := n.rt.Sort(keys, nil, false); !value.Caught(err, value.TypeError) {
		return dict, keys, err
	}
	named := &value.Dict{}
	for key, member := range dict.All() {
		name, err := n.rt.PyStr(key)
		if err != nil {
			return nil, nil, err
		}
		named.Set(value.Str(name), member)
	}
	return n.ordered(named)
}
