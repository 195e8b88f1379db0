package renderer_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/support/treetest"
	"github.com/saltrender/saltrender/pillar"
	"github.com/saltrender/saltrender/renderer"
	"github.com/saltrender/saltrender/renderer/highstate"
)

func roots(files treetest.Tree) []renderer.Root { return []renderer.Root{{FS: files.FS()}} }

func TestNewSessionIsWhole(t *testing.T) {
	options := renderer.Options{
		FileRoots:   roots(treetest.Tree{"top.sls": "base: {'port:80': [match: pillar, web]}", "web.sls": "p{{ pillar.port }}: test.nop"}),
		PillarRoots: roots(treetest.Tree{"top.sls": "base: {'*': [web]}", "web.sls": "port: 80"}),
	}
	top, err := newSession(t, options, renderer.Minion{}).Call("state.show_top", renderer.Args{})
	if shown, _ := renderer.GoValue(top); fmt.Sprint(shown) != "map[base:[web]]" || err != nil {
		t.Errorf("the top is %v, %v", shown, err)
	}
	session := newSession(t, options, renderer.Minion{})
	highstate.Define(session) //nolint:staticcheck // earlier programs call it
	if result, err := highstate.Compile(session); err != nil || result.High().Get("p80") == nil {
		t.Errorf("the states are %v, %v", result.High().Keys(), err)
	}
	if pos := session.Pillar().PosOf(renderer.Str("port")); pos.String() != "web.sls:1:1" || !pos.Known() || pos.Column() != 1 {
		t.Errorf("port was set at %v", pos)
	}
}

func TestValuesCrossBothWays(t *testing.T) {
	describe := func(_ context.Context, args renderer.Args) (renderer.Value, error) {
		made, types := &renderer.Dict{}, &renderer.List{}
		for _, v := range args.At(0).(*renderer.List).Items {
			types.Append(renderer.Str(v.Type()))
		}
		made.Set(renderer.Str("types"), types)
		made.Set(renderer.Str("same"), args.At(0))
		for key, v := range args.Keyword("shared").(*renderer.Dict).All() {
			made.Set(v, key)
		}
		shared := args.Keyword("shared").(*renderer.Dict)
		shared.Set(renderer.Str(fmt.Sprint(shared.Delete(renderer.Int(1)))), renderer.Int(shared.Len()))
		return made, nil
	}
	session := newSession(t, renderer.Options{Dialect: "3007", Functions: map[string]renderer.Func{"my.describe": describe}}, renderer.Minion{})
	wantText(t, session, "{% set d = {1: none} %}{{ salt['my.describe'](['a', 1, 1.5, true, (1,), [], {}], shared=d) }} {{ d }}",
		"{'types': ['str', 'int', 'float', 'bool', 'tuple', 'list', 'dict'], 'same': ['a', 1, 1.5, True, (1,), [], {}], None: 1} {'None': 0}")
	args := renderer.Args{Positional: []renderer.Value{renderer.Str("absent")}, Keywords: []renderer.Keyword{{Name: "default", Value: renderer.None}}}
	if got, err := session.Call("grains.get", args); got != renderer.None || session.Grains().Find(renderer.Str("absent")) != nil {
		t.Errorf("got %v, %v; want None", got, err)
	}
}

