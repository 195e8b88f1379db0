package builtins

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// attributePath is the attribute argument of map, sort and their kin, such as "disks.0.size".
// The zero path leads to the item itself.
type attributePath struct {
	keys     []value.Value
	fallback value.Value // stands in for an undefined step, unless it is nil or None
}

// optionalPath is parsePath for an argument where None always means the item itself.
func optionalPath(rt *value.Runtime, attribute value.Value) (attributePath, error) {
	if value.IsNone(attribute) {
		return attributePath{}, nil
	}
	return parsePath(rt, attribute)
}

func parsePath(rt *value.Runtime, attribute value.Value) (attributePath, error) {
	if value.IsNone(attribute) && rt.Builtins.NoneAttributeIsItem {
		return attributePath{}, nil
	}
	dotted, isString := value.AsString(attribute)
	if !isString || !strings.Contains(dotted, ".") && !isIndex(dotted) {
		return attributePath{keys: []value.Value{attribute}}, nil
	}
	var path attributePath
	if err := rt.Budget.AllowItems(strings.Count(dotted, ".")); err != nil {
		return path, err
	}
	for step := range strings.SplitSeq(dotted, ".") {
		key := rt.StringLike(attribute, step)
		if isIndex(step) {
			var err error
			if key, err = rt.ParseInt(step, 10); err != nil {
				return path, err
			}
		}
		path.keys = append(path.keys, key)
	}
	return path, nil
}

func isIndex(step string) bool { return step != "" && strings.TrimLeftFunc(step, isASCIIDigit) == "" }

// follow is what the path leads to from item.
func (p attributePath) follow(rt *value.Runtime, item value.Value) (value.Value, error) {
	for _, key := range p.keys {
		err := rt.Budget.Step()
		if err == nil {
			item, err = rt.Env.Item(item, key)
		}
		if err != nil {
			return nil, err
		}
		if !value.IsNone(p.fallback) && value.IsUndefined(item) {
			item = p.fallback
		}
	}
	return item, nil
}

// attrFilter looks up an attribute and, unlike a dot, never a key.
func attrFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	owner := args.At(0)
	name, isString := value.AsString(args.At(1))
	if !isString {
		if rt.Builtins.AttrNeedsString {
			return nil, convert.WrongType(args.At(1), "attr: the name", "a string")
		}
		var err error
		if name, err = rt.PyStr(args.At(1)); err != nil {
			return nil, err
		}
	}
	found, err := rt.Env.SafeAttr(owner, name)
	if found == nil && err == nil {
		return rt.Env.Missing(owner, value.Str(name)), nil
	}
	return found, err
}
