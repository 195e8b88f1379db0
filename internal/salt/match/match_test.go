package match

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

func load(t *testing.T, rt *value.Runtime, text string) *value.Dict {
	t.Helper()
	loaded, err := yamlio.LoadString(rt, text, yamlio.Stock)
	if err != nil {
		t.Fatal(err)
	}
	return loaded.(*value.Dict)
}

func webMinion(t *testing.T, rt *value.Runtime) Minion {
	t.Helper()
	return Minion{
		ID:     "web1",
		Grains: load(t, rt, "{os: Ubuntu, roles: [web, app], ipv4: [192.0.2.10]}"),
		Pillar: load(t, rt, "{site: {name: Paris}}"),
		Opts:   load(t, rt, "nodegroups: {webs: 'web*', nested: 'N@webs and G@os:Ubuntu', names: [db1, web1], loop: 'N@loop'}"),
	}
}

func TestEachKindOfTarget(t *testing.T) {
	for _, d := range dialect.All {
		rt := value.NewRuntime(t.Context(), d)
		minion := webMinion(t, rt)
		for _, test := range []struct{ kind, selects, misses string }{
			{"glob", "web?", "WEB1"},
			{"pcre", "web", "eb1"},
			{"list", "db1,web1", "db1, web1"},
			{"grain", "roles:AP*", "roles"},
			{"grain_pcre", "os:(debian|ubuntu)", "os:("},
			{"pillar", "site:name:par*", "site:Paris"},
			{"pillar_exact", "site:name:paris", "site:name:par*"},
			{"pillar_pcre", "site:name:p.r", "site:name:aris"},
			{"ipcidr", "192.0.2.0/24", "192.0.2.10/24"},
			{"nodegroup", "nested", "loop"},
			{"nodegroup", "names", "unknown"},
			{"compound", "G|@os|Ubuntu not db*", "web* web*"},
		} {
			for target, want := range map[string]bool{test.selects: true, test.misses: false} {
				if got, err := Target(rt, minion, test.kind, value.Str(target)); got != want || err != nil {
					t.Errorf("%s: %s %q gave %v, %v", d.Name, test.kind, target, got, err)
				}
			}
		}
	}
}

// randomTarget is a well-formed compound target, and whether it selects web1.
func randomTarget(random *rand.Rand, depth int) (target string, selects bool) {
	if depth == 0 {
		choice := random.IntN(2)
		return []string{"web*", "db*"}[choice], choice == 0
	}
	a, first := randomTarget(random, depth-1)
	b, second := randomTarget(random, depth-1)
	c, third := randomTarget(random, random.IntN(depth))
	switch random.IntN(3) {
	case 0:
		return fmt.Sprintf("( %s or %s and %s )", a, b, c), first || second && third
	case 1:
		return fmt.Sprintf("( not %s and %s or %s )", a, b, c), !first && second || third
	}
	return fmt.Sprintf("( %s not %s )", a, b), first && !second
}

func TestOperatorsBindAsPythons(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rt := value.NewRuntime(t.Context(), dialect.Safe)
	for range 500 {
		target, want := randomTarget(random, 3)
		if got, err := Target(rt, Minion{ID: "web1"}, "compound", value.Str(target)); got != want || err != nil {
			t.Fatalf("%q gave %v, %v", target, got, err)
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	rt := value.NewRuntime(t.Context(), dialect.Safe)
	for kind, want := range map[string]string{"pillar": "before pillar has been compiled", "grains": `no matcher named "grains"`} {
		if _, err := Target(rt, Minion{}, kind, value.Str("a:b")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", kind, err, want)
		}
	}
}