func TestFailuresHaveTheDocumentedTypes(t *testing.T) {
	dir := treetest.Tree{
		"salt/lost.sls":  "a: {file.managed: [source: 'salt://gone', name: /a, require: [nothing]]}\n/b: {file.managed: [contents: x]}",
		"salt/ring.sls":  "a: {test.nop: [require: [b]]}\nb: {test.nop: [require: [a]]}",
		"salt/host.sls":  "{{ salt['cmd.run']('id') }}",
		"salt/out.sls":   "-> ../outside.sls",
		"outside.sls":    "",
		"pillar/top.sls": "base: {'*': [absent]}",
	}.Write(t)
	options := renderer.Options{FileRoots: []renderer.Root{{Path: filepath.Join(dir, "salt")}}}
	compile := func(sls string) (*highstate.Result, error) {
		return highstate.Compile(newSession(t, options, renderer.Minion{}), sls)
	}
	failure := func(sls string) error {
		result, err := compile(sls)
		_, chunkErr := result.Chunks()
		_, orderErr := result.RunOrder()
		files, _ := result.Files()
		for _, file := range files {
			err = errors.Join(err, file.Err)
		}
		return errors.Join(err, chunkErr, orderErr)
	}
	for _, test := range []struct {
		sls     string
		target  any
		message string
	}{
		{"nosuch", new(*highstate.MissingSLSError), "no SLS matches"},
		{"lost", new(*highstate.MissingSourceError), "salt://gone"},
		{"lost", new(*highstate.MissingRequisiteError), "'nothing'"},
		{"ring", new(*highstate.RequisiteCycleError), "a -> b"},
		{"host", new(*renderer.UnansweredError), "cmd.run"},
		{"out", new(*renderer.EscapeError), "outside the roots"},
	} {
		if err := failure(test.sls); !errors.As(err, test.target) {
			t.Errorf("%s: %v is no %T", test.sls, err, test.target)
		} else if cause := reflect.ValueOf(test.target).Elem().Interface().(error); !strings.Contains(cause.Error(), test.message) {
			t.Errorf("%s: no %q in %v", test.sls, test.message, cause)
		}
	}
	if !errors.Is(failure("lost"), fs.ErrNotExist) {
		t.Error("a missing source is no fs.ErrNotExist")
	}

	result, _ := compile("lost")
	files, _ := result.Files()
	chunk, rendered := files[1].Chunk, result.Rendered()[0]
	if chunk.PosOf("contents").Line() != 2 || chunk.Declaration("contents").Len() != 1 || rendered.Text.PosAt(len(rendered.Text.String)-1).Line() != 2 {
		t.Errorf("the contents of %s are at %v", rendered.File.Path, chunk.PosOf("contents"))
	}

	options.PillarRoots = []renderer.Root{{Path: filepath.Join(dir, "pillar")}}
	if err := pillar.Load(newSession(t, options, renderer.Minion{})); !pillar.Incomplete(err) || renderer.Errors(err)[0].Pos.Line() != 1 {
		t.Errorf("got %v; want an incomplete pillar", err)
	}
}

func TestFleetAnswersTheMine(t *testing.T) {
	web, db := renderer.Minion{ID: "web"}, renderer.Minion{ID: "db", Grains: parseMap(t, "ipv4: [192.0.2.5]")}
	options := renderer.Options{Fleet: []renderer.Minion{web, db}, Config: parseMap(t, "mine_functions: {network.ip_addrs: []}")}
	wantText(t, newSession(t, options, web), "{{ salt['mine.get']('db', 'network.ip_addrs').db[0] }} {{ opts.file_client }}", "192.0.2.5 remote")
	if _, err := renderer.New(renderer.Options{Fleet: []renderer.Minion{web, web}}); err == nil {
		t.Error("two minions may share an ID")
	}
}

func TestOwnPythonRunsOnlyWhenAsked(t *testing.T) {
	options := renderer.Options{FileRoots: roots(treetest.Tree{"_modules/site.py": "def name(): return __grains__['id'].upper()"})}
	if _, err := newSession(t, options, renderer.Minion{}).Call("site.name", renderer.Args{}); err == nil {
		t.Error("the module ran unasked")
	}
	options.Python = "python3"
	r, err := renderer.New(options)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	for id, want := range map[string]string{"web": "WEB", "db": "DB"} {
		session, err := r.NewSession(t.Context(), renderer.Minion{ID: id})
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, session, "{{ salt['site.name']() }}", want)
		session.Close()
	}
}

func TestKeysAreInTheOrderWritten(t *testing.T) {
	options := renderer.Options{PillarRoots: roots(treetest.Tree{"top.sls": "base: {'*': [web]}", "web.sls": "{port: 80, 443: tls}"})}
	keys := newSession(t, options, renderer.Minion{}).Pillar().Keys()
	if want := []renderer.Value{renderer.Str("port"), renderer.Int(443)}; !reflect.DeepEqual(keys, want) {
		t.Errorf("the keys are %v", keys)
	}
}

func TestErrorsNameWhatIsAbsent(t *testing.T) {
	session := newSession(t, renderer.Options{FileRoots: roots(treetest.Tree{"web.sls": ""})}, renderer.Minion{})
	_, renderErr := session.Render("salt://absent.conf")
	_, callErr := session.Call("state.show_sls", renderer.Args{Positional: []renderer.Value{renderer.Str("absent")}})
	for _, err := range []error{renderErr, callErr} {
		if err == nil || !strings.Contains(err.Error(), "absent") {
			t.Errorf("the error is %v", err)
		}
	}
}
