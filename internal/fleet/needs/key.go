package needs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
)

// key is a key of the pillar or the grains that is absent, or that leads to one. Its value takes the shape that templates use.
type key struct {
	name   string
	marker string // the text of its placeholder, by which that is known again after YAML or a filter
	place  source.Pos
	absent bool // a minion lacks it
	// encrypted says that a template fails on its ciphertext, which counts as absent.
	encrypted bool

	shape shape
	plain bool   // its placeholder must be real data, since some function took no other
	keys  []*key // of a map
	each  *key   // an item of a list, or the value under any name of a map
	open  bool   // a template took keys of any name from it
	tree  *absentKeys
}

func (k *key) find(name string) *key {
	if at := slices.IndexFunc(k.keys, func(below *key) bool { return below.name == name }); at >= 0 {
		return k.keys[at]
	}
	return nil
}

// below is the key of a name in this map. A name that was made from a placeholder stands for any.
func (k *key) below(name string) *key {
	if strings.Contains(name, marker) {
		return k.member(mapping)
	}
	if k.find(name) == nil {
		k.shape, k.keys = mapping, append(k.keys, k.tree.newKey(name))
	}
	return k.find(name)
}

// member is what a loop gets from this collection, which has the given shape unless more is known.
func (k *key) member(likely shape) *key {
	if k.shape == anything || likely == mapping {
		k.shape = likely
	}
	k.open = true
	return k.anyMember()
}

func (k *key) anyMember() *key {
	if k.each == nil {
		k.each = k.tree.newKey("")
	}
	return k.each
}

// placeholder is the key's value for one render.
func (k *key) placeholder(rt *value.Runtime) value.Value {
	if !k.plain {
		return probe{k}
	}
	return k.asData(rt)
}

func (k *key) asData(rt *value.Runtime) value.Value {
	return k.data(func(k *key) value.Value { return k.placeholder(rt) }, (*key).scalar)
}

// sendable is a placeholder that is data throughout, as what goes to a master must be.
func (k *key) sendable() value.Value { return k.data((*key).sendable, (*key).scalar) }

func (k *key) scalar() value.Value {
	if n, err := strconv.Atoi(k.marker); err == nil && k.shape == number {
		return value.Int(n)
	}
	return value.Str(k.marker)
}

// blank is the key's value in a file to fill in.
func (k *key) blank() value.Value {
	return k.data((*key).blank, func(*key) value.Value { return value.Str(mocks.Blank) })
}

func (k *key) data(inner, scalar func(*key) value.Value) value.Value {
	switch k.shape {
	case list:
		return value.NewList(inner(k.anyMember()))
	case mapping:
		data := &value.Dict{}
		for _, below := range k.keys {
			data.Set(value.Str(below.name), inner(below))
		}
		if k.open || len(k.keys) == 0 || k.each != nil && k.each.shape != anything {
			data.Set(scalar(k), inner(k.anyMember()))
		}
		return data
	}
	return scalar(k)
}

// probe is the placeholder that learns a key's shape from what a template asks of it.
type probe struct{ *key }

func (probe) Type() string                          { return marker }
func (p probe) Repr(*value.Runtime) (string, error) { return p.marker, nil }

// Len makes it true, or false while the other branches are tried.
func (p probe) Len() int {
	if p.tree.empty {
		return 0
	}
	return 1
}

func (p probe) Contains(*value.Runtime, value.Value) (bool, error) {
	if p.shape == anything {
		p.member(list)
	}
	return !p.tree.empty, nil
}

func (p probe) Iterate() value.Iterator {
	if p.shape == mapping {
		return value.NewList(value.Str(p.marker)).Iterate()
	}
	return value.NewList(probe{p.member(list)}).Iterate()
}

func (p probe) Item(rt *value.Runtime, index value.Value) (value.Value, error) {
	if _, isNumber := index.(value.Int); isNumber {
		return p.member(list).placeholder(rt), nil
	}
	return p.below(value.Show(index)).placeholder(rt), nil
}

func (p probe) Attr(rt *value.Runtime, name string) (value.Value, error) {
	switch {
	case !p.learnMethod(name):
		return p.below(name).placeholder(rt), nil
	case name != "get":
		return rt.PyAttr(p.asData(rt), name)
	}
	return &value.Builtin{Name: name, Params: value.Params{"*", "**"}, Run: func(_ *value.Runtime, args value.Args) (value.Value, error) {
		if len(args.Positional) > 1 {
			return args.At(1), nil // it is optional
		}
		return p.below(value.Show(args.At(0))).placeholder(rt), nil
	}}, nil
}

// learnMethod takes the shape that has a method, and reports whether the name is one.
func (k *key) learnMethod(name string) bool {
	switch name {
	case "items", "iteritems", "keys", "values":
		k.member(mapping)
	case "get", "copy", "update":
		k.shape = mapping
	case "append", "extend":
		k.member(list)
	case "split", "strip", "rstrip", "lstrip", "lower", "upper", "replace", "startswith", "endswith", "splitlines", "encode":
		k.shape = text
	default:
		return false
	}
	return true
}
