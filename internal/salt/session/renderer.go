package session

import (
	"cmp"
	"context"
	"maps"
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/saltfilters"
)

// Renderer is one tree in one dialect. It reads and compiles each file once, however many
// sessions use it, so make a new one to see a file's changes.
type Renderer struct {
	options     Options
	dialect     *dialect.Dialect
	library     *value.Library
	mocks       *mocks.Set
	templates   *engine.Cache
	files       *fileroots.Tree
	catalogue   *catalogue.Catalogue
	pillarFiles *fileroots.Tree
	minionOpts  *value.Dict
	grains      *value.Dict // those of the configuration
	warned      sync.Map
}

// NewRenderer checks the options and reads the configuration.
func NewRenderer(options Options) (*Renderer, error) {
	d, err := dialect.Named(options.Dialect)
	if err != nil {
		return nil, err
	}
	r := &Renderer{options: options, dialect: d, library: saltfilters.For(d)}
	if r.mocks, err = mocks.Parse(options.Mocks); err != nil {
		return nil, err
	}
	if len(options.Filters) > 0 {
		extended := *r.library
		extended.Filters = maps.Clone(extended.Filters)
		maps.Copy(extended.Filters, options.Filters)
		r.library = &extended
	}
	r.templates = engine.NewCache(d, r.library)
	if err := r.configure(r.newRuntime(context.Background())); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Renderer) configure(rt *value.Runtime) (err error) {
	folder := config.Folder{Layout: config.Layout{Paths: r.options.Paths, Boundary: r.options.Boundary, Locate: r.options.Locate}}
	if r.options.ConfigDir != "" {
		if folder, err = config.ReadFolder(rt, r.options.ConfigDir, folder.Layout); err != nil {
			return err
		}
	}
	if r.options.Config != nil {
		if err := folder.Override(rt, r.options.Config); err != nil {
			return err
		}
	}
	if r.minionOpts, err = config.Options(rt, folder.Options); err != nil {
		return err
	}
	r.grains = folder.Grains

	disk := &fileroots.Disk{Locate: r.options.Locate}
	open := func(option string, given, fallback []fileroots.Root) (*fileroots.Tree, error) {
		if len(given) == 0 {
			if configured, err := folder.Roots(rt, option); err != nil || len(configured) > 0 {
				return disk.Tree(configured), err
			}
			given = fallback
		}
		tree := disk.Tree(given)
		r.minionOpts.Set(config.Text(rt, option), config.RootsOption(rt, tree))
		return tree, nil
	}
	if err := folder.RequireRoots(); err != nil && len(r.options.FileRoots) == 0 {
		return err
	}
	if r.files, err = open("file_roots", r.options.FileRoots, r.options.DefaultFileRoots); err != nil {
		return err
	}
	if r.pillarFiles, err = open("pillar_roots", r.options.PillarRoots, r.options.DefaultPillarRoots); err != nil {
		return err
	}
	r.files.Rules, r.pillarFiles.Rules = rt.FileServer, rt.FileServer
	r.catalogue = catalogue.New(r.dialect, r.files, r.options.Extensions)
	r.files.Ignored, err = config.IgnoredFiles(rt, r.minionOpts)
	return err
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
	if _, repeated := r.warned.LoadOrStore(message, true); !repeated && r.options.Warn != nil {
		r.options.Warn(message)
	}
}
