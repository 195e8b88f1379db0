package engine_test

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfilters"
	"github.com/saltrender/saltrender/internal/source"
)

// files is templates by name. The one to render is "main".
type files map[string]string

// harness renders one set of files in one dialect.
type harness struct {
	dialect  *dialect.Dialect
	library  *value.Library
	cache    *engine.Cache
	files    map[string]*source.File
	options  syntax.Options
	vars     value.Dict
	limits   value.Limits
	unmapped bool
}

func newHarness(d *dialect.Dialect, texts files) *harness {
	e := &harness{dialect: d, library: saltfilters.For(d), files: map[string]*source.File{}, options: syntax.DefaultOptions, limits: value.DefaultLimits}
	e.cache = engine.NewCache(d, e.library)
	for name, text := range texts {
		e.files[name] = &source.File{Path: name, Name: name, Text: text}
	}
	return e
}

func (e *harness) load(name string) (*source.File, error) {
	if file := e.files[name]; file != nil {
		return file, nil
	}
	return nil, fs.ErrNotExist
}

func (e *harness) list(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.files)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

func (e *harness) render(ctx context.Context) (*source.Text, error) {
	rt := value.NewRuntime(ctx, e.dialect)
	rt.Env.Library, rt.Budget.Limits = e.library, e.limits
	return e.cache.Render(rt, engine.Request{File: e.files["main"], Options: e.options, Vars: &e.vars, Load: e.load, List: e.list, Mapped: !e.unmapped})
}

// report is the whole message of a render that must fail.
func (e *harness) report(t *testing.T) string {
	t.Helper()
	text, err := e.render(t.Context())
	if err == nil {
		t.Fatalf("rendered %.200q, but should have failed", text.String)
	}
	return source.Report(err, func(text string) string { return text })
}

func (e *harness) mustRender(t *testing.T) *source.Text {
	t.Helper()
	text, err := e.render(t.Context())
	if err != nil {
		t.Fatalf("%s: %v\nin %q", e.dialect.Name, err, e.files["main"].Text)
	}
	return text
}

func requireAll(t *testing.T, report string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(report, part) {
			t.Errorf("%q is missing from:\n%s", part, report)
		}
	}
}
