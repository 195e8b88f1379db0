package lint_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// tree is a folder with salt/ and pillar/, whose top files give every minion the SLS t and the pillar data.
type tree struct {
	testing.TB
	dir     string
	members []fleet.Member
}

func newTree(t testing.TB, files map[string]string) *tree {
	t.Helper()
	tr := &tree{TB: t, dir: t.TempDir(), members: []fleet.Member{{Name: "minion"}}}
	all := map[string]string{"salt/top.sls": "base: {'*': [t]}", "pillar/top.sls": "base: {'*': [data]}", "pillar/data.sls": ""}
	maps.Copy(all, files)
	for name, text := range all {
		path := filepath.Join(tr.dir, name)
		tr.check(os.MkdirAll(filepath.Dir(path), 0o700))
		tr.check(os.WriteFile(path, []byte(text), 0o600))
	}
	if files["minions.json"] != "" {
		dump, err := fleet.ReadDump(filepath.Join(tr.dir, "minions.json"))
		tr.check(err)
		minions, err := fleet.New(fleet.Roster{Grains: dump})
		tr.check(err)
		tr.members = minions.Members
	}
	return tr
}

func (tr *tree) check(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

func (tr *tree) read(name string) string {
	tr.Helper()
	text, err := os.ReadFile(filepath.Join(tr.dir, name))
	tr.check(err)
	return string(text)
}

func (tr *tree) side(dialect string) fleet.Side {
	tr.Helper()
	r, err := session.NewRenderer(session.Options{
		Dialect:   dialect,
		FileRoots: []fileroots.Root{{Path: filepath.Join(tr.dir, "salt")}}, PillarRoots: []fileroots.Root{{Path: filepath.Join(tr.dir, "pillar")}},
	})
	tr.check(err)
	return fleet.Side{Name: dialect, Renderer: r}
}

func (tr *tree) lint(from, to string, repair bool) *lint.Result {
	tr.Helper()
	result, err := lint.Run(tr.Context(), lint.Options{From: tr.side(from), To: tr.side(to), Members: tr.members, Fleet: tr.members, Repair: repair})
	tr.check(err)
	return result
}

func (tr *tree) fix(from, to string) *lint.Result {
	tr.Helper()
	result := tr.lint(from, to, true)
	tr.check(result.Write())
	return result
}

func rulesOf(findings []lint.Finding) (names []string) {
	for _, f := range findings {
		names = append(names, f.Rule)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestTheWordsOfAMessageDoNotChooseTheRule(t *testing.T) {
	for _, key := range []string{"has_keypair", "iteritems_limit", "dict_keys", "my__class__"} {
		tr := newTree(t, map[string]string{"salt/t.sls": "{{ pillar.ssh." + key + " }}", "pillar/data.sls": "ssh: {port: 22}"})
		if found := rulesOf(tr.lint("2017.7", "3007", false).Findings); !slices.Equal(found, []string{"render-error"}) {
			t.Errorf("%s: %v", key, found)
		}
	}
}

func TestRepairingBesideAFindingWithoutAPlace(t *testing.T) {
	tr := newTree(t, map[string]string{"salt/t.sls": "a: test.nop", "salt/top.sls": "base: {nobody: [t]}", "pillar/data.sls": "_errors: [broken]"})
	if found := tr.fix("3006", "3008").Findings; !slices.ContainsFunc(found, func(f lint.Finding) bool { return f.File == "" }) {
		t.Errorf("no finding lacks a place: %+v", found)
	}
}

func TestPrefixThat2019NoLongerReads(t *testing.T) {
	tr := newTree(t, map[string]string{"salt/t.sls": "{% load_yaml as users %}[ann]{% endload %}\na:\n  test.nop:\n    - users: {{ users }}\n"})
	if result := tr.fix("2018.3", "2019.2"); !slices.Equal(rulesOf(result.Repaired), []string{"unicode-prefix"}) || len(result.Findings) > 0 {
		t.Errorf("%+v", result.Report)
	}
}

// Beyond a few, repairs that fail are found by blame. The same must be written as when each is tried alone.
func TestManyRepairsThatFail(t *testing.T) {
	const lines = "s#: {test.nop: [purge: {{ pillar.flag }}]}\nc#:\n  test.nop:\n    - codes: {{ pillar.codes }}\n"
	repaired := func(count int) string {
		var text strings.Builder
		for n := range count {
			text.WriteString(strings.ReplaceAll(lines, "#", strconv.Itoa(n)))
		}
		tr := newTree(t, map[string]string{"salt/t.sls": text.String(), "pillar/data.sls": "flag: 'no'\ncodes: {404: ann}"})
		tr.fix("2017.7", "2019.2")
		return tr.read("salt/t.sls")
	}
	few, many := repaired(1), repaired(40)
	if !strings.Contains(few, "{{ pillar.flag }}") || !strings.Contains(few, "{{ pillar.codes|yaml }}") {
		t.Fatalf("one of each is repaired to:\n%s", few)
	}
	if strings.Count(many, "{{ pillar.flag }}") != 40 || strings.Count(many, "{{ pillar.codes|yaml }}") != 40 {
		t.Errorf("forty of each are repaired to:\n%s", many)
	}
}
