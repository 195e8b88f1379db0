package serialize

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// dumpKeyValue writes a map, or a list of pairs, as key=value lines. It ignores options that it does not know.
func dumpKeyValue(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	pairs, err := pairsOf(rt, v)
	if err != nil {
		return nil, err
	}
	o := readOptions("keyvalue", keywords)
	ending, separator, quoting := o.text("line_ending", "\n"), o.text("separator", "="), o.flag("quoting", false)
	if o.err != nil {
		return nil, o.err
	}
	var out strings.Builder
	for i, pair := range pairs {
		if i > 0 {
			out.WriteString(ending)
		}
		line, err := keyValueLine(rt, pair, separator, quoting)
		if err == nil {
			err = rt.Budget.AllowBytes(out.Len() + len(line))
		}
		if err != nil {
			return nil, err
		}
		out.WriteString(line)
	}
	return value.Str(out.String()), nil
}

func keyValueLine(rt *value.Runtime, pair [2]value.Value, separator string, quoting bool) (string, error) {
	key, err := rt.PyStr(pair[0])
	if quoting && err == nil {
		quote := rt.Env.Library.Filters["quote"] // Salt borrows its filter too
		if quote == nil {
			return "", value.Unsupported.New("the keyvalue option quoting needs the quote filter")
		}
		pair[1], err = quote.Call(rt, value.ArgsOf(pair[1]))
	}
	if err != nil {
		return "", err
	}
	text, err := rt.PyStr(pair[1])
	return key + separator + text, err
}

// pairsOf is the items of a map, or the members of a list, tuple or set, each unpacked in two.
func pairsOf(rt *value.Runtime, v value.Value) ([][2]value.Value, error) {
	var pairs [][2]value.Value
	switch v := v.(type) {
	case *value.Dict:
		for key, member := range v.All() {
			pairs = append(pairs, [2]value.Value{key, member})
		}
		return pairs, nil
	case *value.List, *value.Tuple, *value.Set:
	default:
		return nil, value.TypeError.New("expected a map or a list of pairs, not %s", v.Type()).About(v)
	}
	members, err := rt.Collect(v)
	if err != nil {
		return nil, err
	}
	for _, member := range members {
		pair, err := rt.Collect(member)
		if err != nil {
			return nil, err
		}
		if len(pair) != 2 {
			return nil, value.ValueError.New("expected a pair, not %d values", len(pair))
		}
		pairs = append(pairs, [2]value.Value(pair))
	}
	return pairs, nil
}

func loadKeyValue(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	text, err := content(v)
	if err != nil {
		return nil, err
	}
	o := readOptions("keyvalue", keywords)
	separator, unquote := o.text("separator", "="), o.get("quoting") == value.Bool(false)
	dict := rt.NewDict(value.Plain)
	for i, line := range value.SplitLines(text, false) {
		key, member, found := strings.Cut(line, separator)
		if !found || separator == "" {
			return nil, value.ValueError.New("line %d of the keyvalue text has no %q", i+1, separator)
		}
		if unquote && member == "" {
			return nil, value.IndexError.New("line %d of the keyvalue text has no value to unquote", i+1)
		}
		if last := len(member) - 1; unquote && member[0] == member[last] && strings.ContainsAny(member[:1], `'"`) {
			member = member[1:max(last, 1)]
		}
		dict.Set(value.Str(key), value.Str(member))
	}
	return dict, o.err
}
