package session_test

import (
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

var layeredPillar = treetest.Tree{
	"top.sls": "base:\n  '*': [one, two]\n",
	"one.sls": "ssh:\n  port: 22\n  user: root\n  keys:\n    - a\n",
	"two.sls": "\nssh:\n  port: 2222\n  keys:\n    - b\n",
}

// lineAt is the file and line that set what a path of keys and indexes leads to.
func lineAt(data value.Value, path ...any) (name string, line int) {
	var origin source.Origin
	for _, step := range path {
		if index, isIndex := step.(int); isIndex {
			list := data.(*value.List)
			data, origin = list.Items[index], list.OriginAt(index)
		} else {
			entry := data.(*value.Dict).Entry(value.Str(step.(string)))
			data, origin = entry.Value, entry.Origin
		}
	}
	if pos := origin.First().Pos(); pos.Known() {
		return pos.File.Name, pos.Line()
	}
	return "", 0
}

func TestOriginsSurvivePillarMerges(t *testing.T) {
	for _, test := range []struct {
		options string
		path    []any
		file    string
		line    int
	}{
		{"{}", []any{"ssh", "port"}, "two.sls", 3},
		{"{}", []any{"ssh", "user"}, "one.sls", 3},
		{"{}", []any{"ssh", "keys", 0}, "two.sls", 5},
		{"pillar_merge_lists: true", []any{"ssh", "keys", 0}, "one.sls", 5},
		{"pillar_merge_lists: true", []any{"ssh", "keys", 1}, "two.sls", 5},
		{"pillar_source_merging_strategy: overwrite", []any{"ssh", "port"}, "two.sls", 3},
		{"pillar_source_merging_strategy: aggregate", []any{"ssh", "port"}, "two.sls", 3},
	} {
		for _, d := range dialect.All {
			s := treetest.Session(t, session.Options{Dialect: d.Name, PillarRoots: layeredPillar.Roots(), Config: treetest.Map(t, test.options)}, session.Minion{})
			if err := s.LoadPillar(); err != nil {
				t.Fatal(err)
			}
			if file, line := lineAt(s.Pillar(), test.path...); file != test.file || line != test.line {
				t.Errorf("%s, %s: %v is from %s:%d, want %s:%d", d.Name, test.options, test.path, file, line, test.file, test.line)
			}
		}
	}
}

func TestOriginsSurviveTemplates(t *testing.T) {
	const defaults = "port: 1\nlevel: info\nkeys:\n  - z\n  - y\n"
	for _, test := range []struct {
		code string // on line 2; it leaves its result in d
		path []any
		file string
		line int
	}{
		{"do d.update(pillar.ssh)", []any{"port"}, "two.sls", 3},
		{"do d.update(port=5)", []any{"port"}, "t.sls", 2},
		{"do d.setdefault('port', 5)", []any{"port"}, "defaults.yaml", 1},
		{"do d.setdefault('new', 5)", []any{"new"}, "t.sls", 2},
		{"set d = dict(d.copy(), a=1)", []any{"level"}, "defaults.yaml", 2},
		{"set d = {'a': 1,\n'b': [1,\n2]}", []any{"b", 1}, "t.sls", 4},
		{"do salt['defaults.merge'](d, pillar.ssh)", []any{"port"}, "two.sls", 3},
		{"set d = salt['slsutil.merge'](d, pillar.ssh)", []any{"level"}, "defaults.yaml", 2},
		{"set d = salt['pillar.get']('ssh', d, merge=True)", []any{"user"}, "one.sls", 3},
		{"set d = salt['grains.filter_by']({'base': d, 'default': {'level': 3}}, base='base', merge=pillar.ssh)", []any{"level"}, "t.sls", 2},
		{"set d = (d | json ~ '') | load_yaml", []any{"keys", 1}, "defaults.yaml", 5},
		{"set d = d | json | load_json", []any{"level"}, "defaults.yaml", 2},
		{"macro m() %}{{ {'v': d} | yaml }}{% endmacro %}{% load_yaml as d %}{{ m() }}{% endload", []any{"v", "level"}, "defaults.yaml", 2},
		{"load_yaml as e %}a:\n  b: 1\n  {{ d | yaml(False) | indent(2) }}{% endload %}{% set d = e", []any{"a", "keys", 0}, "defaults.yaml", 4},
		{"load_yaml as e %}- {{ d['keys'] | json }}{% endload %}{% set d = e", []any{0, 1}, "defaults.yaml", 5},
		{"load_yaml as e %}a: [0, {{ d | json }}]{% endload %}{% set d = e", []any{"a", 1, "port"}, "defaults.yaml", 1},
		{"set d = d['keys'] + pillar.ssh['keys']", []any{2}, "two.sls", 5},
		{"set d = (d['keys'] | sort | list)[:1]", []any{0}, "defaults.yaml", 5},
		{"set d = d['keys'] %}{% do d.insert(0, 'x') %}{% do d.reverse() %}{% do d.pop(1)", []any{1}, "t.sls", 2},
		{"set d = d['keys'] %}{% do d.extend(pillar.ssh['keys']) %}{% do d.sort() %}{% do d.pop(0)", []any{0}, "defaults.yaml", 5},
	} {
		for _, d := range dialect.All {
			var result value.Value
			keep := &value.Builtin{Name: "t.keep", Params: value.Params{"v"}, Run: func(_ *value.Runtime, args value.Args) (value.Value, error) {
				result = args.At(0)
				return value.None, nil
			}}
			tree := treetest.Tree{"defaults.yaml": defaults, "t.sls": "{% import_yaml 'defaults.yaml' as d %}\n{% " + test.code + " %}{% do salt['t.keep'](d) %}"}
			options := session.Options{Dialect: d.Name, FileRoots: tree.Roots(), PillarRoots: layeredPillar.Roots(), Functions: map[string]*value.Builtin{"t.keep": keep}}
			if _, err := treetest.Session(t, options, session.Minion{}).Render("salt://t.sls"); err != nil {
				t.Fatalf("%s, %s: %v", d.Name, test.code, err)
			}
			if file, line := lineAt(result, test.path...); file != test.file || line != test.line {
				t.Errorf("%s, %s: %v is from %s:%d, want %s:%d", d.Name, test.code, test.path, file, line, test.file, test.line)
			}
		}
	}
}
