package highstate_test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/treetest"
)

type tree = treetest.Tree

func newSession(t testing.TB, dialect string, fsys fs.FS) *session.Session {
	t.Helper()
	session := treetest.Session(t, session.Options{Dialect: dialect, FileRoots: []fileroots.Root{{FS: fsys}}}, session.Minion{})
	return session
}

func compile(t testing.TB, dialect string, files tree) *highstate.Result {
	t.Helper()
	result, err := newSession(t, dialect, files.FS()).Compile("t")
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// failures is everything that stops the SLS t, or else the highstate, from running.
func failures(t *testing.T, files tree) error {
	var names []string
	if files["top.sls"] == "" {
		names = []string{"t"}
	}
	result, err := newSession(t, "", files.FS()).Compile(names...)
	if err != nil {
		return err
	}
	if _, err = result.RunOrder(); err != nil {
		return err
	}
	managed, err := result.Files()
	for _, file := range managed {
		err = errors.Join(err, file.Err)
	}
	return err
}

func TestErrorsNameTheLineToEdit(t *testing.T) {
	const loop = "{% for i in range(9) %}\nfiller{{ i }}: test.nop\n{% endfor %}\n"
	for name, test := range map[string]struct {
		files tree
		want  []string
	}{
		"conflicting ID": {
			tree{"t.sls": loop + "include: [u]\na: test.nop", "u.sls": "\na: test.nop"},
			[]string{"u.sls:2:1: conflicting ID 'a'", "first declared at t.sls:5:1"},
		},
		"every SLS that fails": {
			tree{"t.sls": "include:\n  - u\n  - ngnix\n  - v", "u.sls": "{{ a }}", "v.sls": "[x]", "nginx.sls": ""},
			[]string{"u.sls:1:", "t.sls:3:5: no SLS matches 'ngnix'", `did you mean "nginx"?`, "v.sls:1:1: the SLS 'v' renders to a list"},
		},
		"top entry": {
			tree{"top.sls": "base:\n  '*':\n    - webs.a\n    - web", "webs/a.sls": ""},
			[]string{"top.sls:4:7: no SLS matches 'web'"},
		},
		"top that fails to render": {tree{"top.sls": "\n{{ absent }}"}, []string{"top.sls:2:"}},
		"argument without a space": {
			tree{"t.sls": loop + "a:\n  pkg.installed:\n    - name:vim"},
			[]string{"t.sls:6:7: too many functions"},
		},
		"extension of nothing": {
			tree{"t.sls": "nginx: test.nop\nextend:\n  ngnix: {test: []}"},
			[]string{"t.sls:3:3: cannot extend 'ngnix'", `did you mean "nginx"?`},
		},
		"requisites that match nothing": {
			tree{"t.sls": "a:\n  test.nop:\n    - require:\n      - pkg: b\n      - c\n    - watch_in:\n      - test: d\nb: test.nop"},
			[]string{"t.sls:4:9: the require of 'a' names 'pkg: b'", `did you mean "test: b"?`, "t.sls:5:9:", "t.sls:7:9: the watch_in of 'a'"},
		},
		"cycle": {
			tree{"t.sls": "a: {test.nop: [{require: [b]}]}\nb: {test.nop: [{require: [c]}]}\nc: {test.nop: [{require: [a]}]}"},
			[]string{"t.sls:3:27: recursive requisite: a -> b -> c -> a", "'b' waits for 'c' at t.sls:2:27"},
		},
		"source": {
			tree{"t.sls": "/a:\n  file.managed:\n    - source: salt://d/app.cnof", "d/app.conf": ""},
			[]string{"t.sls:3:7: the source salt://d/app.cnof was not found", `did you mean "d/app.conf"?`},
		},
		"contents as a template": {
			tree{"t.sls": "/a:\n  file.managed:\n    - template: jinja\n    - contents: '{% raw %}{{ absent }}{% endraw %}'"},
			[]string{"t.sls:4:7:", "'absent' is undefined"},
		},
		"template in Latin-1": {
			tree{"t.sls": "/a: {file.managed: [{source: 'salt://a'}, {template: jinja}]}", "a": "{{ 1 }}\nZ\xfcrich"},
			[]string{"a:2:2:", "save it as UTF-8"},
		},
		"endless include": {
			tree{"t.sls": "include: [d.u]", "d/u.sls": "include: ['{{ sls.replace('.', '/.') }}']"},
			[]string{"d/u.sls:1:", "more than 1000 names"},
		},
		"SLS that shows itself": {tree{"t.sls": "{{ salt['state.show_sls']('t') }}"}, []string{"t.sls:1:", "levels deep"}},
	} {
		t.Run(name, func(t *testing.T) {
			report := source.Report(failures(t, test.files), func(text string) string { return text })
			for _, want := range test.want {
				if !strings.Contains(report, want) {
					t.Errorf("the report lacks %q:\n%s", want, report)
				}
			}
		})
	}
}

func TestBrokenSLSLeavesTheOthers(t *testing.T) {
	files := tree{"t.sls": "include: [absent, bad]\n/a: {file.managed: [{contents: a}]}", "bad.sls": "{{ x }}"}
	result, err := newSession(t, "", files.FS()).Compile("t")
	if missing := (*highstate.MissingSLSError)(nil); !errors.As(err, &missing) || missing.Name != "absent" {
		t.Errorf("got %v, want a MissingSLSError", err)
	}
	var failed []string
	for _, sls := range result.Rendered() {
		if sls.Err != nil {
			failed = append(failed, sls.Name)
		}
	}
	if !slices.Equal(failed, []string{"absent", "bad"}) {
		t.Errorf("failed: %v", failed)
	}
	if managed, err := result.Files(); err != nil || len(managed) != 1 || managed[0].Contents != "a\n" {
		t.Errorf("files: %v, %v", managed, err)
	}
}

func TestEachFormLeavesTheOthersAlone(t *testing.T) {
	result := compile(t, "", tree{
		"t.sls": "/a: {file.managed: [{source: 'salt://a'}, {template: jinja}, {context: {l: []}}]}\nextend: {/a: {file: [{user: x}]}}",
		"a":     "{% do l.append(1) %}{{ l | length }}",
	})
	for range 2 {
		if files, err := result.Files(); err != nil || files[0].Contents != "1" || files[0].Chunk.PosOf("user").Line() != 2 {
			t.Fatalf("files: %+v, %v", files, err)
		}
	}
	if arguments := result.High().Get("/a").(*value.Dict).Get("file").(*value.List); arguments.Len() != 5 {
		t.Errorf("the extension reached the high data: %d arguments", arguments.Len())
	}
}

func TestRecurseKeepsSymlinks(t *testing.T) {
	fsys := tree{"t.sls": "/a: {file.recurse: [{source: 'salt://d'}, {keep_symlinks: true}]}", "d/real/f": "f", "d/link2": "g"}.FS()
	fsys["d/link"] = &fstest.MapFile{Data: []byte("real"), Mode: fs.ModeSymlink}
	for dialect, want := range map[string][]string{
		"2018.3": {"/a/link it is a symbolic link", "/a/real/f f"},
		"3007":   {"/a/link it is a symbolic link", "/a/link2 g", "/a/real/f f"},
	} {
		result, err := newSession(t, dialect, fsys).Compile("t")
		files, filesErr := result.Files()
		var got []string
		for _, file := range files {
			got = append(got, file.Path+" "+cmp.Or(file.Skipped, file.Contents))
		}
		if err := errors.Join(err, filesErr); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", dialect, got, err)
		}
	}
}

