// Package saltdata is the helpers with which Salt reads and merges nested data.
//
// Formulas depend on which results share structure with their arguments, so each function
// copies exactly what Salt's does.
package saltdata

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Delimiter separates the parts of a path unless the caller chooses another.
const Delimiter = ":"

// Traverse follows a path such as a:b:0 through maps and lists. It returns nil if the path
// leads nowhere. A nil delimiter is the usual one.
func Traverse(rt *value.Runtime, data, path, delimiter value.Value) (value.Value, error) {
	separator, isText := Delimiter, true
	if delimiter != nil {
		separator, isText = value.AsString(delimiter)
	}
	if text, ok := plainText(path); ok && isText && separator != "" {
		return traverseText(rt, data, text, separator)
	}
	keys, err := splitPath(rt, path, delimiter)
	for i := 0; i < len(keys) && data != nil && err == nil; i++ {
		data, err = descend(rt, data, keys[i])
	}
	return data, err
}

// Lookup is the value of a key that came from a template, or nil.
func Lookup(dict *value.Dict, key value.Value) (value.Value, error) {
	if err := value.CheckKey(key); err != nil {
		return nil, err
	}
	return dict.Find(key), nil
}

// plainText is the content of a string that equals the Str of the same content.
func plainText(v value.Value) (string, bool) {
	text, ok := value.AsString(v)
	_, isBytes := v.(value.ByteStr)
	return text, ok && (!isBytes || value.IsASCII(text))
}

// traverseText is the usual case, which allocates nothing while it finds its keys in maps.
func traverseText(rt *value.Runtime, data value.Value, path, delimiter string) (value.Value, error) {
	for name := range strings.SplitSeq(path, delimiter) {
		if dict, ok := data.(*value.Dict); ok {
			if found := dict.Get(name); found != nil {
				data = found
				continue
			}
			if !rt.Functions.TypedKeys || readsAsItself(name) {
				return nil, nil
			}
		}
		var err error
		data, err = descend(rt, data, value.Str(name))
		if data == nil || err != nil {
			return nil, err
		}
	}
	return data, nil
}

func splitPath(rt *value.Runtime, path, delimiter value.Value) ([]value.Value, error) {
	if delimiter == nil {
		delimiter = rt.Native(Delimiter)
	}
	if _, isText := value.AsString(path); isText {
		parts, err := rt.CallMethod(path, "split", delimiter)
		if err != nil {
			return nil, err
		}
		return rt.Collect(parts)
	}
	if undefined, ok := path.(*value.Undefined); ok && !rt.Functions.TypedKeys {
		return nil, undefined.Fail()
	}
	if !rt.Functions.TypedKeys {
		return nil, value.AttributeError.New("the key to look up must be a string, not %s", path.Type()).About(path)
	}
	if _, isInt := value.AsInt(path); isInt {
		return []value.Value{path}, nil
	}
	return rt.Collect(path)
}

func descend(rt *value.Runtime, data, key value.Value) (value.Value, error) {
	switch data := data.(type) {
	case *value.List:
		return descendList(rt, data, key)
	case *value.Dict:
		return descendMap(rt, data, key)
	case value.NoneType, value.Bool, value.Int:
		return nil, nil
	}
	found, err := rt.Subscript(data, key)
	if value.Caught(err, value.KeyError, value.TypeError) {
		return nil, nil
	}
	return found, err
}

// descendMap tries a key as it is and then, if the release does, as YAML would read it.
func descendMap(rt *value.Runtime, dict *value.Dict, key value.Value) (value.Value, error) {
	found, err := Lookup(dict, key)
	if name, isText := value.AsString(key); isText && found == nil && rt.Functions.TypedKeys {
		if key, err = ParseArgument(rt, name); err != nil {
			return nil, err
		}
		found, err = Lookup(dict, key)
	}
	if value.Caught(err, value.TypeError) {
		return nil, nil
	}
	return found, err
}

// descendList takes a number as an index, and anything else as a key of the first map that has it.
func descendList(rt *value.Runtime, list *value.List, key value.Value) (value.Value, error) {
	index, err := rt.ToInt(key)
	if value.Caught(err, value.ValueError) {
		return inFirstMap(list, key), nil
	}
	if err != nil {
		return nil, err
	}
	if rt.Functions.TypedKeys {
		if found := inFirstMap(list, index); found != nil {
			return found, nil
		}
	}
	found, err := rt.Subscript(list, index)
	if value.Caught(err, value.IndexError) {
		return nil, nil
	}
	return found, err
}

func inFirstMap(list *value.List, key value.Value) value.Value {
	for _, item := range list.Items {
		if dict, ok := item.(*value.Dict); ok {
			if found := dict.Find(key); found != nil {
				return found
			}
		}
	}
	return nil
}
