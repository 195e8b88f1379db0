package session_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

func accountOf(t *testing.T, dialect string, states treetest.Tree) *account.Account {
	t.Helper()
	pillar := treetest.Tree{"top.sls": "base: {'*': [data]}", "data.sls": "ssh: {port: 22}\nrole: web"}
	s := treetest.Session(t, session.Options{Dialect: dialect, FileRoots: states.Roots(), PillarRoots: pillar.Roots()}, session.Minion{})
	a := s.KeepAccount()
	_, _ = s.Compile() // The account has the failures.
	return a
}

func renderOf(t *testing.T, a *account.Account, sls string) *account.Render {
	t.Helper()
	at := slices.IndexFunc(a.Renders, func(r *account.Render) bool { return r.SLS == sls })
	if at < 0 {
		t.Fatalf("SLS %s has no render", sls)
	}
	return a.Renders[at]
}

func TestAccountNamesTheKeysThatWereRead(t *testing.T) {
	for expression, want := range map[string]string{
		"pillar.ssh['port']":              "[pillar ssh:port]",
		"pillar.get('ssh', {}).get(name)": "[pillar ssh:port]",
		"pillar.ssh[name | lower]":        "[pillar ssh]",
		"'db' in pillar":                  "[pillar db]",
		"pillar | length":                 "[pillar ]",
		"opts.grains.os":                  "[grains os]",
		"opts.id":                         "[]",
		"salt['pillar.get']('ssh/port', delimiter='/')": "[pillar ssh:port]",
		"salt['config.get']('role')":                    "[grains role pillar role]",
		"salt['grains.filter_by']({'default': 1})":      "[grains os_family]",
		"salt['grains.ls']()":                           "[grains ]",
		"salt['match.pillar']('role:web')":              "[pillar role]",
	} {
		a := accountOf(t, "3007", treetest.Tree{"top.sls": "base: {'*': [a]}", "a.sls": "{% set name = 'port' %}\n{% do " + expression + " %}"})
		var read []string
		for _, key := range renderOf(t, a, "a").Keys {
			read = append(read, string(key.Data), key.Path)
			if key.Pos.Line() != 2 {
				t.Errorf("%s is read at %s", expression, key.Pos)
			}
		}
		if got := fmt.Sprint(read); got != want {
			t.Errorf("%s reads %s, want %s", expression, got, want)
		}
	}
}

func TestAccountNamesWhatWasNotReached(t *testing.T) {
	const template = `{% macro idle(a=grains.os) %}one{% endmacro %}{% set yes = grains.id %}
{% if yes %}{% set b = yes or two %}{% elif three %}four{% endif %}
{% set c = five if not yes else 0 %}{% for i in [1] %}{% continue %}six{% endfor %}{% if false %}seven{% endif %}`
	for dialect, want := range map[string]string{
		"3007":   "[grains.os one two {% elif three %} four five six seven]",
		"2017.7": "[one two {% elif three %} four five six seven]",
	} {
		var missed []string
		for parts, reached := range renderOf(t, accountOf(t, dialect, treetest.Tree{"top.sls": "base: {'*': [a]}", "a.sls": template}), "a").Reached {
			for _, stretch := range parts.Stretches {
				if !reached[stretch.Probe] {
					missed = append(missed, template[stretch.Start:stretch.End])
				}
			}
		}
		if got := fmt.Sprint(missed); got != want {
			t.Errorf("%s misses %s, want %s", dialect, got, want)
		}
	}
}

func TestAccountKeepsEachRenderApart(t *testing.T) {
	a := accountOf(t, "3007", treetest.Tree{
		"top.sls":   "base:\n  '*': [a, b]\n  'N@web': [c]",
		"a.sls":     "{% import 'map.jinja' as map %}",
		"map.jinja": "{% do salt['slsutil.renderer']('salt://data.yaml') %}",
		"data.yaml": "{}",
		"b.sls":     "{{ nothing }}",
	})
	good, bad := renderOf(t, a, "a"), renderOf(t, a, "b")
	var files []string
	for _, file := range good.Files {
		files = append(files, file.Name)
	}
	if got := fmt.Sprint(slices.Compact(files), good.Err, good.Calls[0].Name); got != "[a.sls map.jinja data.yaml] <nil>slsutil.renderer" {
		t.Errorf("the render of a is %s", got)
	}
	if bad.Err == nil || bad.InPillar || !renderOf(t, a, "data").InPillar {
		t.Errorf("the render of b is %+v", bad)
	}
	last := a.Targets[len(a.Targets)-1]
	if last.Matched || last.Pos.Line() != 3 || !slices.Equal(a.UndefinedGroups, []account.Name{{Name: "web", Pos: last.Pos}}) {
		t.Errorf("the last target is %v, and the undefined groups are %v", last, a.UndefinedGroups)
	}
}