// The recorder captures contents before Salt encodes them, so these results come from real runs of state.apply.
func TestContentsAreEncodedAsInARealRun(t *testing.T) {
	for _, test := range []struct{ dialect, arguments, want string }{
		{"2017.7", "{contents: Zürich}", "fails"},
		{"2018.3", "{contents: Zürich}", "Zürich\n"},
		{"2017.7", "{contents: a}, {encoding: utf-16}", "\xff\xfea\x00\n\x00"},
		{"2018.3", "{contents: Zürich}, {encoding: latin-1}, {template: jinja}", "fails"},
		{"2018.3", "{contents: Zürich}, {encoding: ascii}, {encoding_errors: replace}", "Z?rich\n"},
	} {
		files, err := compile(t, test.dialect, tree{"t.sls": "/a: {file.managed: [" + test.arguments + "]}"}).Files()
		if err != nil {
			t.Fatal(err)
		}
		got := files[0].Contents
		if files[0].Err != nil {
			got = "fails"
		}
		if got != test.want {
			t.Errorf("%s %s: got %q, want %q", test.dialect, test.arguments, got, test.want)
		}
	}
}

func TestApplyNeedsMock(t *testing.T) {
	_, err := newSession(t, "", tree{"t.sls": "a: test.nop"}.FS()).Call("state.apply", value.ArgsOf(value.Str("t")))
	if err == nil || !strings.Contains(source.Split(err)[0].Hint, "saltrender files") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestForeignRenderersSayHowToStandIn(t *testing.T) {
	for _, pipe := range []string{"py", "pyobjects", "stateconf", "stateconf -o yaml . jinja", "mako|yaml", "yaml_mako", "own"} {
		foreign := tree{"t.sls": "#!" + pipe + "\nanything", "_renderers/own.py": ""}
		_, err := newSession(t, "", foreign.FS()).Compile("t")
		treetest.WantReport(t, err, "t.sls:1:1", "renderer, which", "stand-ins:")

		roots := append(tree{"t.sls": "a: test.nop"}.Roots(), foreign.Roots()...)
		if result, err := treetest.Session(t, session.Options{FileRoots: roots}, session.Minion{}).Compile("t"); err != nil || result.High().Len() != 1 {
			t.Errorf("%s: the stand-in gave %v", pipe, err)
		}
	}
	err := failures(t, tree{"t.sls": "/f: {file.managed: [{source: 'salt://f'}, {template: mako}]}", "f": "${x}"})
	treetest.WantReport(t, err, "f:1:1", `"mako"`)
}

// Run with the race detector, this also shows that minions share nothing that they change.
func TestMinionsOfOneRendererDoNotAffectEachOther(t *testing.T) {
	states, pillars := services(3)
	for _, dialect := range []string{"2017.7", "2018.3", "safe"} {
		options := session.Options{Dialect: dialect, FileRoots: states.Roots(), PillarRoots: pillars.Roots()}
		shared := treetest.Renderer(t, options)
		for i := range 8 {
			id := strings.Repeat("w", i+1)
			t.Run(dialect+"/"+id, func(t *testing.T) {
				t.Parallel()
				got, want := runMinion(t, shared, id), runMinion(t, treetest.Renderer(t, options), id)
				if len(got) != 3 || !slices.EqualFunc(got, want, func(a, b highstate.File) bool { return a.Err == nil && a.Contents == b.Contents }) {
					t.Errorf("got %v, want %v", got, want)
				}
			})
		}
	}
}

func TestPathsThatDependOnTheMinionAreSkipped(t *testing.T) {
	files := tree{"t.sls": "'app.ini': {file.managed: [{contents: a}]}\n~ann/.vimrc: {file.managed: [{contents: a}]}"}
	minion := session.Minion{Grains: treetest.Map(t, "{os: Windows, os_family: Windows}")}
	result, err := treetest.Session(t, session.Options{FileRoots: files.Roots()}, minion).Compile("t")
	managed, _ := result.Files()
	if err != nil || len(managed) != 2 || !strings.Contains(managed[0].Skipped, "drive") || !strings.Contains(managed[1].Skipped, "home") {
		t.Errorf("got %v, %v", managed, err)
	}
}

func TestOneMistakeRepeatedIsListedOnlySoOften(t *testing.T) {
	err := failures(t, tree{"t.sls": "{% for i in range(5000) %}\ns{{ i }}: {pkg.installed: }\n{% endfor %}"})
	if listed := source.Split(err); len(listed) != 1001 || !strings.Contains(listed[1000].Error(), "more failures") {
		t.Errorf("%d failures are listed", len(listed))
	}
}

// Whatever the requisites, every state gets one place in the order, and the walk ends.
func TestRunOrderEndsOnRandomRequisites(t *testing.T) {
	kinds := []string{"require", "require_in", "watch", "prereq", "prereq_in", "onfail", "onfail_all", "onchanges", "require_any"}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		const states = 5
		var sls strings.Builder
		for id := range states {
			fmt.Fprintf(&sls, "s%d:\n  test.nop:\n    - name: n%[1]d\n", id)
			for _, kind := range random.Perm(len(kinds))[:random.IntN(3)] {
				fmt.Fprintf(&sls, "    - %s: [{test: s%d}]\n", kinds[kind], random.IntN(states))
			}
		}
		result, _ := newSession(t, []string{"2018.3", "3007"}[round%2], tree{"t.sls": sls.String()}.FS()).Compile("t")
		if ordered, err := result.RunOrder(); len(ordered) != states {
			t.Errorf("%d states are listed, with %v, for:\n%s", len(ordered), err, &sls)
		}
	}
}
