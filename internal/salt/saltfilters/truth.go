package saltfilters

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// saltTruthFilters answer yes or no about a value.
func saltTruthFilters(d *dialect.Dialect) []value.Builtin {
	return []value.Builtin{
		builtins.Define("to_bool", saltToBool, "val"),
		builtins.Define("is_list", saltIsList, "value"),
		builtins.Define("is_iter", saltIsIter, "thing", "ignore?"),
		builtins.Define("is_hex", saltIsHex, "value"),
		builtins.Define("exactly_n_true", saltExactlyTrue, "iterable", d.SaltFilters.CountParam+"?"),
		builtins.Define("exactly_one_true", saltExactlyTrue, "iterable"),
		builtins.Define("contains_whitespace", saltContainsWhitespace, "text"),
		builtins.Define("substring_in_list", saltSubstringInList, "string_to_search_for", "list_to_search"),
	}
}

func saltToBool(rt *value.Runtime, args value.Args) (value.Value, error) {
	switch v := args.At(0).(type) {
	case value.Bool:
		return v, nil
	case value.Int, *value.BigInt:
		positive, err := rt.Compare(value.Gt, v, value.Int(0))
		return value.Bool(positive), err
	case value.Sized:
		return value.Bool(!saltHashable(rt, v) && v.Len() > 0), nil
	}
	text, _ := value.AsString(args.At(0))
	word := strings.ToLower(text)
	return value.Bool(word == "yes" || word == "1" || word == "true"), nil
}

func saltIsList(_ *value.Runtime, args value.Args) (value.Value, error) {
	_, isList := args.At(0).(*value.List)
	return value.Bool(isList), nil
}

func saltIsIter(rt *value.Runtime, args value.Args) (value.Value, error) {
	// The argument is a class to ignore, and the one use that a template has for it is to pass none.
	if named, err := args.Flag(1, false); named || err != nil {
		return nil, convert.WrongType(args.At(1), "is_iter's ignore", "a class")
	}
	if _, isText := value.AsString(args.At(0)); isText {
		return value.Bool(args.At(1) != nil), nil
	}
	iterable, err := builtins.IsIterable(rt, args.At(0))
	return value.Bool(iterable), err
}

func saltIsHex(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, isText := value.AsString(args.At(0))
	if data, isBytes := args.At(0).(value.Bytes); isBytes {
		text, isText = string(data), true
	}
	_, err := rt.ParseInt(text, 16)
	if !isText || value.Caught(err) {
		return value.Bool(false), nil
	}
	return value.Bool(true), err
}

func saltExactlyTrue(rt *value.Runtime, args value.Args) (value.Value, error) {
	wanted, err := builtins.RequireInt("the count", args.Or(1, value.Int(1)))
	if err != nil {
		return nil, err
	}
	wanted = max(wanted, 0)
	_, err = saltAny(rt, args.At(0), func(item value.Value) (bool, error) {
		truth, err := value.Truth(item)
		if truth {
			wanted--
		}
		return wanted < 0, err
	})
	return value.Bool(wanted == 0), err
}

func saltContainsWhitespace(rt *value.Runtime, args value.Args) (value.Value, error) {
	found, err := saltAny(rt, args.At(0), func(piece value.Value) (bool, error) { return saltAsks(rt, piece, "isspace") })
	return value.Bool(found), err
}

// saltAsks calls a method such as isspace.
func saltAsks(rt *value.Runtime, text value.Value, method string) (bool, error) {
	answer, err := rt.CallMethod(text, method)
	return err == nil && value.Truthy(answer), err
}

func saltSubstringInList(rt *value.Runtime, args value.Args) (value.Value, error) {
	found, err := saltAny(rt, args.At(1), func(item value.Value) (bool, error) { return rt.Contains(item, args.At(0)) })
	return value.Bool(found), err
}
