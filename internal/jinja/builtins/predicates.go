package builtins

import (
	"github.com/saltrender/saltrender/internal/python/value"
)

// jinjaTests are what a template can ask with "is".
func jinjaTests() []value.Builtin {
	family := []value.Builtin{
		kindTest("defined", func(v value.Value) bool { return !value.IsUndefined(v) }),
		kindTest("escaped", isEscaped),
		kindTest("mapping", isMapping),
		kindTest("none", value.IsNone),
		kindTest("number", value.IsNumber),
		kindTest("sequence", isSequence),
		kindTest("string", func(v value.Value) bool { _, ok := value.AsString(v); return ok }),
		kindTest("undefined", value.IsUndefined),
		Define("callable", callableTest, "obj", "/"),
		Define("divisibleby", remainderTest(0), "value", "num"),
		Define("equalto", ComparisonTest(value.Eq), "value", "other"),
		Define("even", remainderTest(0), "value"),
		unary("iterable", iterableTest, "value"),
		Define("lower", caseTest("islower"), "value"),
		Define("odd", remainderTest(1), "value"),
		Define("sameas", sameasTest, "value", "other"),
		Define("upper", caseTest("isupper"), "value"),
		kindTest("boolean", HasType[value.Bool]),
		kindTest("false", func(v value.Value) bool { return v == value.Bool(false) }),
		kindTest("float", HasType[value.Float]),
		kindTest("integer", func(v value.Value) bool { return HasType[value.Int](v) || HasType[*value.BigInt](v) }),
		kindTest("true", func(v value.Value) bool { return v == value.Bool(true) }),
		Define("filter", filterTest, "value"),
		Define("in", inTest, "value", "seq"),
		Define("test", testTest, "value"),
	}
	for _, comparison := range []struct {
		op    value.Op
		names []string
	}{
		{value.Eq, []string{"==", "eq"}},
		{value.Ne, []string{"!=", "ne"}},
		{value.Lt, []string{"<", "lt", "lessthan"}},
		{value.Le, []string{"<=", "le"}},
		{value.Gt, []string{">", "gt", "greaterthan"}},
		{value.Ge, []string{">=", "ge"}},
	} {
		for _, name := range comparison.names {
			family = append(family, Define(name, ComparisonTest(comparison.op), "a", "b", "/"))
		}
	}
	return family
}

// kindTest is a test that takes no argument and cannot fail.
func kindTest(name string, holds func(value.Value) bool) value.Builtin {
	return unary(name, func(_ *value.Runtime, v value.Value) (value.Value, error) { return value.Bool(holds(v)), nil }, "value")
}

// HasType reports whether v is a T.
func HasType[T value.Value](v value.Value) bool {
	_, ok := v.(T)
	return ok
}

func isMapping(v value.Value) bool { return HasType[*value.Dict](v) }

// isSequence reports whether v has a length and can be subscripted.
func isSequence(v value.Value) bool {
	if undefined, ok := v.(*value.Undefined); ok {
		return undefined.Lenient
	}
	return isIndexed(v) || isMapping(v)
}

// IsIterable reports whether a loop could walk v.
func IsIterable(rt *value.Runtime, v value.Value) (bool, error) {
	// The common answers are given without making an iterator or an error.
	switch v.(type) {
	case value.Str, value.ByteStr, *value.List, *value.Dict:
		return true, nil
	case value.Int, value.Bool, value.Float, value.NoneType:
		return false, nil
	}
	_, err := rt.Iterate(v)
	if value.Caught(err, value.TypeError) {
		return false, nil
	}
	return true, err
}

func iterableTest(rt *value.Runtime, v value.Value) (value.Value, error) {
	iterable, err := IsIterable(rt, v)
	return value.Bool(iterable), err
}

// callableTest holds for an undefined value too, which fails only once it is called.
func callableTest(_ *value.Runtime, args value.Args) (value.Value, error) {
	return value.Bool(HasType[value.Callable](args.At(0)) || value.IsUndefined(args.At(0))), nil
}

// remainderTest divides by the argument, or by two. As in Python, % formats a string instead.
func remainderTest(wanted value.Int) Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		if n, ok := args.At(0).(value.Int); ok && args.At(1) == nil {
			return value.Bool(n&1 == wanted), nil
		}
		remainder, err := rt.Operate(value.Mod, args.At(0), args.Or(1, value.Int(2)))
		if err != nil {
			return nil, err
		}
		equal, err := rt.Equal(remainder, wanted)
		return value.Bool(equal), err
	}
}

// ComparisonTest is the test that applies an operator to its two arguments.
func ComparisonTest(op value.Op) Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		holds, err := rt.Compare(op, args.At(0), args.At(1))
		return value.Bool(holds), err
	}
}

func caseTest(method string) Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		text, err := rt.Unicode(args.At(0))
		if err != nil {
			return nil, err
		}
		return rt.CallMethod(value.Str(text), method)
	}
}

// sameasTest is identity for containers. Strings and numbers have none here, so equal ones of a type are the same.
func sameasTest(_ *value.Runtime, args value.Args) (value.Value, error) {
	isEmptyTuple := func(v value.Value) bool { tuple, ok := v.(*value.Tuple); return ok && tuple.Len() == 0 }
	return value.Bool(args.At(0) == args.At(1) || isEmptyTuple(args.At(0)) && isEmptyTuple(args.At(1))), nil
}

func inTest(rt *value.Runtime, args value.Args) (value.Value, error) {
	found, err := rt.Contains(args.At(1), args.At(0))
	return value.Bool(found), err
}

func filterTest(rt *value.Runtime, args value.Args) (value.Value, error) {
	name, _ := value.AsString(args.At(0))
	exists := rt.Env.Library.Filters[name] != nil || rt.Env.Library.Foreign != nil && rt.Env.Library.Foreign(name) != nil
	return value.Bool(exists), value.CheckKey(args.At(0))
}

func testTest(rt *value.Runtime, args value.Args) (value.Value, error) {
	name, _ := value.AsString(args.At(0))
	return value.Bool(rt.Env.Library.Tests[name] != nil), value.CheckKey(args.At(0))
}
