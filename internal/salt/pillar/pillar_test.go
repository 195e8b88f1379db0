package pillar_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/python/govalue"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/pillar"

	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

func shown(t *testing.T, s *session.Session) string {
	t.Helper()
	data, err := govalue.To(value.PlainRuntime(), s.Pillar())
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(data)
}

func TestEveryFailureIsPlacedAndTheRestLoads(t *testing.T) {
	tree := treetest.Tree{
		"top.sls":    "base:\n  '*':\n    - jinja\n    - good\n    - yaml\n    - godo",
		"jinja.sls":  "a: 1\nb: {{ absent }}",
		"yaml.sls":   "{% for i in range(9) %}\nk{{ i }}: 1\n{% endfor %}\nb: c: d",
		"good.sls":   "port: 80",
		"unused.sls": "{{ absent }}",
	}
	s := treetest.Session(t, session.Options{PillarRoots: tree.Roots()}, session.Minion{})
	err := s.LoadPillar()
	treetest.WantReport(t, err, "jinja.sls:2:7", "yaml.sls:4:5", "top.sls:6:7", `did you mean "good"`)
	if len(source.Split(err)) != 3 || !pillar.Incomplete(err) || !strings.Contains(shown(t, s), "port:80") {
		t.Errorf("got %v, with the pillar %s", err, shown(t, s))
	}
}

func TestOlderReleasesExplainWhatTheyLack(t *testing.T) {
	tree := treetest.Tree{"top.sls": "base: {'*': ['app.*', app]}", "app/init.sls": "include: [.db]", "app/db.sls": "a: 1"}
	err := treetest.Session(t, session.Options{Dialect: "2017.7", PillarRoots: tree.Roots()}, session.Minion{}).LoadPillar()
	treetest.WantReport(t, err, "does not expand a glob", "no relative includes")
}

func TestExternalPillarNeedsDataOrAWaiver(t *testing.T) {
	tree := treetest.Tree{"top.sls": "base: {'*': [a]}", "a.sls": "from: files\nseen: {{ pillar.get('from', 'nothing') }}"}
	supplied := session.Minion{Pillar: []render.Overlay{{Data: treetest.Map(t, "from: outside")}}}
	options := session.Options{PillarRoots: tree.Roots(), Config: treetest.Map(t, "ext_pillar: [{cmd_yaml: cat /etc/site}]")}

	err := treetest.Session(t, options, session.Minion{}).LoadPillar()
	treetest.WantReport(t, err, "ext_pillar", "--pillar FILE", "--no-ext-pillar")
	if pillar.Incomplete(err) {
		t.Error("a missing external pillar counts as one that Salt would go on without")
	}

	waived, first := options, options
	waived.WaiveExternalPillar = true
	first.Config = treetest.Map(t, "{ext_pillar: [{cmd_yaml: cat /etc/site}], ext_pillar_first: true}")
	for want, s := range map[string]*session.Session{
		"map[from:files seen:nothing]":   treetest.Session(t, waived, session.Minion{}),
		"map[from:outside seen:nothing]": treetest.Session(t, options, supplied),
		"map[from:files seen:outside]":   treetest.Session(t, first, supplied),
	} {
		if err := s.LoadPillar(); err != nil || shown(t, s) != want {
			t.Errorf("got %s, %v; want %s", shown(t, s), err, want)
		}
	}
}

func TestGPGLeavesCiphertextAndSaysSoOnce(t *testing.T) {
	tree := treetest.Tree{
		"top.sls": "base: {'*': [a, b]}",
		"a.sls":   "#!yaml|gpg\na: '-----BEGIN PGP MESSAGE-----'",
		"b.sls":   "#!jinja|yaml|gpg\nb: {{ 1 + 1 }}",
	}
	var warnings []string
	options := session.Options{PillarRoots: tree.Roots(), Warn: func(message string) { warnings = append(warnings, message) }}
	s := treetest.Session(t, options, session.Minion{})
	if err := s.LoadPillar(); err != nil || shown(t, s) != "map[a:-----BEGIN PGP MESSAGE----- b:2]" {
		t.Errorf("got %s, %v", shown(t, s), err)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "ciphertext") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestForeignRendererIsNeverLeftOut(t *testing.T) {
	tree := treetest.Tree{"top.sls": "base: {'*': [a]}", "a.sls": "#!py\ndef run(): return {}"}
	err := treetest.Session(t, session.Options{PillarRoots: tree.Roots()}, session.Minion{}).LoadPillar()
	treetest.WantReport(t, err, "a.sls:1:1", `"py"`, "--python", "stand-ins")
	if pillar.Incomplete(err) {
		t.Error("the file counts as one that Salt would go on without")
	}
}
