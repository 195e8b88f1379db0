package saltfilters

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/value"
)

func newRuntime(d *dialect.Dialect) *value.Runtime {
	rt := value.NewRuntime(context.Background(), d)
	rt.Env.Library = For(d)
	return rt
}

// awkwardValues are new ones of each type, at its extremes.
func awkwardValues(rt *value.Runtime) []value.Value {
	cycle, dict := value.NewList(), rt.NewDict(value.Plain)
	cycle.Append(cycle)
	dict.Set(value.Str("a"), dict)
	dict.Set(value.Int(1), value.None)
	set, _ := rt.NewSet(value.Int(1), value.Str("a"))
	day, _ := value.NewDate(9999, 12, 31)
	return []value.Value{
		value.None, value.Bool(true), value.Int(0), value.Int(2), value.Int(-1), value.Int(math.MaxInt64), value.Int(math.MinInt64),
		value.FromBig(new(big.Int).Lsh(big.NewInt(-1), 2000)),
		value.Float(0), value.Float(-2.5), value.Float(math.MaxFloat64), value.Float(math.Inf(1)), value.Float(math.NaN()),
		value.Str(""), value.Str("a"), value.Str("ceil"), value.Str("%*s %d{:{}}{0[0]}"), value.Str("é-é\t\n\xed\xa0\x80 <a www.a.org"),
		rt.Native("a"), rt.Binary("\xff"), value.Markup("<"),
		value.NewList(), value.NewList(value.Str("b"), value.Int(1)), value.NewList(dict, dict), value.Pair(value.Int(1), value.Str("a")),
		cycle, dict, rt.NewDict(value.Ordered), dict.View(value.ViewItems), set, day, &value.TimeDelta{Days: -1},
		&value.Range{Start: 0, Stop: math.MaxInt64, Step: 1}, rt.Env.Missing(nil, value.Str("x")), &value.Undefined{Lenient: true},
		value.TypeObject("dict"),
	}
}

// callable is every filter, test, global, method and operator, in a fixed order. Each comes with the
// index of the receiver that it needs among awkwardValues, or -1.
func callable(rt *value.Runtime) (functions []*value.Builtin, receivers []int) {
	add := func(b *value.Builtin, receiver int) {
		functions, receivers = append(functions, b), append(receivers, receiver)
	}
	for _, table := range []map[string]*value.Builtin{rt.Env.Library.Filters, rt.Env.Library.Tests} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			add(table[name], -1)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rt.Env.Library.Globals)) {
		if global, isFunction := rt.Env.Library.Globals[name].(*value.Builtin); isFunction {
			add(global, -1)
		}
	}
	for op := value.Add; op <= value.Pow; op++ {
		add(new(builtins.Define(op.String(), func(rt *value.Runtime, args value.Args) (value.Value, error) {
			return rt.Operate(op, args.At(0), args.At(1))
		}, "a", "b")), -1)
	}
	for i, receiver := range awkwardValues(rt) {
		for _, name := range slices.Sorted(rt.MethodNames(receiver)) {
			add(rt.MethodOf(receiver, name), i)
		}
	}
	return functions, receivers
}

// outcome calls a function and walks its result, and turns a panic into an error.
func outcome(rt *value.Runtime, function *value.Builtin, args []value.Value) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errBroken, cause)
		}
	}()
	result, err := function.Call(rt, value.ArgsOf(args...))
	if err == nil && result == nil {
		return fmt.Errorf("%w: it gave neither a value nor an error", errBroken)
	}
	if generator, ok := result.(*value.Generator); ok && err == nil {
		_, err = rt.Collect(generator)
	}
	return err
}

var errBroken = errors.New("broken")

func TestNoArgumentsBreakABuiltin(t *testing.T) {
	for _, d := range []*dialect.Dialect{dialect.Salt2018, dialect.Safe} {
		random := rand.New(rand.NewPCG(1, 2))
		functions, receivers := callable(newRuntime(d))
		for i, function := range functions {
			for range builtins.Either(receivers[i] < 0, 100, 6) {
				rt := newRuntime(d)
				rt.Budget.Limits.Depth, rt.Budget.Limits.Steps, rt.Budget.Limits.Items, rt.Budget.Limits.Bytes = 20, 2000, 200, 10_000
				pool, picked := awkwardValues(rt), make([]int, 1+random.IntN(max(len(function.Params), 1)))
				args := make([]value.Value, len(picked))
				for j := range picked {
					picked[j] = builtins.Either(j == 0 && receivers[i] >= 0, receivers[i], random.IntN(len(pool)))
					args[j] = pool[picked[j]]
				}
				if err := outcome(rt, function, args); errors.Is(err, errBroken) {
					t.Errorf("%s: %s with awkward values %v: %v", d.Name, function.Name, picked, err)
					break
				}
			}
		}
	}
}

func TestJinjasFiltersKeepToTheLimits(t *testing.T) {
	huge, lines, one := value.Int(1<<62), value.Str("a\nb"), value.NewList(value.Int(1))
	endless := &value.Range{Stop: math.MaxInt64, Step: 1}
	for _, test := range []struct {
		filter string
		args   []value.Value
	}{
		{"center", []value.Value{lines, huge}},
		{"indent", []value.Value{lines, huge}},
		{"batch", []value.Value{one, huge, lines}},
		{"batch", []value.Value{endless, huge}},
		{"slice", []value.Value{one, huge}},
		{"round", []value.Value{value.Float(1.5), huge, value.Str("ceil")}},
		{"format", []value.Value{value.Str("%*d"), huge, huge}},
		{"select", []value.Value{endless, value.Str("none")}},
		{"sum", []value.Value{endless}},
		{"join", []value.Value{&value.Range{Stop: 1000, Step: 1}, value.Str(strings.Repeat("x", 1<<16))}},
	} {
		for _, d := range dialect.All {
			rt := newRuntime(d)
			rt.Budget.Limits.Steps, rt.Budget.Limits.Items, rt.Budget.Limits.Bytes = 100_000, 10_000, 1<<20
			err := outcome(rt, rt.Env.Library.Filters[test.filter], test.args)
			if failure, ok := errors.AsType[*value.Exception](err); !ok || failure.Class != value.LimitExceeded {
				t.Errorf("%s in %s: got %v, want a limit", test.filter, d.Name, err)
			}
		}
	}
}
