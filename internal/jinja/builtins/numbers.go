package builtins

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// numberFilters convert, round and add numbers.
func numberFilters() []value.Builtin {
	return []value.Builtin{
		Define("abs", absFilter, "x", "/"),
		Define("filesizeformat", filesizeformatFilter, "value", "binary?"),
		Define("float", floatFilter, "value", "default?"),
		Define("int", intFilter, "value", "default?", "base?"),
		Define("round", roundFilter, "value", "precision?", "method?"),
		Define("sum", sumFilter, "iterable", "attribute?", "start?"),
	}
}

// floatOf is Python's float(v).
func floatOf(rt *value.Runtime, v value.Value) (float64, error) {
	converted, err := rt.ToFloat(v)
	f, _ := converted.(value.Float)
	return float64(f), err
}

func absFilter(rt *value.Runtime, args value.Args) (value.Value, error) { return rt.Abs(args.At(0)) }

// isUnconvertible reports whether err says that a value is not a number.
func isUnconvertible(err error) bool {
	return value.Caught(err, value.TypeError, value.ValueError)
}

func floatFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	f, err := rt.ToFloat(args.At(0))
	if isUnconvertible(err) {
		return args.Or(1, value.Float(0)), nil
	}
	return f, err
}

func intFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	v := args.At(0)
	n, err := exactInt(rt, v, args.Or(2, value.Int(10)))
	if n != nil && err == nil || err != nil && !isUnconvertible(err) {
		return n, err
	}
	// By way of a float, "42.23" is 42.
	if n, err = rt.ToFloat(v); err == nil {
		n, err = rt.ToInt(n)
	}
	if isUnconvertible(err) || rt.Builtins.InfinityIsNoInt && value.Caught(err, value.OverflowError) {
		return args.Or(1, value.Int(0)), nil
	}
	return n, err
}

// exactInt is the int filter's first attempt. It gives nil for what that attempt does not cover.
func exactInt(rt *value.Runtime, v, base value.Value) (value.Value, error) {
	text, isString := value.AsString(v)
	if !isString && !rt.Builtins.IntThroughFloat {
		return rt.ToInt(v)
	}
	if undefined, ok := base.(*value.Undefined); ok && rt.Builtins.IntThroughFloat {
		return nil, undefined.Fail()
	}
	radix, isInt := value.AsInt(base)
	if _, isBytes := v.(value.ByteStr); !isString || !isInt || isBytes && !value.IsASCII(text) {
		return nil, nil
	}
	return rt.ParseInt(text, radix)
}

func roundFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	v, precision := args.At(0), args.Or(1, value.Int(0))
	method, err := requireChoice("round: method", args.Or(2, value.Str("common")), "common", "ceil", "floor")
	if err != nil {
		return nil, err
	}
	if method == "common" {
		return rt.Round(v, precision)
	}
	if !value.IsNumber(v) {
		return nil, convert.WrongType(v, "round: the input", "a number")
	}
	scale, err := rt.Operate(value.Pow, value.Int(10), precision)
	if err == nil {
		v, err = rt.Operate(value.Mul, v, scale)
	}
	if err == nil {
		v, err = toWhole(rt, v, Either(method == "ceil", math.Ceil, math.Floor))
	}
	if err != nil {
		return nil, err
	}
	return rt.Operate(value.Div, v, scale)
}

// toWhole is Python's math.ceil or math.floor.
func toWhole(rt *value.Runtime, number value.Value, round func(float64) float64) (value.Value, error) {
	if rt.Python.CeilGivesFloat {
		f, err := floatOf(rt, number)
		return value.Float(round(f)), err
	}
	if f, ok := number.(value.Float); ok {
		return rt.ToInt(value.Float(round(float64(f))))
	}
	return number, nil
}

func sumFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	items, err := rt.Collect(args.At(0))
	if err == nil && !value.IsNone(args.At(1)) {
		items, err = attributesOf(rt, items, args.At(1))
	}
	if err != nil {
		return nil, err
	}
	start := args.Or(2, value.Int(0))
	switch start.(type) {
	case value.Str, value.ByteStr, value.Markup, value.Bytes:
		return nil, value.TypeError.New("sum() can't sum strings").WithAdvice("use the join filter")
	}
	return convert.Sum(rt, start, items)
}

func filesizeformatFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	size, err := floatOf(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	binary, err := args.Flag(1, false)
	base := Either(binary, 1024.0, 1000.0)
	switch {
	case err != nil:
		return nil, err
	case size == 1:
		return rt.Native("1 Byte"), nil
	case size < base:
		return rt.Operate(value.Mod, rt.Native("%d Bytes"), value.Float(size))
	}
	// The powers of 1000 are kept exact, since 1e24 is less than 10**24.
	prefixes, step := Either(binary, "KMGTPEZY", "kMGTPEZY"), big.NewFloat(base)
	bound := new(big.Float).SetPrec(128).Mul(step, step)
	for len(prefixes) > 1 && (math.IsNaN(size) || big.NewFloat(size).Cmp(bound) >= 0) {
		prefixes, bound = prefixes[1:], bound.Mul(bound, step)
	}
	unit, _ := bound.Float64()
	amount := strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(base*size/unit, 'f', 1, 64), "+"))
	return rt.Native(amount + " " + prefixes[:1] + Either(binary, "iB", "B")), nil
}
