// Package engine runs Salt's Jinja on pongo2.
//
// A template is compiled in three steps:
//
//  1. Package syntax lists its text and tags. They are lowered to pongo2 source that is made only
//     of our own tags, without arguments, so pongo2's lexer never sees template text.
//  2. pongo2 parses that source. Its tag parsers, in tags.go, pair each tag with its syntax node.
//  3. Each name gets a slot, by the dialect's scoping rules, and each tag a closure.
//
// To render, pongo2 walks its tree and passes each tag the current frame as its writer.
//
// Jinja compiles a template to Python functions, and its scoping follows from theirs. So the
// template, each macro, each block and each recursive loop is a function here too, with a frame of
// slots for each call. The two rule sets are in scope_function.go and scope_block.go.
package engine

import (
	"strings"
	"sync"
	"sync/atomic"
	"unique"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Cache holds the compiled templates of one dialect. It is safe for concurrent use.
type Cache struct {
	dialect   *dialect.Dialect
	library   *value.Library
	templates sync.Map // from cacheKey to func() (*template, error)

	looseBytes    atomic.Int64
	locationNames sharedNames // those that the loader sets
}

// cacheKey is a file of the roots by its identity, and any other by its content, since that may be
// made anew for each render. So an error's place can be in an equal File, rather than the one given.
type cacheKey struct {
	file       *source.File
	path, text string
	options    unique.Handle[syntax.Options] // which is quick to hash
	mode       mode
}

// mode is how much a compiled template tells of its run.
type mode uint8

const (
	plain  mode = iota
	probed      // it keeps an account
	traced      // it also tells a tracer of each expression
)

func modeOf(rt *value.Runtime) mode {
	switch {
	case rt.Env.Tracer != nil:
		return traced
	case rt.Account != nil:
		return probed
	}
	return plain
}

// Text from outside the roots can differ for each minion, so only this many bytes of it are kept.
const (
	looseBudget = 2 << 20
	entryCost   = 256
)

// NewCache makes an empty cache for templates that may name the filters, tests and globals of lib.
func NewCache(d *dialect.Dialect, lib *value.Library) *Cache {
	return &Cache{dialect: d, library: lib, locationNames: sharedNames{index: map[string]int{"tplfile": 0, "tpldir": 1, "tpldot": 2}}}
}

// Request is one template to render.
type Request struct {
	File    *source.File
	Options syntax.Options
	// Vars is Salt's context, which imported templates see too. The engine does not change it.
	Vars *value.Dict
	// Load finds a template by its clean path below the roots. Its error wraps fs.ErrNotExist if there is none.
	Load func(name string) (*source.File, error)
	// List, if set, gives the paths that start with a prefix, to suggest one for a template that is not found.
	List func(prefix string) []string
	// Mapped asks for the source map.
	Mapped bool
	// Imports, if set, saves the work of imports that the minion has made before.
	Imports *Imports
}

// Render is Salt's render_jinja_tmpl. Its error is a *source.Error.
func (c *Cache) Render(rt *value.Runtime, request Request) (*source.Text, error) {
	return (&render{rt: rt, cache: c, Request: request}).text(nil)
}

// RenderPlain is Jinja's own render, with its own loader. What the template imports does not see the variables.
func (c *Cache) RenderPlain(rt *value.Runtime, request Request, variables map[string]value.Value) (*source.Text, error) {
	given := &layer{shared: &sharedNames{index: map[string]int{}}}
	for name, v := range variables {
		given.shared.index[name], given.values = len(given.values), append(given.values, v)
	}
	return (&render{rt: rt, cache: c, Request: request, plain: true}).text(given)
}

func (r *render) text(given *layer) (*source.Text, error) {
	rt, request := r.rt, &r.Request
	r.options, r.out = unique.Make(request.Options), spareBuffers.Get().(*buffer)
	t, err := r.cache.compiled(request.File, r.options, modeOf(rt))
	if err != nil {
		return nil, renderFailure(request.File, err)
	}
	defer func(newline string, autoescape bool) { rt.Env.Newline, rt.Env.Autoescape = newline, autoescape }(rt.Env.Newline, rt.Env.Autoescape)
	rt.Env.Newline = request.Options.NewlineSequence

	if err := r.run(t, newContext(t, given)); err != nil {
		return nil, renderFailure(request.File, err)
	}
	// Salt puts back the last newline, whether or not Jinja dropped it.
	if size := len(request.File.Text); !r.plain && strings.HasSuffix(request.File.Text, "\n") {
		if r.Mapped {
			site := &source.Site{Pos: t.root.file.At(size - 1), End: size}
			r.out.pieces = append(r.out.pieces, source.Piece{Start: len(r.out.text), Site: site})
		}
		r.out.text = append(r.out.text, '\n')
	}
	return r.finish(), nil
}

// Check compiles a template without running it. Its error is a *source.Error.
func (c *Cache) Check(file *source.File, options syntax.Options) error {
	_, err := c.compiled(file, unique.Make(options), plain)
	return err
}

// Parts divides a template as an account does. Its error is that of Check.
func (c *Cache) Parts(file *source.File, options syntax.Options) (*account.Parts, error) {
	t, err := c.compiled(file, unique.Make(options), probed)
	if err != nil {
		return nil, err
	}
	return t.parts, nil
}

func (c *Cache) compiled(file *source.File, options unique.Handle[syntax.Options], mode mode) (*template, error) {
	key := cacheKey{file: file, options: options, mode: mode}
	if file.Name == "" {
		key = cacheKey{path: file.Path, text: file.Text, options: options, mode: mode}
	}
	entry, found := c.templates.Load(key)
	if !found {
		// A file that alone is over the budget is still kept if it comes first.
		if cost := int64(len(key.text) + entryCost); key.file == nil && c.looseBytes.Add(cost)-cost > looseBudget {
			return c.compile(file, options.Value(), mode)
		}
		entry, _ = c.templates.LoadOrStore(key, sync.OnceValues(func() (*template, error) { return c.compile(file, options.Value(), mode) }))
	}
	return entry.(func() (*template, error))()
}
