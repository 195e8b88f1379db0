// Package render sends one minion's files through Salt's render pipes, with the variables that Salt gives them.
package render

import (
	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Pipeline renders files for one minion.
type Pipeline struct {
	templates *engine.Cache
	minion    saltfn.Minion
	pillar    PillarInputs
}

// PillarInputs is what a minion's pillar is compiled from.
type PillarInputs struct {
	Files *fileroots.Tree
	// Overlays are shared with other sessions, so their data must be copied before use.
	Overlays      []Overlay
	WaiveExternal bool
}

// Overlay is pillar that needs no top file.
type Overlay struct {
	Data *value.Dict  // data as it stands, or
	File *source.File // a pillar SLS to render
}

// NewPipeline takes over a minion's data.
func NewPipeline(templates *engine.Cache, minion saltfn.Minion, pillar PillarInputs) *Pipeline {
	return &Pipeline{templates: templates, minion: minion, pillar: pillar}
}

// Minion is the minion as the salt object sees it.
func (p *Pipeline) Minion() *saltfn.Minion { return &p.minion }

// Runtime is the session's dialect and limits.
func (p *Pipeline) Runtime() *value.Runtime { return p.minion.Runtime }

// PillarInputs is what the session's pillar is compiled from.
func (p *Pipeline) PillarInputs() PillarInputs { return p.pillar }
