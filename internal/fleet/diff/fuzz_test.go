package diff

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// FuzzTree sends any top file, pillar and SLS through the whole pipeline. Nothing may panic,
// every report must be JSON, and a dialect must agree with itself.
func FuzzTree(f *testing.F) {
	const top = "base:\n  '*': [t]\n  'G@os:Ubuntu and not L@a,b':\n    - match: compound\n    - order: 1\n    - other\n"
	for i, sls := range []string{
		"include: [other]\nextend: {o: {test: [{x: 1}]}}\nexclude: [{id: z}]\na:\n  test.nop:\n    - names: [p, {q: [{y: 2}]}]\n    - require_in: [o, {sls: other}]\n    - order: last\n",
		"/f:\n  file.managed:\n    - source: [salt://no, salt://f]\n    - template: jinja\n    - context: {c: {{ pillar.db }} }\n    - use: [{test: o}]\n",
		"/f:\n  file.managed:\n    - contents: {{ pillar.db | json }}\n    - show_changes: false\n    - prereq: [{file: /g}]\n/g:\n  file.serialize:\n    - dataset: {{ pillar | yaml }}\n    - formatter: json\n",
		"/d:\n  file.recurse:\n    - source: salt://\n    - include_pat: E@f\n{% for k, v in {'a': 1, 'cc': 2.5, 'b': none}.items() %}\n{{ k }}: {cmd.run: [{name: {{ v }} }, {watch: [{file: /d}]}]}\n{% endfor %}",
		"#!jinja|yamlex\na: !aggregate {test.nop: [&x {k: {{ salt['pillar.get']('db', {}, merge=True) }} }, *x]}",
	} {
		f.Add(top, "include: [{other: {key: 'a:b', defaults: {x: 1}}}]\ndb: {password: hunter2, hosts: [a, 'b: c']}\n", sls, uint8(i*5+1))
	}
	f.Fuzz(func(t *testing.T, top, pillar, sls string, dialects uint8) {
		run := func(index uint8) *fleet.Outcome {
			side := fleet.Side{Renderer: treetest.Renderer(t, session.Options{
				Dialect:     dialect.All[int(index)%len(dialect.All)].Name,
				FileRoots:   treetest.Tree{"top.sls": top, "t.sls": sls, "other.sls": "o: test.nop", "f": "{{ c }}\n"}.Roots(),
				PillarRoots: treetest.Tree{"top.sls": top, "t.sls": pillar, "other.sls": "o: 1"}.Roots(),
				Limits:      value.Limits{Steps: 20_000, Items: 2000, Bytes: 1 << 16},
			})}
			outcome, err := side.Run(t.Context(), session.Minion{})
			if err != nil {
				t.Fatal(err)
			}
			for _, failure := range outcome.Failures {
				if strings.HasPrefix(failure.Err.Error(), "internal error") {
					t.Fatal(failure.Err)
				}
			}
			return outcome
		}
		before, after := run(dialects), run(dialects>>2)
		report, err := Run(t.Context(), fleet.Fleet{Members: make([]fleet.Member, 1)}, Options{},
			func(fleet.Member) (_, _ *fleet.Outcome, _ error) { return before, after, nil })
		if err == nil {
			_, err = json.Marshal(report)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range report.Findings {
			if before.Dialect == after.Dialect && finding.Kind != FailsOnBoth {
				t.Errorf("a dialect differs from itself: %s", finding.Summary)
			}
		}
	})
}
