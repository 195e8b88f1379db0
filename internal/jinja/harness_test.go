package jinja_test

import (
	"context"
	"io/fs"

	"github.com/saltrender/saltrender/internal/builtins"
	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/syntax"
	"github.com/saltrender/saltrender/internal/value"
)

// files is templates by name. The one to render is "main".
type files map[string]string

// engine renders one set of files in one dialect.
type engine struct {
	dialect  *dialect.Dialect
	library  *value.Library
	cache    *jinja.Cache
	files    map[string]*source.File
	options  syntax.Options
	limits   value.Limits
	unmapped bool
}

func newEngine(d *dialect.Dialect, texts files) *engine {
	e := &engine{dialect: d, library: builtins.For(d), files: map[string]*source.File{}, options: syntax.DefaultOptions, limits: value.DefaultLimits}
	e.cache = jinja.NewCache(d, e.library)
	for name, text := range texts {
		e.files[name] = &source.File{Path: name, Name: name, Text: text}
	}
	return e
}

func (e *engine) load(name string) (*source.File, error) {
	if file := e.files[name]; file != nil {
		return file, nil
	}
	return nil, fs.ErrNotExist
}

func (e *engine) render(ctx context.Context) (*source.Text, error) {
	rt := value.NewRuntime(ctx, e.dialect)
	rt.Library, rt.Limits = e.library, e.limits
	return e.cache.Render(rt, jinja.Request{File: e.files["main"], Options: e.options, Vars: rt.NewDict(value.Plain), Load: e.load, Mapped: !e.unmapped})
}
