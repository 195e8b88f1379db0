package session_test

import (
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// The recorded cases compare only that Salt fails too. These are the words, also where Salt goes on.
func TestFailuresNameTheirCause(t *testing.T) {
	const stray = "{% macro m() %}{% include 'lib.jinja' without context %}{% endmacro %}"
	pillar := treetest.Tree{"top.sls": "base: {'*': [data]}", "data.sls": "#!yamlex\nname: web"}
	for template, want := range map[string]string{
		"{{ -cycler(1) }}":                          "'Cycler'",
		"{{ -joiner() }}":                           "'Joiner'",
		"{{ -namespace() }}":                        "'Namespace'",
		"{{ -self }}":                               "'TemplateReference'",
		"{% macro m() %}{% endmacro %}{{ -m }}":     "'Macro'",
		"{% import 'lib.jinja' as lib %}{{ -lib }}": "'TemplateModule'",
		"{{ -salt.test }}":                          "'LoadedMod'",
		"{{ -salt.test.ping }}":                     "'function'",
		"{{ -pillar.name }}":                        "'SLSString'",
		"{% set l = [] %}{% for i in [1] %}{% macro m() %}{{ -i }}{% endmacro %}{% do l.append(m) %}{% endfor %}{{ l[0]() }}": "'MissingType'",
		stray + "{{ -m() }}":                          "'generator'",
		stray + "{% for part in m() %}{% endfor %}":   "remove 'without context'",
		"{{ salt.slsutil.deserialize('plist', '') }}": "plist",
	} {
		states := treetest.Tree{"a.sls": template, "lib.jinja": ""}
		s := treetest.Session(t, session.Options{Dialect: "3007", FileRoots: states.Roots(), PillarRoots: pillar.Roots()}, session.Minion{})
		_, err := s.Compile("a")
		treetest.WantReport(t, err, "a.sls:1:", want)
	}
}

func TestStateFunctionListsEveryFailure(t *testing.T) {
	s := treetest.Session(t, session.Options{FileRoots: treetest.Tree{"a.sls": "{{ one }}", "b.sls": "{{ two }}"}.Roots()}, session.Minion{})
	_, err := s.Minion().Call("state.show_sls", value.ArgsOf(value.Str("a,b")))
	if err == nil || !strings.Contains(err.Error(), "'one'") || !strings.Contains(err.Error(), "'two'") {
		t.Errorf("the error is %v", err)
	}
}

func TestTopFileOfTheWrongShapeFails(t *testing.T) {
	for top, want := range map[string]string{"[web]": "not a map of environments", "include: [1]": "not a list of SLS names"} {
		_, err := treetest.Session(t, session.Options{FileRoots: treetest.Tree{"top.sls": top}.Roots()}, session.Minion{}).Compile()
		treetest.WantReport(t, err, "top.sls:1:", want)
	}
}

func TestWideYamlexMapIsRefusedByPprint(t *testing.T) {
	states := treetest.Tree{"a.sls": "{{ salt.slsutil.merge({'a': range(50) | list}, {}, 'aggregate') | pprint }}"}
	_, err := treetest.Session(t, session.Options{Dialect: "3004", FileRoots: states.Roots()}, session.Minion{}).Compile("a")
	treetest.WantReport(t, err, "a.sls:1:", "does not fit on a line")
}
