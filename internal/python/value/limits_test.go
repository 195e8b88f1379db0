package value_test

import (
	"errors"
	"math"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

// doubled holds two of a value that holds two of a value, and so on: small in memory, and vast to walk.
func doubled(wrap func(a, b value.Value) value.Value) value.Value {
	var v value.Value = value.Int(1)
	for range 80 {
		v = wrap(v, v)
	}
	return v
}

func failure[T any](_ T, err error) error { return err }

func TestHostileOperationsStopAtALimit(t *testing.T) {
	huge, text := value.Int(math.MaxInt64), value.Str(strings.Repeat("x", 2000))
	lists := func() value.Value { return doubled(func(a, b value.Value) value.Value { return value.NewList(a, b) }) }
	cycle := func() value.Value {
		list := value.NewList()
		list.Append(list)
		return list
	}
	operate := func(op value.Op, a, b value.Value) func(*value.Runtime) error {
		return func(rt *value.Runtime) error { return failure(rt.Operate(op, a, b)) }
	}
	call := func(v value.Value, name string, args ...value.Value) func(*value.Runtime) error {
		return func(rt *value.Runtime) error { return failure(rt.CallMethod(v, name, args...)) }
	}
	for name, run := range map[string]func(*value.Runtime) error{
		"repeated text":     operate(value.Mul, text, huge),
		"repeated list":     operate(value.Mul, huge, value.NewList(text, text)),
		"power":             operate(value.Pow, value.Int(10), huge),
		"percent width":     operate(value.Mod, value.Str("%99999999999999999999s"), text),
		"percent precision": operate(value.Mod, value.Str("%.*d"), value.Pair(huge, huge)),
		"format width":      call(value.Str("{:0{},}"), "format", huge, huge),
		"format precision":  call(value.Str("{:.{}f}"), "format", huge, huge),
		"center":            call(text, "center", huge),
		"zfill":             call(text, "zfill", huge),
		"expandtabs":        call(value.Str("\t\t"), "expandtabs", huge),
		"replace":           call(text, "replace", value.Str(""), text),
		"join":              call(text, "join", text),
		"strftime width":    call(must(value.NewDate(2020, 1, 1)), "strftime", value.Str("%9999999999d")),
		"printed sharing":   func(rt *value.Runtime) error { return failure(rt.Env.Print(lists(), false)) },
		"compared sharing":  func(rt *value.Runtime) error { return failure(rt.Equal(lists(), lists())) },
		"printed cycle":     func(rt *value.Runtime) error { return failure(rt.Env.Print(cycle(), false)) },
		"compared cycle":    func(rt *value.Runtime) error { return failure(rt.Compare(value.Lt, cycle(), cycle())) },
		"collected range":   func(rt *value.Runtime) error { return failure(rt.Collect(must(rt.NewRange(huge)))) },
		"hashed sharing": func(*value.Runtime) error {
			return value.CheckKey(doubled(func(a, b value.Value) value.Value { return value.Pair(a, b) }))
		},
	} {
		for _, d := range dialect.All {
			rt := newGenerator(d).rt
			rt.Budget.Limits.Steps, rt.Budget.Limits.Bytes = 10_000, 1<<20
			var exception *value.Exception
			if err := run(rt); !errors.As(err, &exception) || exception.Class != value.LimitExceeded {
				t.Errorf("%s in %s: got %v, want a limit to be exceeded", name, d.Name, err)
			}
		}
	}
}

// fill makes a megabyte of text so many times, and hands each to keep.
func fill(rt *value.Runtime, times int, keep func(value.Value)) error {
	for range times {
		text, err := rt.Operate(value.Mul, value.Str("x"), value.Int(1<<20))
		if err != nil {
			return err
		}
		keep(text)
	}
	return nil
}

func TestMemoryLimitCountsWhatIsHeldAndNotGarbage(t *testing.T) {
	rt := newGenerator(dialect.Safe).rt
	rt.Budget.Limits.Memory = 16 << 20
	if err := fill(rt, 200, func(value.Value) {}); err != nil {
		t.Errorf("dropping each value: %v", err)
	}
	held := value.NewList()
	if err := fill(rt, 1000, func(v value.Value) { held.Append(v) }); err == nil || !strings.Contains(err.Error(), "memory") {
		t.Errorf("after keeping %d values: got %v, want the memory limit", held.Len(), err)
	}
}

func TestTimeLimitStartsAgainWithEachTemplate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rt := newGenerator(dialect.Safe).rt
		render := func(seconds int) error {
			err := rt.Budget.Enter()
			defer rt.Budget.Leave()
			for ; seconds > 0 && err == nil; seconds-- {
				time.Sleep(time.Second)
				err = rt.Budget.Steps(1000)
			}
			return err
		}
		if err := errors.Join(render(25), render(25)); err != nil {
			t.Errorf("two templates within the limit: %v", err)
		}
		if err := render(35); err == nil || !strings.Contains(err.Error(), "30 seconds") {
			t.Errorf("got %v, want the time limit", err)
		}
	})
}

func TestCopyingNeedsNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	const depth = 50_000
	nested := value.NewList()
	for range depth {
		nested = value.NewList(nested)
	}
	levels := 0
	for copied := value.Clone(nested).(*value.List); copied.Len() > 0 && copied != nested; levels++ {
		copied, nested = copied.Items[0].(*value.List), nested.Items[0].(*value.List)
	}
	if levels != depth {
		t.Errorf("copied %d levels, want %d", levels, depth)
	}
}
