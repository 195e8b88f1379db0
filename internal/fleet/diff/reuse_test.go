package diff

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// waysToRead are expressions that tell minions apart, or that do not.
var waysToRead = []string{
	"grains.role", "grains['rack']", "grains.get('disks', [])", "grains.net.zone", "'extra' in grains", "grains | length",
	"grains.id", "grains.host", "opts.id", "opts.grains.rack", "opts['grains'] | dictsort | last", "grains.copy().rack",
	"grains.values() | select('number') | sum", "(grains | json | load_json).rack", "dict(grains).role",
	"salt['grains.get']('net:zone')", "salt['grains.item']('role', 'rack')", "salt['grains.items']().rack",
	"salt['grains.filter_by']({'web': ['a'], 'db': ['b']}, grain='role')", "salt['grains.has_value']('extra')",
	"salt['config.get']('rack')", "salt['config.get']('id')", "salt['config.get']('grains:role')", "salt['config.get']('net', merge='recurse')",
	"salt['match.glob']('web*')", "salt['match.list'](['web3', 'db4'])", "salt['match.compound']('E@.*1$ or G@rack:2')",
	"salt['match.filter_by']({'db*': 1, '*': 2})", "salt['network.ip_addrs']()", "salt['defaults.deepcopy'](grains).rack",
	"salt['slsutil.renderer'](string='{{ grains.rack }}', default_renderer='jinja')", "salt['pillar.items']()", "pillar.seen",
	"grains.pop('rack')", "grains.update({'role': 'any'}) or grains.role", "1 / (grains.rack - 2)", "'the same'", "1 / 3",
	"salt.own.run('__grains__[\"rack\"]')", "salt.own.run('__grains__.get(\"extra\")')", "salt.own.run('\"disks\" in __grains__')",
	"salt.own.run('__grains__[\"net\"][\"zone\"]')", "salt.own.run('dict(__grains__)[\"role\"]')", "salt.own.run('__grains__[\"id\"]')",
	"salt.own.run('__opts__[\"id\"]')", "salt.own.run('__opts__[\"grains\"][\"rack\"]')", "salt.own.run('__salt__[\"grains.get\"](\"rack\")')",
	"salt.own.run('given[\"rack\"]', grains)", "salt.own.run('salt.loader.matchers(__opts__)[\"glob_match.match\"](\"web*\")')",
	"salt.own.run('1') and grains.row", "salt.own.run('1 / 3')",
}

// ownPython is the code of the trees that read through it.
var ownPython = treetest.Tree{
	"_modules/own.py": "import salt.loader\ndef run(code, given=None): return eval(code)",
	"_grains/row.py":  "def row(): return {'row': __grains__['rack'] + 1}",
}

var targets = []string{"'*'", "'web*'", "'G@role:db'", "'L@web1,db2'", "'not E@.*3'", "'G@net:zone:a and web*'"}

func generatedFleet(t *testing.T, random *rand.Rand) fleet.Fleet {
	t.Helper()
	var dump strings.Builder
	for n := range 24 {
		role := []string{"web", "db"}[random.IntN(2)]
		extra := []string{"", "", "", "", "", `, "extra": true`, `, "disks": ["a"]`, `, "password": "hunter` + strconv.Itoa(n) + `"`}[random.IntN(8)]
		fmt.Fprintf(&dump, `{"%s%d": {"os": "Ubuntu", "role": %[1]q, "rack": %[3]d, "net": {"zone": %q}, "ipv4": ["192.0.2.%d"]%s}}`+"\n",
			role, n, 1+random.IntN(2), []string{"a", "b"}[random.IntN(2)], 1+random.IntN(2), extra)
	}
	grains, err := fleet.ReadDump(filepath.Join(treetest.Tree{"dump.json": dump.String()}.Write(t), "dump.json"))
	if err != nil {
		t.Fatal(err)
	}
	minions, err := fleet.New(fleet.Roster{Grains: grains})
	if err != nil {
		t.Fatal(err)
	}
	return minions
}

func generatedTrees(random *rand.Rand, way string) (states, pillar treetest.Tree) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	// The mark differs between the sides, so that what was read shows in a finding.
	read := func(way string) string { return "{{ (grains.saltversion ~ ' ' ~ [" + way + "]) | json }}" }
	// One place reads in the way under test, so that no other read can make up for one that was missed.
	ways := []string{"1 / 3", "1 / 3", "1 / 3"}
	ways[random.IntN(len(ways))] = way
	top := func(sls string) string { return "base:\n  '* or *': [count]\n  " + pick(targets) + ": [" + sls + "]" }
	states = treetest.Tree{
		"top.sls": top("app"), "count.sls": "{% do salt['test.count']() %}", "conf": read(ways[0]),
		"app.sls": "/conf: {file.managed: [source: 'salt://conf', template: jinja]}\nshown: {test.nop: [text: " + read(ways[1]) + "]}",
	}
	if strings.Contains(way, "own.run") {
		maps.Copy(states, ownPython)
	}
	return states, treetest.Tree{"top.sls": top("data"), "count.sls": "seen: none", "data.sls": "seen: " + strings.ReplaceAll(read(ways[2]), "pillar.items", "grains.ls")}
}

func TestReuseChangesNoReport(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var renders atomic.Int64
	type group struct{ inPython, reuses bool }
	python, rendered := treetest.Python(t), map[group]int64{}
	for round, way := range waysToRead {
		states, pillar := generatedTrees(random, way)
		minions, reports := generatedFleet(t, random), map[bool]string{}
		side := func(dialect string) fleet.Side {
			return fleet.Side{Name: dialect, Renderer: treetest.Renderer(t, session.Options{
				Dialect: dialect, Topology: []session.Topology{session.Master, session.Masterless}[round%2],
				FileRoots: states.Roots(), PillarRoots: pillar.Roots(), Functions: counting(&renders), Python: python,
			})}
		}
		from, to := side([]string{"2018.3", "3006"}[round/2%2]), side("3008")
		inPython := strings.Contains(way, "own.run")
		if inPython {
			from = side("3006")
		}
		for reuses, accept := range map[bool]project.Patterns{true: nil, false: {{"minion": {"nobody"}}}} {
			report, err := Sides(t.Context(), from, to, minions, Options{OneTree: round%3 > 0, Accept: accept})
			text, _ := json.MarshalIndent(report, "", " ")
			if err != nil || len(report.Covered) != len(minions.Members) {
				t.Fatalf("round %d: %v", round, err)
			}
			reports[reuses] = string(text)
			rendered[group{inPython, reuses}] += renders.Swap(0)
		}
		if reports[true] != reports[false] {
			t.Fatalf("round %d, with %v and %v:\n%s", round, states, pillar, udiff.Unified("without reuse", "with", reports[false], reports[true]))
		}
	}
	for _, inPython := range []bool{false, true} {
		if with, without := rendered[group{inPython, true}], rendered[group{inPython, false}]; with > without*19/20 {
			t.Errorf("reuse left %d renders of %d; in Python: %v", with, without, inPython)
		}
	}
}
