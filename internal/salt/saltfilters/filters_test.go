package saltfilters

import (
	"context"
	"errors"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/value"
)

func applySaltFilter(rt *value.Runtime, name string, args ...value.Value) (value.Value, error) {
	return For(rt.Dialect).Filters[name].Call(rt, value.ArgsOf(args...))
}

func TestSaltFiltersKeepToTheLimits(t *testing.T) {
	letters, huge := value.Str("abcdefghijklmnopqrstuvwxyz"), value.Int(1<<62)
	for _, test := range []struct {
		filter string
		args   []value.Value
	}{
		{"network_hosts", []value.Value{value.Str("0.0.0.0/0")}},
		{"network_hosts", []value.Value{value.Str("::/0")}},
		{"network_hosts", []value.Value{value.NewList(value.Str("10.0.0.0/23"), value.Str("10.1.0.0/23"))}},
		{"permutations", []value.Value{letters}},
		{"product", []value.Value{letters, letters, letters}},
		{"combinations", []value.Value{letters, value.Int(13)}},
		{"combinations_with_replacement", []value.Value{letters, huge}},
		{"random_str", []value.Value{huge}},
	} {
		rt := value.NewRuntime(context.Background(), dialect.Safe)
		rt.Budget.Limits.Items = 1000
		result, err := applySaltFilter(rt, test.filter, test.args...)
		if err == nil {
			_, err = rt.Collect(result)
		}
		if failure := (*value.Exception)(nil); !errors.As(err, &failure) || failure.Class != value.LimitExceeded {
			t.Errorf("%s%v: got %v, want a limit", test.filter, test.args, err)
		}
	}
}

func TestHostFiltersAskTheMocks(t *testing.T) {
	rt := value.NewRuntime(context.Background(), dialect.Safe)
	rt.Host.Call = func(name string, args value.Args) (value.Value, error) {
		return rt.Operate(value.Add, value.Str(name), args.At(0))
	}
	for _, filter := range builtins.Without(rt.SaltFilters.Lacks, saltHostFilters()) {
		got, err := applySaltFilter(rt, filter.Name, value.Str("!"))
		if got != value.Str(filter.Name+"!") || err != nil || !filter.Impure {
			t.Errorf("%s gave %v, %v", filter.Name, got, err)
		}
	}
}

func TestRandomFiltersFollowTheSeed(t *testing.T) {
	drawTwice := func(seed int64) (draws [2]value.Value) {
		rt := value.NewRuntime(context.Background(), dialect.Safe)
		rt.Host.Seed = seed
		for i := range draws {
			var err error
			if draws[i], err = applySaltFilter(rt, "random_str", value.Int(20)); err != nil {
				t.Fatal(err)
			}
		}
		return draws
	}
	first := drawTwice(1)
	if first != drawTwice(1) || first == drawTwice(2) || first[0] == first[1] {
		t.Errorf("seed 1 gave %v and then %v; seed 2 gave %v", first, drawTwice(1), drawTwice(2))
	}
}

func TestStrftimeOfNoneReadsTheClock(t *testing.T) {
	rt := value.NewRuntime(context.Background(), dialect.Safe)
	if got, err := applySaltFilter(rt, "strftime", value.None); got != value.Str("2025-01-01") {
		t.Errorf("got %v, %v", got, err)
	}
}
