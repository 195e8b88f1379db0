package jsonquery

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// signatures gives the kinds that each argument may have. After "..." any further arguments may follow.
var signatures = [...]struct{ names, params string }{
	{"abs ceil floor", "number"},
	{"avg sum", "number[]"},
	{"min max sort", "number[]|string[]"},
	{"min_by max_by sort_by", "array expref"},
	{"map", "expref array"},
	{"keys values", "object"},
	{"merge", "object ..."},
	{"not_null", "any ..."},
	{"to_array to_number to_string type", "any"},
	{"contains", "array|string any"},
	{"starts_with ends_with", "string string"},
	{"join", "string string[]"},
	{"length", "string|array|object"},
	{"reverse", "array|string"},
}

func checkCall(name string, args []value.Value) error {
	for _, signature := range signatures {
		if !slices.Contains(strings.Fields(signature.names), name) {
			continue
		}
		required, variadic := strings.CutSuffix(signature.params, " ...")
		params := strings.Fields(required)
		if len(args) < len(params) || len(args) > len(params) && !variadic {
			return value.TypeError.New("JMESPath's %s() takes %d arguments (%d given)", name, len(params), len(args))
		}
		for i, kinds := range params {
			if !hasKind(args[i], kinds) {
				return value.TypeError.New("argument %d of JMESPath's %s() must be %s, not %s", i+1, name, kinds, kindOf(args[i]))
			}
		}
		return nil
	}
	return value.ValueError.New("JMESPath has no function %s()", name)
}

func hasKind(v value.Value, kinds string) bool {
	list, isList := v.(*value.List)
	for kind := range strings.SplitSeq(kinds, "|") {
		itemKind, ofItems := strings.CutSuffix(kind, "[]")
		differs := func(item value.Value) bool { return kindOf(item) != itemKind }
		if kind == "any" || kind == kindOf(v) || ofItems && isList && !slices.ContainsFunc(list.Items, differs) {
			return true
		}
	}
	return false
}

func (q *query) call(name string, args []value.Value) (value.Value, error) {
	if err := checkCall(name, args); err != nil {
		return nil, err
	}
	rt, first := q.rt, args[0]
	switch name {
	case "abs", "ceil", "floor", "avg", "sum":
		return q.calculate(name, first)
	case "min", "max", "sort", "min_by", "max_by", "sort_by":
		return q.order(strings.TrimSuffix(name, "_by"), asArray(first), args[1:])
	case "to_array", "to_number", "to_string", "type":
		return q.convert(name, first)
	case "map":
		return q.apply(first, asArray(args[1]))
	case "keys":
		return value.NewList(first.(*value.Dict).Keys()...), nil
	case "values":
		return valuesOf(first.(*value.Dict)), nil
	case "merge":
		return q.merge(args)
	case "not_null":
		return args[max(0, slices.IndexFunc(args, func(v value.Value) bool { return v != value.None }))], nil
	case "contains":
		found, err := rt.Contains(first, args[1])
		return value.Bool(found), err
	case "length":
		length, err := rt.Length(first)
		return value.Int(length), err
	case "reverse":
		return rt.Slice(first, nil, nil, value.Int(-1))
	}
	// The rest are Python's methods of a string.
	return rt.CallMethod(first, strings.ReplaceAll(name, "_", ""), args[1])
}

func (q *query) calculate(name string, v value.Value) (value.Value, error) {
	if list, ok := v.(*value.List); ok {
		total, err := convert.Sum(q.rt, value.Int(0), list.Items)
		switch {
		case name == "sum" || err != nil:
			return total, err
		case list.Len() == 0:
			return value.None, nil
		}
		return q.rt.Operate(value.Div, total, value.Int(list.Len()))
	}
	fraction, isFloat := v.(value.Float)
	switch {
	case isFloat && name == "abs":
		return value.Float(math.Abs(float64(fraction))), nil
	case isFloat && name == "ceil":
		return q.rt.ToInt(value.Float(math.Ceil(float64(fraction))))
	case isFloat:
		return q.rt.ToInt(value.Float(math.Floor(float64(fraction))))
	}
	if negative, err := q.rt.Compare(value.Lt, v, value.Int(0)); name != "abs" || !negative {
		return v, err
	}
	return q.rt.Negate(v)
}

// order sorts a list or picks an end of it, by its items or else by an expression of them.
func (q *query) order(name string, list *value.List, by []value.Value) (value.Value, error) {
	keys := list
	if len(by) > 0 {
		var err error
		if keys, err = q.apply(by[0], list); err != nil {
			return nil, err
		}
		if !hasKind(keys, "number[]|string[]") {
			return nil, value.TypeError.New("the keys of JMESPath's %s_by() must be all numbers or all strings", name)
		}
	}
	switch {
	case name == "sort":
		sorted := slices.Clone(list.Items)
		return value.NewList(sorted...), q.rt.Sort(sorted, slices.Clone(keys.Items), false)
	case list.Len() == 0:
		return value.None, nil
	case name == "min":
		return convert.Extreme(q.rt, value.Lt, list.Items, keys.Items)
	}
	return convert.Extreme(q.rt, value.Gt, list.Items, keys.Items)
}

func (q *query) apply(expression value.Value, list *value.List) (results *value.List, err error) {
	results = value.NewList(make([]value.Value, list.Len())...)
	for i := 0; i < list.Len() && err == nil; i++ {
		results.Items[i], err = q.evaluate(expression.(*reference).tree, list.Items[i])
	}
	return results, err
}

func (q *query) merge(dicts []value.Value) (value.Value, error) {
	merged := q.rt.NewDict(value.Plain)
	for _, dict := range dicts {
		if _, err := q.rt.CallMethod(merged, "update", dict); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

func (q *query) convert(name string, v value.Value) (value.Value, error) {
	_, isText := value.AsString(v)
	switch {
	case name == "to_array":
		return asArray(v), nil
	case name == "to_string" && isText, name == "to_number" && kindOf(v) == "number":
		return v, nil
	case name == "to_string":
		text, err := jsonio.Dump(q.rt, v, jsonio.Options{Separators: &[2]string{",", ":"}, ASCII: true, Default: q.describe})
		return value.Str(text), err
	case name == "to_number" && !hasKind(v, "null|boolean|array|object"):
		number, err := convert.ToNumber(q.rt, v)
		return cmp.Or(number, value.None), err
	case name == "type" && isText:
		return value.Str("string"), nil
	case name == "type" && hasKind(v, "null|boolean|number|array|object"):
		return value.Str(kindOf(v)), nil
	}
	return value.None, nil
}

// describe stands in for a value that JSON cannot hold.
func (q *query) describe(v value.Value) (value.Value, error) {
	text, err := q.rt.PyStr(v)
	return value.Str(text), err
}
