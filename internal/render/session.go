// Package render sends one minion's files through Salt's render pipes, with the variables that Salt gives them.
package render

import (
	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/jinja"
	"github.com/saltrender/saltrender/internal/saltfn"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// Session is one minion's run. A *renderer.Session converts to it, which is how this module's
// packages reach what the public API leaves out.
type Session struct {
	templates *jinja.Cache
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

// NewSession starts a run for a minion, whose data it takes over.
func NewSession(templates *jinja.Cache, minion saltfn.Minion, pillar PillarInputs) *Session {
	s := &Session{templates: templates, minion: minion, pillar: pillar}
	s.minion.Render = s.renderPipe
	return s
}

// Minion is the session as the salt object sees it.
func (s *Session) Minion() *saltfn.Minion { return &s.minion }

// Runtime is the session's dialect and limits.
func (s *Session) Runtime() *value.Runtime { return s.minion.Runtime }

// PillarInputs is what the session's pillar is compiled from.
func (s *Session) PillarInputs() PillarInputs { return s.pillar }
