package highstate_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

func onDisk(b *testing.B, states, pillars tree) session.Options {
	return session.Options{FileRoots: []fileroots.Root{{Path: states.Write(b)}}, PillarRoots: []fileroots.Root{{Path: pillars.Write(b)}}}
}

// runMinion does all that a preview does for one minion.
func runMinion(t testing.TB, r *session.Renderer, id string) []highstate.File {
	session, err := r.NewSession(t.Context(), session.Minion{ID: id})
	if err != nil {
		t.Fatal(err)
	}
	pillarErr := session.LoadPillar()
	result, err := session.Compile()
	_, orderErr := result.RunOrder()
	files, filesErr := result.Files()
	if err := errors.Join(pillarErr, err, orderErr, filesErr); err != nil {
		t.Error(err)
	}
	return files
}

// services is a tree of three states for each service, whose templates change the data that they read.
func services(count int) (states, pillars tree) {
	states = tree{
		"top.sls":       "base: {'*': [app]}",
		"app/conf":      "{{ grains.id }} listens on {{ settings.port }}; {{ pillar.seen | length }} seen, {{ opts.module_dirs | length }}\n",
		"defaults.yaml": "port: 80\nuser: www\nflags: [a, b]",
		"map.jinja": `{% import_yaml 'defaults.yaml' as defaults %}
{% do pillar.seen.append(grains.id) %}{% do opts.module_dirs.append(grains.id) %}
{% set app = salt['pillar.get']('app', defaults, merge=True) %}`,
	}
	var includes []string
	for i := range count {
		includes = append(includes, fmt.Sprint(".s", i))
		states[fmt.Sprintf("app/s%d.sls", i)] = `{% from 'map.jinja' import app with context %}
{{ sls }}:
  pkg.installed: []
  service.running: [{watch: [{file: /etc/{{ sls }}}]}]
/etc/{{ sls }}:
  file.managed:
    - source: salt://app/conf
    - template: jinja
    - context: {settings: {{ app | json }}}
    - require_in: [{pkg: {{ sls }}}]`
	}
	states["app/init.sls"] = "include: [" + strings.Join(includes, ", ") + "]"
	return states, tree{"top.sls": "base: {'*': [app]}", "app.sls": "seen: []\napp: {port: {{ grains.id | length }}}"}
}

func BenchmarkMinion(b *testing.B) {
	for _, count := range []int{1, 70} {
		states, pillars := services(count)
		options := onDisk(b, states, pillars)
		b.Run(fmt.Sprintf("%d-states/cold", 3*count), func(b *testing.B) {
			for b.Loop() {
				runMinion(b, treetest.Renderer(b, options), "web1")
			}
		})
		b.Run(fmt.Sprintf("%d-states/in-a-fleet", 3*count), func(b *testing.B) {
			r := treetest.Renderer(b, options)
			for i := 0; b.Loop(); i++ {
				runMinion(b, r, fmt.Sprint("web", i))
			}
		})
	}
}

// BenchmarkLargeTrees runs each shape at two sizes, to show that time grows only as the tree does.
func BenchmarkLargeTrees(b *testing.B) {
	for _, shape := range []struct {
		name string
		make func(size int) (states, pillars tree)
	}{
		{"wide", func(size int) (tree, tree) {
			return numbered(size, "include: ['s.*']", "s/%d.sls", "s#: test.nop"), nil
		}},
		{"chain", func(size int) (tree, tree) {
			return numbered(size, "include: [s.0]", "s/%d.sls", "s#: test.nop\ninclude: [s.+]"), nil
		}},
		{"sls-requisites", func(size int) (tree, tree) {
			states := numbered(size, "include: ['s.*', first]\nlast: test.nop", "s/%d.sls", "s#: {test.nop: [{require_in: [last]}]}\nr#: {test.nop: [{require: [{sls: first}]}]}")
			states["first.sls"] = "first: test.nop"
			return states, nil
		}},
		{"recurse", func(size int) (tree, tree) {
			return numbered(size, "/a: {file.recurse: [{source: 'salt://d'}, {template: jinja}]}", "d/%d", "{{ name }}"), nil
		}},
		{"one-file", func(size int) (tree, tree) {
			return numbered(0, fmt.Sprintf(`{%% for i in range(%d) %%}
p{{ i }}: {pkg.installed: [{require_in: [{file: '/f{{ i }}/x'}]}]}
f{{ i }}: {file.managed: [{name: '/f{{ i }}/x'}, {contents: x}, {watch: [{pkg: 'p{{ i }}'}]}]}
{%% endfor %%}`, size*5/2), "", ""), nil
		}},
		{"pillar-includes", func(size int) (tree, tree) {
			return numbered(0, "a: test.nop", "", ""), numbered(size, "include: ['s.*']", "s/%d.sls", "users: {u#: {uid: #}}\nkey#: 1")
		}},
		{"pillar-records", func(size int) (tree, tree) {
			var records strings.Builder
			for i := range 5 * size {
				fmt.Fprintf(&records, "\n  user%d:\n    uid: %[1]d\n    home: /home/user%[1]d\n    groups: [staff, dev]\n    shell: /bin/bash", i)
			}
			return numbered(0, "a: test.nop", "", ""), numbered(0, "users:"+records.String(), "", "")
		}},
	} {
		for _, size := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				states, pillars := shape.make(size)
				options := onDisk(b, states, pillars)
				for b.Loop() {
					runMinion(b, treetest.Renderer(b, options), "web1")
				}
			})
		}
	}
}

// numbered is a tree whose top file gives the SLS t, and count more files. In their text, # is their number and + the next.
func numbered(count int, t, path, text string) tree {
	files := tree{"top.sls": "base: {'*': [t]}", "t.sls": t}
	for i := range count {
		files[fmt.Sprintf(path, i)] = strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint((i+1)%count)).Replace(text)
	}
	return files
}
