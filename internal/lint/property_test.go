package lint_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/python/value"
)

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// randomData is YAML. Unless it is fragile, Salt 2017.7 reads it back from its printed form.
func randomData(r *rand.Rand, depth int, fragile bool) string {
	var parts []string
	switch kind := r.IntN(3); {
	case depth == 0 && fragile && kind == 0:
		return pick(r, "null", `"two\nlines"`, `"back\\slash"`)
	case depth == 0:
		return pick(r, "1", "true", "word", `"note: colon"`, `""`, `"[x], y"`, `"2.10"`, `"http://host/"`)
	case kind == 0 && depth == 1:
		for range 1 + r.IntN(3) {
			parts = append(parts, randomData(r, 0, fragile))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	keys := []string{"zeta", "alpha", "mid", "b", "a", "80"}
	for _, i := range r.Perm(len(keys))[:1+r.IntN(3)] {
		parts = append(parts, keys[i]+": "+randomData(r, r.IntN(depth), fragile))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// randomTree has states that each use one map of the pillar in some hazardous way.
func randomTree(r *rand.Rand, fragile bool) map[string]string {
	var pillar, sls strings.Builder
	for i := range 1 + r.IntN(6) {
		fmt.Fprintf(&pillar, "d%d: %s\n", i, randomData(r, 2, fragile))
		fmt.Fprintln(&sls, strings.NewReplacer("ID", fmt.Sprint("s", i), "DATA", fmt.Sprint("pillar.d", i)).Replace(pick(r,
			"ID:\n  test.nop:\n    - data: {{ DATA }}",
			"/ID:\n  file.managed:\n    - source: salt://keys.txt\n    - template: jinja\n    - context:\n        data: {{ DATA }}",
			"{% for k in DATA.iterkeys() %}\nID-{{ k }}: test.nop\n{% endfor %}",
			"{% if DATA.has_key('a') %}\nID: test.nop\n{% endif %}",
			"ID-{{ DATA.keys()[0] }}: test.nop",
			"{% if 'dict' in DATA.__class__.__name__ %}\nID: test.nop\n{% endif %}",
			"ID:\n  test.nop:\n    - keys: {{ DATA.keys() }}",
		)))
	}
	return map[string]string{
		"pillar/data.sls": pillar.String(), "salt/t.sls": strings.ReplaceAll(sls.String(), "\n", pick(r, "\n", "\r\n")),
		"salt/keys.txt": "{% for k, v in data.iteritems() %}{{ k }} {{ k is number }}\n{% endfor %}",
	}
}

func (tr *tree) outcome(dialect string) *fleet.Outcome {
	minion, err := tr.members[0].Minion()
	tr.check(err)
	outcome, err := tr.side(dialect).Run(tr.Context(), minion)
	tr.check(err)
	return outcome
}

func TestRepairsKeepResultsAndSettle(t *testing.T) {
	repairs := 0
	for seed := range uint64(120) {
		r, fragile := rand.New(rand.NewPCG(seed, 5)), seed%3 == 0
		files, to := randomTree(r, fragile), pick(r, "2018.3", "3007")
		tr := newTree(t, files)
		original := tr.outcome("2017.7")
		result := tr.fix("2017.7", to)
		fixed := tr.read("salt/t.sls")
		fail := func(format string, args ...any) {
			t.Errorf("seed %d, to %s: %s\n%s\n%s", seed, to, fmt.Sprintf(format, args...), files["pillar/data.sls"], fixed)
		}
		repairs += len(result.Repaired)
		if again := tr.fix("2017.7", to); len(again.Repaired) > 0 || tr.read("salt/t.sls") != fixed {
			fail("a second run repairs %+v", again.Repaired)
		}
		if strings.Count(fixed, "\r\n") != strings.Count(files["salt/t.sls"], "\r\n") {
			fail("the line ends changed")
		}
		for _, dialect := range []string{"2017.7", to} {
			if dialect == to && len(result.Findings) > 0 {
				continue
			}
			outcome := tr.outcome(dialect)
			for _, d := range (&diff.Comparer{}).Compare(original, outcome) {
				if !fragile || !isIntact(outcome, d.State) {
					fail("on %s: %s %+v", dialect, d.Kind, d.Subject)
				}
			}
		}
	}
	if repairs < 100 {
		t.Errorf("only %d repairs were made, too few to show anything", repairs)
	}
}

// isIntact reports whether a state was given its map just as the pillar has it.
func isIntact(o *fleet.Outcome, id string) bool {
	for _, state := range o.States {
		if state.ID == id {
			arguments := state.Arguments
			if context, isMap := arguments.Get("context").(*value.Dict); isMap {
				arguments = context
			}
			return value.Alike(arguments.Get("data"), o.Pillar.Get("d"+strings.TrimLeft(id, "/s")))
		}
	}
	return false
}
