// Package render sends one minion's files through Salt's render pipes, with the variables that Salt gives them.
package render

import (
	"sync"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltfilters"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Pipeline renders files for one minion.
type Pipeline struct {
	templates Templates
	minion    saltfn.Minion
	pillar    PillarInputs

	imports map[importScope]*engine.Imports
}

// Templates are the compiled templates of one dialect.
type Templates struct {
	*engine.Cache
	plain func() *engine.Cache // for those that have no more of Salt than its serializers
}

// NewTemplates makes empty caches for templates that may name what library has.
func NewTemplates(d *dialect.Dialect, library *value.Library) Templates {
	return Templates{engine.NewCache(d, library), sync.OnceValue(func() *engine.Cache { return engine.NewCache(d, saltfilters.Plain(d)) })}
}

// PillarInputs is what a minion's pillar is compiled from.
type PillarInputs struct {
	Files *fileroots.Tree
	// Overlays are shared with other sessions, so their data must be copied before use.
	Overlays      []Overlay
	WaiveExternal bool
	External      *config.ExternalFolders
}

// Overlay is pillar that needs no top file.
type Overlay struct {
	Data *value.Dict  // data as it stands, or
	File *source.File // a pillar SLS to render
}

// Equal reports whether two overlays give the same, in the same order.
func (o Overlay) Equal(other Overlay) bool {
	if o.File != nil || other.File != nil {
		return o.File != nil && other.File != nil && o.File.Text == other.File.Text
	}
	return value.Alike(o.Data, other.Data) && value.Show(o.Data) == value.Show(other.Data)
}

// NewPipeline takes over a minion's data.
func NewPipeline(templates Templates, minion saltfn.Minion, pillar PillarInputs) *Pipeline {
	if minion.Runtime.Rendering.ProxiesListOptions {
		for _, option := range minion.Opts.All() {
			if list, isList := option.(*value.List); isList {
				list.Proxied = true
			}
		}
	}
	return &Pipeline{templates: templates, minion: minion, pillar: pillar}
}

// Minion is the minion as the salt object sees it.
func (p *Pipeline) Minion() *saltfn.Minion { return &p.minion }

// Runtime is the session's dialect and limits.
func (p *Pipeline) Runtime() *value.Runtime { return p.minion.Runtime }

// PillarInputs is what the session's pillar is compiled from.
func (p *Pipeline) PillarInputs() PillarInputs { return p.pillar }
