package saltfilters

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// saltKeyFilters change a map in place at a path such as a:b:c, and return the map.
func saltKeyFilters() []value.Builtin {
	params := value.Params{"in_dict", "keys", "value", "delimiter?", "ordered_dict?"}
	return []value.Builtin{
		builtins.Define("set_dict_key_value", saltChangeAtPath(""), params...),
		builtins.Define("update_dict_key_value", saltChangeAtPath("update"), params...),
		builtins.Define("append_dict_key_value", saltChangeAtPath("append"), params...),
		builtins.Define("extend_dict_key_value", saltChangeAtPath("extend"), params...),
	}
}

// saltChangeAtPath calls a method of the value at the path or, without a method, replaces the value.
func saltChangeAtPath(method string) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		root, ok := args.At(0).(*value.Dict)
		if !ok {
			return nil, convert.WrongType(args.At(0), "the input", "a map")
		}
		kind := value.Plain
		if value.Truthy(args.At(4)) {
			kind = value.Ordered
		}
		parent, key, err := saltMakePath(rt, root, args.At(1), args.Or(3, value.Str(saltdata.Delimiter)), kind)
		if err != nil {
			return nil, err
		}
		switch {
		case method == "":
			parent.SetAt(key, args.At(2), rt.Env.CallSite)
			return root, nil
		case !value.IsNone(parent.Find(key)):
		case method == "update":
			parent.SetAt(key, rt.NewDict(kind), rt.Env.CallSite)
		default:
			parent.SetAt(key, value.NewList(), rt.Env.CallSite)
		}
		_, err = rt.CallMethod(parent.Find(key), method, args.At(2))
		return root, err
	}
}

// saltMakePath is the map that holds a path's last key. Whatever on the way is not a map becomes one.
func saltMakePath(rt *value.Runtime, dict *value.Dict, path, delimiter value.Value, kind value.DictKind) (*value.Dict, value.Value, error) {
	if nested, err := rt.Contains(path, delimiter); !nested || err != nil {
		return dict, path, cmp.Or(err, value.CheckKey(path))
	}
	halves, err := saltParts(rt, path, "rpartition", delimiter)
	if err != nil {
		return nil, nil, err
	}
	keys, err := saltParts(rt, halves[0], "split", delimiter)
	for _, key := range keys {
		inner, ok := dict.Find(key).(*value.Dict)
		if !ok {
			inner = rt.NewDict(kind)
			dict.SetAt(key, inner, rt.Env.CallSite)
		}
		dict = inner
	}
	return dict, halves[2], err
}
