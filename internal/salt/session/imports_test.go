package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// Steps of a map.jinja, which builds map. Each says whether its result can be reused.
var mapSteps = map[string]bool{
	"{% do map.update(root=tpldir.split('/')[0]) %}":                                        true,
	"{% import_yaml 'app/defaults.yaml' as d %}{% do map.update(d) %}":                      true,
	"{% do map.update(own=pillar.app, ports=pillar.app.ports) %}":                           true,
	"{% do map.update(own=salt['config.get']('app'), id=salt['config.get']('id')) %}":       true,
	"{% do salt['defaults.merge'](map, salt['pillar.get']('app', {'a': 1}, merge=True)) %}": true,
	"{% import_text 'lib/beside.txt' as note %}":                                            true,
	"{% import_yaml 'lib/name.yaml' as name %}{% do map.update(name) %}":                    true,
	"{% set l = [] %}{% do map.update(one=l, same=l) %}":                                    true,
	"{% do map.update(pillar.app | json | load_json) %}":                                    true,
	"{% do map.update(python=grains.pythonversion) %}":                                      true,
	"{% include 'app/absent.jinja' ignore missing %}{% include 'app/post.jinja' %}":         true,

	"{% do map.update(sls=sls) %}":                                                 false,
	"{% do map.update(given=given) %}":                                             false,
	"{% do held.append(1) %}":                                                      false,
	"{% do pillar.app.ports.append(1) %}":                                          false,
	"{% do grains.update(runs=grains.get('runs', 0) + 1) %}":                       false,
	"{% do map.update(drawn=range(1000) | list | random) %}":                       false,
	"{% do map.update(drawn=[range(1000) | list] | map('random') | list) %}":       false,
	"{% do map.update(drawn=salt['random.get_str'](8)) %}":                         false,
	"{% do map.update(answer=salt['cmd.run']('hostname')) %}":                      false,
	"{% do salt['log.warning']('careful') %}":                                      false,
	"{% do map.update(pair=(1, [])) %}":                                            false,
	"{% from 'app/state.jinja' import seen %}{% do seen.append(1) %}":              false,
	"{% set text %}from {{ 'a block' }}{% endset %}{% do map.update(text=text) %}": false,
}

// Steps that leave some files alike, and not others.
var mixedMapSteps = []string{"{% do map.update(dir=tpldir) %}", "{% do map.update(last=tpldir.split('/')[-1]) %}"}

// What an SLS does after the import.
var laterSteps = []string{
	"",
	"{% do map.update(changed=sls) %}",
	"{% do map.get('one', []).append(sls) %}",
	"{% do map.get('nested', {}).update({sls: 1}) %}",
	"{% do map.get('ports', []).append(sls) %}",
	"{% do pillar.app.update(name=sls) %}",
	"{% do pillar.app.ports.reverse() %}",
	"{% do salt['pillar.get']('app').pop('name', 0) %}",
	"{% do salt['grains.get']('pythonversion').append(0) %}",
	"{% do map.update(identical=map.get('own') is sameas pillar.app) %}",
	"{% from 'app/state.jinja' import seen %}{% do map.update(seen=seen) %}",
	"{% from 'app/map.jinja' import map as again with context %}{% do map.update(again=again) %}",
	"{% import_yaml 'app/defaults.yaml' as d %}{% do map.update(d=d) %}",
	"{% import_text './beside.txt' as d %}{% do map.update(beside=d) %}",
}

var formulaFiles = []string{"app/init", "app/a", "app/b", "app/c", "app/deep/a", "app/deep/b", "app/deep/c", "other/a"}

func formulaOf(mapStep string, laterStep func() string) treetest.Tree {
	tree := treetest.Tree{
		"app/map.jinja": "{% set map = {'name': 'app'} %}{% for _ in range(60) %}{% do salt['log.debug']('busy') %}{% endfor %}\n" + mapStep,

		"app/defaults.yaml": "nested: &n {os: {{ grains.os }}, z: 1, y: 2}\nalias: *n",
		"app/post.jinja":    "{% if grains.os == 'Ubuntu' %}{% do salt['log.debug'](pillar.get('absent')) %}{% endif %}",
		"app/state.jinja":   "{% set seen = [] %}",
		"lib/beside.txt":    "other text",
		"lib/name.yaml":     "name: {{ pillar.app.ports[-1] }}",
		"app/beside.txt":    "text",
	}
	var names []string
	for _, file := range formulaFiles {
		names = append(names, strings.ReplaceAll(strings.TrimSuffix(file, "/init"), "/", "."))
		tree[file+".sls"] = "{% set given, held = sls, [] %}{% from 'app/map.jinja' import map with context %}\n" + laterStep() + `
{{ sls }}:
  test.nop:
    - map: {{ map | json }}
    - keys: {{ map | list | json }}
    - held: {{ held | json }}
    - text: {{ map.get('text') }}
    - pillar: {{ pillar.app | json }}`
	}
	tree["top.sls"] = "base: {'*': [" + strings.Join(names, ", ") + "]}"
	return tree
}

