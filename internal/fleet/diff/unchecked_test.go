package diff_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

// author writes templates in which each constant that can be edited is unique, as 'v7' is.
type author struct {
	*rand.Rand
	count int
}

var editable = regexp.MustCompile(`'v\d+'`)

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) constant() string {
	a.count++
	return fmt.Sprintf("'v%d'", a.count)
}

func (a *author) test() string {
	return a.pick("grains.os_family == 'Debian'", "grains.os_family == 'Suse'", "grains.os_family != 'Suse'", "grains.os == "+a.constant())
}

func (a *author) expression() string {
	return a.pick(a.constant(), a.constant(), a.constant()+" if "+a.test()+" else "+a.constant(), "grains.os or "+a.constant())
}

// body writes its output with a format, which takes a number and an expression.
func (a *author) body(format string, depth int) (text string) {
	for range 1 + a.IntN(2) {
		inner := func() string { return a.body(format, depth+1) }
		switch kind := a.IntN(8 - 3*depth); kind {
		case 0:
			expression := a.expression()
			text += fmt.Sprintf(format, a.count, expression)
		case 1:
			text += "{% set idle = " + a.expression() + " %}\n"
		case 2, 3:
			text += "{% if " + a.test() + " %}\n" + inner() + "{% elif " + a.test() + " %}\n" + inner() + a.pick("", "{% else %}\n"+inner()) + "{% endif %}\n"
		case 4:
			text += "{% for i in " + a.pick("[]", "[1]") + " %}\n" + a.pick("", "{% if "+a.test()+" %}{% continue %}{% endif %}\n") + inner() + "{% endfor %}\n"
		case 5:
			name := fmt.Sprint("macro", a.count)
			text += "{% macro " + name + "() %}\n" + inner() + "{% endmacro %}\n" + a.pick("", "{{ "+name+"() }}\n")
		default:
			text += "{# " + a.pick("a comment", "another") + " #}\n"
		}
	}
	return text
}

func (a *author) tree() treetest.Tree {
	const state, key, line = "state%d: {test.nop: [name: {{ %s }}]}\n", "key%d: {{ %s }}\n", "line%d = {{ %s }}\n"
	tree := treetest.Tree{
		"salt/top.sls":     "base:\n  '*': [all]\n  'G@os_family:RedHat': [some]\n  'G@os_family:Suse': [none]\n",
		"pillar/top.sls":   "base:\n  '*': [all]\n  'G@os_family:Suse': [none]\n",
		"pillar/all.sls":   a.body(key, 0),
		"pillar/none.sls":  a.body(key, 0),
		"salt/macro.jinja": a.body(line, 0),
	}
	for _, name := range []string{"all", "some", "none"} {
		user := a.pick("/%[1]s: {file.managed: [source: 'salt://%[1]s.conf', template: jinja]}\n", "%[1]s: {cmd.script: [source: 'salt://%[1]s.conf', template: jinja]}\n")
		tree["salt/"+name+".sls"] = fmt.Sprintf(user, name) + a.body(state, 0)
		tree["salt/"+name+".conf"] = a.pick("", "{% include 'macro.jinja' %}\n") + a.body(line, 0)
	}
	return tree
}

func sideOf(t *testing.T, name string, tree treetest.Tree) fleet.Side {
	t.Helper()
	roots := func(folder string) []fileroots.Root {
		below, _ := tree.FS().Sub(folder)
		return []fileroots.Root{{FS: below, Path: folder}}
	}
	return fleet.Side{Name: name, Renderer: treetest.Renderer(t, session.Options{Dialect: "3007", FileRoots: roots("salt"), PillarRoots: roots("pillar")})}
}

func compareTrees(t *testing.T, before, after treetest.Tree, shard fleet.Shard) *diff.Report {
	t.Helper()
	minions, err := fleet.New(fleet.Roster{Systems: []string{"debian-12", "rocky-9"}})
	if err != nil {
		t.Fatal(err)
	}
	report, err := diff.Sides(t.Context(), sideOf(t, "before", before), sideOf(t, "after", after), minions.Part(shard), diff.Options{Shard: shard})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func hasKind(report *diff.Report, kind diff.Kind) bool {
	return slices.ContainsFunc(report.Findings, func(f diff.Finding) bool { return f.Kind == kind })
}

func replaced(tree treetest.Tree, name, old, now string) treetest.Tree {
	tree = maps.Clone(tree)
	tree[name] = strings.Replace(tree[name], old, now, 1)
	return tree
}

// A constant was rendered if something that fails, put in its place, breaks a minion. That needs no account.
func TestEveryEditIsAccountedFor(t *testing.T) {
	verdicts := map[string]int{}
	for seed := range uint64(100) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
		tree := a.tree()
		name := a.pick(slices.Sorted(maps.Keys(tree))...)
		constants := editable.FindAllString(tree[name], -1)
		if len(constants) == 0 {
			continue
		}
		constant := a.pick(constants...)
		rendered := hasKind(compareTrees(t, tree, replaced(tree, name, constant, "nothing.here"), fleet.Shard{}), diff.Breaks)
		edited := replaced(tree, name, constant, "'edited'")
		report := compareTrees(t, tree, edited, fleet.Shard{})
		if hasKind(report, diff.Unchecked) == rendered {
			t.Errorf("seed %d: %s is rendered: %v, but the findings are %+v\n%s", seed, constant, rendered, report.Findings, tree[name])
		}
		verdicts[fmt.Sprint(rendered, len(report.Findings) > 0)]++

		line := regexp.MustCompile(`.*` + constant + `.*\n`).FindString(tree[name])
		if len(compareTrees(t, tree, replaced(tree, name, line, ""), fleet.Shard{}).Findings) == 0 && !rendered {
			t.Errorf("seed %d: the line of %s is not rendered, and can be removed unnoticed\n%s", seed, constant, tree[name])
		}
		if comment := compareTrees(t, tree, replaced(tree, name, line, "{# new #}"+line), fleet.Shard{}); len(comment.Findings) > 0 {
			t.Errorf("seed %d: a comment before %s makes findings: %+v", seed, constant, comment.Findings)
		}
		merged, err := diff.Merge(compareTrees(t, tree, edited, fleet.Shard{Index: 1, Count: 2}), compareTrees(t, tree, edited, fleet.Shard{Index: 2, Count: 2}))
		got, _ := json.Marshal(merged)
		if want, _ := json.Marshal(report); err != nil || string(got) != string(want) {
			t.Errorf("seed %d: the shards give %s (%v), want %s", seed, got, err, want)
		}
	}
	if len(verdicts) != 3 {
		t.Errorf("the edits were not of all three sorts: %v", verdicts)
	}
}

func TestOnlyABlankBetweenWordsCountsInATag(t *testing.T) {
	tree := treetest.Tree{"salt/top.sls": "base: {'*': [a]}", "salt/a.sls": "a: test.nop\n{% if false %}{% set x = not y %}{% endif %}"}
	for edit, counts := range map[string]bool{"x=not  y": false, "x = noty": true} {
		if report := compareTrees(t, tree, replaced(tree, "salt/a.sls", "x = not y", edit), fleet.Shard{}); hasKind(report, diff.Unchecked) != counts {
			t.Errorf("%s gives %+v", edit, report.Findings)
		}
	}
}
