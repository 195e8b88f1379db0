package diff

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// Only the web minions get web.sls, which depends on the tree in every way but by a plain read too.
var twinTree = treetest.Tree{
	"README.md": "", "salt/README.md": "", "host/etc/motd": "", "stack/all.cfg": "{{ __grains__.role }}.yml", "stack/web.yml": "stacked: 1",
	"conf/master":    "file_roots: {base: [salt]}\npillar_roots: {base: [pillar]}\n",
	"conf/minion":    "mine_functions: {size: {mine_function: pillar.get, key: size}}\n",
	"pillar/top.sls": "base: {'db*': [db]}", "pillar/db.sls": "size: 1",
	"salt/top.sls": "base: {'*': [all], 'web*': [web]}",
	"salt/all.sls": "{% do salt['test.count']() %}{{ grains.id }}{{ grains.get('site', '') }}: test.nop",
	"salt/web.sls": `include: ['part.*']
{% from 'map.jinja' import size with context %}
shown:
  own.state:
    - size: {{ size }}
    - optional: '{% include 'optional.txt' ignore missing %}'
    - folders: {{ salt['cp.list_master_dirs'](prefix='sites') | json }}
    - mapped: {{ salt['file.directory_exists']('/etc/app') }} {{ salt['file.read']('/etc/motd') | json }}
    - sizes: {{ salt['mine.get']('db*', 'size').values() | list | json if grains.rack == 1 }}
/chosen: {file.managed: [source: ['salt://first', 'salt://second'], mode: keep]}
/copied: {file.recurse: [source: 'salt://copied']}`,
	"salt/map.jinja":  "{% import_yaml 'size.yaml' as size %}{% include 'imported.jinja' ignore missing %}",
	"salt/part/a.sls": "a: test.nop", "salt/size.yaml": "1", "salt/second": "2", "salt/copied/a": "a", "salt/_states/own.py": "",
}

func TestAnEditRendersAgainOnlyWhatItTouches(t *testing.T) {
	const removed, executable, stack = "removed", "executable", "ext_pillar: [stack: stack/all.cfg]\n"
	type cost int
	const (
		oneMinion cost = iota
		oneSide
		someTwice
		allTwice
	)
	minions := generatedFleet(t, rand.New(rand.NewPCG(1, 2)))
	for _, edit := range []struct {
		file, text, master string
		most               cost
	}{
		{file: "README.md", text: "new", most: oneMinion},
		{file: "salt/README.md", text: "new", most: oneSide},
		{file: "salt/size.yaml", text: "2", most: someTwice},
		{file: "salt/part/b.sls", text: "b: test.nop", most: someTwice},
		{file: "salt/part/a.sls", text: removed, most: someTwice},
		{file: "salt/optional.txt", text: "new", most: someTwice},
		{file: "salt/imported.jinja", text: "{{ fails }}", most: someTwice},
		{file: "salt/sites/new/a", text: "new", most: someTwice},
		{file: "salt/first", text: "1", most: someTwice},
		{file: "salt/second", text: executable, most: someTwice},
		{file: "salt/copied/b", text: "b", most: someTwice},
		{file: "host/etc/motd", text: "new", most: someTwice},
		{file: "host/etc/app/a", text: "new", most: someTwice},
		{file: "stack/web.yml", text: "stacked: 2", master: stack, most: someTwice},
		{file: "pillar/db.sls", text: "size: 2", most: allTwice},
		{file: "salt/_states/own.py", text: removed, most: allTwice},
		{file: "conf/grains", text: "site: north", most: allTwice},
		{file: "conf/minion", text: "mine_functions: {size: {mine_function: grains.get, key: rack}}", most: allTwice},
	} {
		t.Run(edit.file, func(t *testing.T) {
			before, after := twinTree.Write(t), twinTree.Write(t)
			write := func(path, text string) error {
				_ = os.MkdirAll(filepath.Dir(path), 0o700) // the write then fails
				return os.WriteFile(path, []byte(text), 0o600)
			}
			for _, folder := range []string{before, after} {
				must(t, write(filepath.Join(folder, "conf/master"), twinTree["conf/master"]+edit.master))
			}
			switch path := filepath.Join(after, edit.file); edit.text {
			case removed:
				must(t, os.Remove(path))
			case executable:
				must(t, os.Chmod(path, 0o700))
			default:
				must(t, write(path, edit.text))
			}
			t.Chdir(after)
			paired, renders := compareFolders(t, before, minions, nil)
			// An overlay on one side, though it adds nothing, has both rendered in full.
			whole, _ := compareFolders(t, before, minions, []render.Overlay{{Data: &value.Dict{}}})
			got, _ := json.MarshalIndent(paired, "", " ")
			want, _ := json.MarshalIndent(whole, "", " ")
			if string(got) != string(want) {
				t.Error(udiff.Unified("rendered in full", "paired", string(want), string(got)))
			}
			if found := len(whole.Findings) > 0; found != (edit.most > oneSide) {
				t.Errorf("the findings are %s", want)
			}
			count := len(minions.Members)
			if most := []int{1, count, 2*count - 1, 2 * count}[edit.most]; renders > most {
				t.Errorf("%d renders, want at most %d", renders, most)
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compareFolders compares an earlier copy with the current folder, and counts the minions' runs.
func compareFolders(t *testing.T, earlier string, minions fleet.Fleet, overlays []render.Overlay) (*Report, int) {
	t.Helper()
	var renders atomic.Int64
	here, err := os.Getwd()
	must(t, err)
	side := func(folder string) fleet.Side {
		return fleet.Side{Renderer: treetest.Renderer(t, session.Options{
			Dialect: "3007", ConfigDir: "conf", Paths: map[string]string{"/etc": "host/etc"}, Functions: counting(&renders),
			Locate: func(path string) string {
				if below, err := filepath.Rel(here, path); err == nil {
					path = below
				}
				return filepath.Join(folder, path)
			},
		})}
	}
	from := side(earlier)
	from.Overlays = overlays
	report, err := Sides(t.Context(), from, side(here), minions, Options{})
	must(t, err)
	return report, int(renders.Load())
}

// counting is the function test.count.
func counting(calls *atomic.Int64) map[string]*value.Builtin {
	return map[string]*value.Builtin{"test.count": {Name: "test.count", Run: func(*value.Runtime, value.Args) (value.Value, error) {
		calls.Add(1)
		return value.None, nil
	}}}
}
