package renderer_test

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/support/treetest"
	"github.com/saltrender/saltrender/renderer"
)

func wantText(t *testing.T, session *renderer.Session, template, want string) {
	t.Helper()
	if got, err := session.RenderFile(&renderer.File{Text: template}); got != want || err != nil {
		t.Errorf("%s gave %q, %v; want %q", template, got, err, want)
	}
}

func TestConfigurationFolder(t *testing.T) {
	dir := treetest.Tree{
		"minion":               "\ufeff# saved on Windows\r\n---\r\nid: 7\r\nzone: main\r\nhosts: [main]\r\ninclude: [extra/*]\r\n",
		"minion.d/a.conf":      "zone: a\nhosts: [a]\nlast: a\ngrains: {role: web}",
		"minion.d/b.conf":      "hosts: [b]\ninclude: ../nested",
		"minion.d/._a.conf":    "\x00\x05\x16\x07",
		"minion.d/c.conf.orig": "zone: backup",
		"nested":               "depth: 2",
		"extra/z":              "last: z",
		"grains":               "{role: db, rack: 4}",
	}.Write(t)
	const template = "{{ [grains.id, opts.zone, opts.hosts | join, opts.last, opts.depth, grains.role, grains.rack] | join(' ') }}"
	for _, dialect := range []string{"2017.7", "2018.3", "3007"} {
		wantText(t, newSession(t, renderer.Options{Dialect: dialect, ConfigDir: dir}, renderer.Minion{}), template, "7 a ab z 2 web 4")
	}
	options := renderer.Options{ConfigDir: dir, Config: parseMap(t, "{zone: given, grains: {role: cache}}")}
	minion := renderer.Minion{ID: "web1", Grains: parseMap(t, "rack: 9")}
	wantText(t, newSession(t, options, minion), template, "web1 given ab z 2 cache 9")
}

func TestSessionOwnsItsGrains(t *testing.T) {
	given := parseMap(t, "roles: [web]")
	session := newSession(t, renderer.Options{}, renderer.Minion{Grains: given})
	wantText(t, session, "{% do grains.roles.append('db') %}", "")
	roles := func(grains *renderer.Dict) int { return grains.Get("roles").(*renderer.List).Len() }
	if own, callers := roles(session.Grains()), roles(given); own != 2 || callers != 1 {
		t.Errorf("the session has %d roles and its caller %d; want 2 and 1", own, callers)
	}
}

func TestBadConfigurationIsAnError(t *testing.T) {
	for want, files := range map[string]treetest.Tree{
		"a.conf:2:":                 {"minion.d/a.conf": "a: 1\nb: c: d"},
		"must hold a map":           {"grains": "- web"},
		"minion:2:3: the file_root": {"minion": "file_roots:\n  base: /srv/salt"},
		"the includes in":           {"minion": "include: minion"},
	} {
		_, err := renderer.New(renderer.Options{ConfigDir: files.Write(t)})
		wantReport(t, err, want)
	}
}

func TestRootForAnyEnvironment(t *testing.T) {
	dir := treetest.Tree{"envs/dev/salt/f": "dev", "envs/team/x/salt/f": "x", "salt/f": "outside"}.Write(t)
	roots := []renderer.Root{{Env: "__env__", Path: filepath.Join(dir, "envs/__env__/salt")}}
	session := newSession(t, renderer.Options{FileRoots: roots}, renderer.Minion{})
	for env, want := range map[string]string{"dev": "dev", "team/x": "x"} {
		if got, err := session.Render("salt://f?saltenv=" + env); got != want {
			t.Errorf("%s: got %q, %v", env, got, err)
		}
	}
	if got, err := session.Render("salt://f?saltenv=.."); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %q, %v from outside the root", got, err)
	}
}

func TestTemplatesThatAreNotUTF8(t *testing.T) {
	const latin1, utf16, image = "a\ncaf\xe9 {{ 1 }}", "\xff\xfe{\x00{\x001\x00}\x00}\x00", "\x89PNG\r\n\x1a\n\x00{{ 1 }}"
	safe := newSession(t, renderer.Options{}, renderer.Minion{})
	exact := newSession(t, renderer.Options{Dialect: "3007"}, renderer.Minion{})
	for text, place := range map[string]string{latin1: "f:2:4", utf16: "f:1:1"} {
		_, err := safe.RenderFile(&renderer.File{Path: "f", Text: text})
		wantReport(t, err, place, "save it as UTF-8")
		wantText(t, exact, text, text)
	}
	wantText(t, safe, image, image)
}

func TestLimitsAndCancelling(t *testing.T) {
	endless := &renderer.File{Text: "{% for a in range(99999) %}{% for b in range(99999) %}{% do salt['test.stop']() %}{% endfor %}{% endfor %}"}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stop := func(context.Context, renderer.Args) (renderer.Value, error) {
		cancel()
		return nil, nil
	}
	options := renderer.Options{Functions: map[string]renderer.Func{"test.stop": stop}}
	session, err := newRenderer(t, options).NewSession(ctx, renderer.Minion{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := session.RenderFile(endless); !errors.Is(err, context.Canceled) || renderer.IsLimit(err) {
		t.Errorf("got %v, want it cancelled", err)
	}

	options.Limits.Steps = 1000
	if _, err := newSession(t, options, renderer.Minion{}).RenderFile(endless); !renderer.IsLimit(err) {
		t.Errorf("got %v, want a limit", err)
	}
}

func TestAddedFiltersBelongToOneRenderer(t *testing.T) {
	refusal := errors.New("refused")
	refuse := func(context.Context, renderer.Args) (renderer.Value, error) { return nil, refusal }
	own := newSession(t, renderer.Options{Filters: map[string]renderer.Func{"upper": refuse}}, renderer.Minion{})
	_, err := own.RenderFile(&renderer.File{Path: "f", Text: "\n{{ 'a' | upper }}"})
	wantReport(t, err, "f:2:")
	if !errors.Is(err, refusal) {
		t.Errorf("got %v, want the filter's own error", err)
	}
	wantText(t, newSession(t, renderer.Options{}, renderer.Minion{}), "{{ 'a' | upper }}", "A")
}

func TestYamlexDataIsRefusedWhereItCannotBeExact(t *testing.T) {
	r, err := renderer.New(renderer.Options{Dialect: "3007"})
	if err != nil {
		t.Fatal(err)
	}
	session, err := r.NewSession(context.Background(), renderer.Minion{})
	if err != nil {
		t.Fatal(err)
	}
	const load = "{% set y = salt['slsutil.deserialize']('yamlex', 's: a b') %}"
	for _, use := range []string{"y|yaml", "[y.s]|urlencode", "y.s.partition('x')", "y.s % ()"} {
		_, err := session.RenderFile(&renderer.File{Text: load + "{{ " + use + " }}"})
		if err == nil || !strings.Contains(err.Error(), "#!yamlex") {
			t.Errorf("%s gave %v; want a refusal", use, err)
		}
	}
	wantText(t, session, load+"{{ y|json|load_json|yaml }} {{ 'a b'|urlencode }}", "{s: a b} a%20b")
}
