package serialize

import (
	"github.com/saltrender/saltrender/internal/python/value"
)

// element is an XML element. It has text or children, never both.
type element struct {
	name       value.Value
	attributes *value.Dict
	text       string
	children   []*element
}

// XML is Salt's xml filter: a map's scalars become attributes, and its maps and lists become elements.
func XML(rt *value.Runtime, v value.Value) (string, error) {
	b := treeBuilder{rt: rt}
	roots, err := b.members(v)
	if err != nil {
		return "", err
	}
	var pairs [][2]value.Value
	if roots != nil {
		if pairs, err = pairsOf(rt, roots); err != nil {
			return "", err
		}
	}
	var root *element
	for _, pair := range pairs {
		var document element
		if err := b.add(&document, pair[0], pair[1]); err != nil {
			return "", err
		}
		if _, isList := pair[1].(*value.List); !isList {
			root = document.children[0]
		}
	}
	if root == nil {
		return "", value.AttributeError.New("XML needs a root element: a map whose value is not a list")
	}
	return writeXML(rt, root)
}

type treeBuilder struct {
	rt       *value.Runtime
	elements int
}

// members is a collection that Salt looks into for further elements, or nil for one that it passes over.
func (b *treeBuilder) members(v value.Value) (value.Value, error) {
	if _, ok := v.(*value.Dict); ok {
		return v, nil
	}
	items, ok := value.AsSequence(v)
	switch {
	case !ok:
		return nil, value.TemplateError.New("a value of type %s is not a dict or list, and cannot be rendered as XML", v.Type()).About(v)
	case len(items) == 0:
		return nil, value.IndexError.New("an empty %s cannot be rendered as XML", v.Type())
	case b.isNative(items[0]):
		return v, nil
	}
	return nil, nil
}

// isNative reports whether v is a str, which in Python 2 unicode is not.
func (b *treeBuilder) isNative(v value.Value) bool {
	_, isText := value.AsString(v)
	_, isBytes := v.(value.ByteStr)
	return isText && isBytes == b.rt.Python.ByteStrings
}

func (b *treeBuilder) isScalar(v value.Value) bool {
	switch v.(type) {
	case value.Int, value.Bool, value.Float:
		return true
	case *value.BigInt:
		return !b.rt.Python.ByteStrings
	}
	return b.isNative(v)
}

func isNested(v value.Value) bool {
	switch v.(type) {
	case *value.Dict, *value.List:
		return true
	}
	return false
}

// add gives parent an element for v, or one for each item of a list.
func (b *treeBuilder) add(parent *element, name, v value.Value) error {
	b.elements++
	if err := b.rt.Budget.AllowItems(b.elements); err != nil {
		return err
	}
	if err := b.rt.Budget.Enter(); err != nil {
		return err
	}
	defer b.rt.Budget.Leave()
	if list, ok := v.(*value.List); ok {
		for _, item := range list.Items {
			if err := b.add(parent, name, item); err != nil {
				return err
			}
		}
		return b.checkSequence(v)
	}
	child := &element{name: name}
	parent.children = append(parent.children, child)
	if dict, ok := v.(*value.Dict); ok {
		return b.fill(child, dict)
	}
	if !b.isScalar(v) {
		return b.checkSequence(v)
	}
	var err error
	child.text, err = b.rt.Unicode(v)
	return err
}

func (b *treeBuilder) fill(e *element, dict *value.Dict) error {
	e.attributes = &value.Dict{}
	for key, member := range dict.All() {
		if isNested(member) {
			if err := b.add(e, key, member); err != nil {
				return err
			}
			continue
		}
		text, err := b.rt.Unicode(member)
		if err != nil {
			return err
		}
		e.attributes.Set(key, value.Str(text))
	}
	return nil
}

// checkSequence fails where Salt does: it reads a list that starts with a string as a list of pairs.
func (b *treeBuilder) checkSequence(v value.Value) error {
	members, err := b.members(v)
	items, _ := value.AsSequence(members)
	for _, item := range items {
		second, err := b.rt.Subscript(item, value.Int(1))
		if err != nil {
			return value.IndexError.New("in a list of strings, Salt's XML takes only strings of two or more characters")
		}
		if isNested(second) {
			return value.Unsupported.New("XML from a list that mixes strings and pairs is not supported")
		}
	}
	return err
}
