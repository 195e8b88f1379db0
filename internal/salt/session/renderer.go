package session

import (
	"cmp"
	"context"
	"maps"
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/mine"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfilters"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Renderer is one tree in one dialect. It reads and compiles each file once, however many
// sessions use it, so make a new one to see a file's changes.
type Renderer struct {
	options      Options
	installation               // the minion's
	master       *installation // nil without one
	handed       *value.Dict   // the options that the master hands to a state run
	grains       *value.Dict   // those of the configuration
	mocks        *mocks.Set

	files, pillarFiles *fileroots.Tree
	catalogue          *catalogue.Catalogue
	external           *config.ExternalFolders
	mines              memo.Map[Fleet, *mine.Mine]

	releases memo.Map[string, openedRenderer] // of the dialect Current
	mixed    *Renderer                        // the one of that dialect which opened this one, or nil
	twin     *Twin                            // nil unless it is paired
	warned   sync.Map
}

// installation is one Salt, on a minion or on a master.
type installation struct {
	dialect   *dialect.Dialect
	library   *value.Library
	templates render.Templates
	opts      *value.Dict
	copyOpts  func() *value.Dict
}

func install(name string, filters map[string]*value.Builtin) (installation, error) {
	d, err := dialect.Named(name)
	if err != nil {
		return installation{}, err
	}
	library := saltfilters.For(d)
	if len(filters) > 0 {
		library = new(*library)
		library.Filters = maps.Clone(library.Filters)
		maps.Copy(library.Filters, filters)
	}
	return installation{dialect: d, library: library, templates: render.NewTemplates(d, library)}, nil
}

// NewRenderer checks the options and reads the configuration.
func NewRenderer(options Options) (_ *Renderer, err error) {
	r := &Renderer{options: options}
	name := options.Dialect
	if r.IsCurrent() {
		name = "" // for what belongs to no minion
	}
	if r.installation, err = install(name, options.Filters); err != nil {
		return nil, err
	}
	if r.mocks, err = mocks.Parse(options.Mocks); err != nil {
		return nil, err
	}
	rt := r.newRuntime(context.Background())
	if options.Unanswered != nil {
		passUnanswered(&rt.Host, options.Unanswered)
	}
	if err := r.configure(rt); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Renderer) newRuntime(ctx context.Context) *value.Runtime {
	rt := value.NewRuntime(ctx, r.dialect)
	rt.Env.Library, rt.Host.Seed, rt.Host.Warn = r.library, r.options.Seed, r.warn
	rt.Host.Now = cmp.Or(r.options.Now, rt.Host.Now)
	given, usual := r.options.Limits, rt.Budget.Limits
	rt.Budget.Limits = value.Limits{
		Depth:  cmp.Or(given.Depth, usual.Depth),
		Steps:  cmp.Or(given.Steps, usual.Steps),
		Items:  cmp.Or(given.Items, usual.Items),
		Bytes:  cmp.Or(given.Bytes, usual.Bytes),
		Memory: cmp.Or(given.Memory, usual.Memory),
		Time:   cmp.Or(given.Time, usual.Time),
		Regex:  cmp.Or(given.Regex, usual.Regex),
	}
	rt.Host.Call = func(name string, args value.Args) (value.Value, error) { return r.mocks.Answer(rt, name, args) }
	return rt
}

func (r *Renderer) warn(message string) {
	if _, repeated := cmp.Or(r.mixed, r).warned.LoadOrStore(message, true); !repeated && r.options.Warn != nil {
		r.options.Warn(message)
	}
}