// idleObserver makes a session run every import.
type idleObserver struct{}

func (idleObserver) Rendering(*source.File)                    {}
func (idleObserver) Printed(*source.Site, value.Value, string) {}
func (idleObserver) Converted(value.Value, string)             {}
func (idleObserver) Load(text *source.Text, load func(*source.Text) (value.Value, error)) (value.Value, error) {
	return load(text)
}

// transcript is all that a minion's run gives, with the number of calls that its templates made.
func transcript(t *testing.T, r *session.Renderer, minion session.Minion, reuse bool) (_ string, calls int) {
	s, err := r.NewSession(t.Context(), minion)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	rt, kept, watch := s.Runtime(), s.KeepAccount(), s.Watch()
	rt.Env.Calling, rt.Host.Warn = func(source.Pos) { calls++ }, func(message string) { fmt.Fprintln(&out, message) }
	if !reuse {
		rt.Env.Observer = idleObserver{}
	}
	result, err := s.Compile()
	fmt.Fprintln(&out, treetest.Report(err), watch.Keys, watch.Whole)
	for _, sls := range result.Rendered() {
		if sls.Text != nil {
			fmt.Fprintln(&out, sls.Text.String)
		}
	}
	writeOrigins(&out, result.High())
	for reads := range kept.AllReads() {
		writeReads(&out, reads)
	}
	return out.String(), calls
}

func writeOrigins(out *strings.Builder, data value.Value) {
	for member := range value.Members(data) {
		fmt.Fprintln(out, member.Key, member.Origin.Pos(), member.Origin.First().Pos())
		writeOrigins(out, member.Value)
	}
}

func writeReads(out *strings.Builder, reads *account.Reads) {
	var reached []string
	for parts, passed := range reads.Reached {
		reached = append(reached, fmt.Sprint(parts.File.Name, passed))
	}
	slices.Sort(reached)
	fmt.Fprintln(out, reached, reads.Keys, reads.Calls)
	for _, file := range reads.Files {
		fmt.Fprintln(out, file.Name)
	}
}

// compareReuse runs a small fleet both ways, and reports whether reuse saved any work.
func compareReuse(t *testing.T, dialect string, topology session.Topology, tree treetest.Tree) (reused bool) {
	t.Helper()
	pillar := treetest.Tree{"top.sls": "base: {'*': [data]}", "data.sls": "app: {name: {{ grains.id }}, ports: [80, 443]}"}
	r := treetest.Renderer(t, session.Options{
		Dialect: dialect, Topology: topology, FileRoots: tree.Roots(), PillarRoots: pillar.Roots(), Mocks: treetest.Map(t, "cmd.run: [{return: host}]"),
	})
	for _, minion := range []session.Minion{{ID: "web"}, {ID: "db", OS: "rocky-9"}} {
		got, fewer := transcript(t, r, minion, true)
		want, all := transcript(t, r, minion, false)
		if got != want {
			t.Fatalf("%s, %s: with reuse, %v gives\n%s\nand without\n%s", dialect, minion.ID, tree, got, want)
		}
		reused = reused || fewer < all
	}
	return reused
}

func TestOnlySteadyImportsAreReused(t *testing.T) {
	for step, want := range mapSteps {
		if got := compareReuse(t, "3007", session.Masterless, formulaOf(step, func() string { return "" })); got != want {
			t.Errorf("reuse of %s is %v", step, got)
		}
	}
}

func TestReusedImportsGiveTheSame(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) string { return from[chance.IntN(len(from))] }
	steady, all := slices.Clone(mixedMapSteps), slices.Clone(mixedMapSteps)
	for step, isSteady := range mapSteps {
		all = append(all, step)
		if isSteady {
			steady = append(steady, step)
		}
	}
	slices.Sort(steady)
	slices.Sort(all)
	const trees = 80
	reused := 0
	for range trees {
		tree := formulaOf(pick(steady)+pick(steady)+pick(all), func() string { return pick([]string{"", pick(laterSteps)}) })
		topology := []session.Topology{session.Master, session.Masterless}[chance.IntN(2)]
		if compareReuse(t, pick([]string{"2018.3", "2019.2", "3006", "3007", "3008"}), topology, tree) {
			reused++
		}
	}
	if reused < trees/4 {
		t.Errorf("only %d of %d trees reused an import", reused, trees)
	}
}

// A template that is imported without context runs once in a render, and moves the place from which relative imports start.
func TestReusedImportsLeaveTheLoaderAsItWouldBe(t *testing.T) {
	const step = "{% import_yaml 'lib/name.yaml' as name %}{% do map.update(name) %}"
	for _, later := range laterSteps {
		tree := formulaOf(step, func() string { return later })
		tree["app/deep/c.sls"] = "{% set p = pillar.app.ports %}{% do p.reverse() %}{% import_yaml 'lib/name.yaml' as name %}{% do p.reverse() %}" + tree["app/b.sls"]
		compareReuse(t, "3007", session.Masterless, tree)
	}
}
