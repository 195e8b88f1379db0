package renderer

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/saltrender/saltrender/internal/config"
	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/saltfn"
	"github.com/saltrender/saltrender/internal/value"
)

// Session is one minion's run. It owns the minion's grains, pillar and options, which templates can change,
// so it belongs to one goroutine. Its pillar is empty until pillar.Load fills it.
type Session struct {
	renderer *Renderer
	minion   saltfn.Minion
	overlays []Overlay
}

// NewSession starts a run. Cancelling ctx stops whatever the session is rendering.
func (r *Renderer) NewSession(ctx context.Context, minion Minion) (*Session, error) {
	rt := r.newRuntime(ctx)
	id := r.idOf(minion)
	var system *Dict
	if minion.OS != "" {
		var err error
		if system, err = config.SystemGrains(minion.OS, id); err != nil {
			return nil, err
		}
	}
	s := &Session{renderer: r, overlays: minion.Pillar}
	s.minion = saltfn.Minion{
		Runtime: rt,
		Opts:    value.Clone(r.minionOpts).(*Dict),
		Grains:  config.Grains(rt, id, r.grains, system, minion.Grains),
		Pillar:  rt.NewDict(value.Plain),
		Files:   r.files,
		Mocks:   r.mocks,
		Render:  s.renderPipe,
		Extra:   maps.Clone(r.functions),
	}
	if minion.ID != "" {
		s.minion.Grains.Set(Str("id"), config.Text(rt, id))
	}
	s.minion.Opts.Set(config.Text(rt, "id"), config.Text(rt, id))
	s.minion.Opts.Set(config.Text(rt, "grains"), s.minion.Grains)
	s.minion.Opts.Set(config.Text(rt, "pillar"), s.minion.Pillar)
	rt.AllowUndefined = value.Truthy(s.minion.Opts.Get("allow_undefined"))
	return s, nil
}

func (r *Renderer) idOf(minion Minion) string {
	fromGrains, _ := AsString(minion.Grains.Get("id"))
	configured, _ := AsString(r.minionOpts.Get("id"))
	if number, ok := r.minionOpts.Get("id").(Int); ok {
		configured = fmt.Sprint(number)
	}
	return cmp.Or(minion.ID, fromGrains, configured, config.DefaultID)
}

// Grains is the minion's grains.
func (s *Session) Grains() *Dict { return s.minion.Grains }

// Pillar is the minion's pillar.
func (s *Session) Pillar() *Dict { return s.minion.Pillar }

// Render is the text of the Jinja template at a salt:// URL.
func (s *Session) Render(url string) (string, error) {
	name, env, ok := fileroots.ParseURL(url)
	if !ok {
		return "", fmt.Errorf("%q is not a salt:// URL", url)
	}
	env = cmp.Or(env, s.env())
	file, err := s.renderer.files.Read(env, name)
	if err != nil {
		return "", err
	}
	return s.renderAlone(saltfn.Document{File: file, Env: env})
}

// RenderFile is the text of a Jinja template that need not lie in the roots, from which it imports.
func (s *Session) RenderFile(file *File) (string, error) {
	return s.renderAlone(saltfn.Document{File: file, Env: s.env()})
}

// Call runs a function of the salt object, such as "pillar.get".
func (s *Session) Call(function string, args Args) (Value, error) {
	return s.minion.Call(function, args)
}

func (s *Session) env() string {
	env, _ := AsString(s.minion.Opts.Get(s.Runtime().Rendering.EnvOption))
	return cmp.Or(env, "base")
}

// Minion is the session as the salt object sees it. It is for this module's own packages.
func (s *Session) Minion() *saltfn.Minion { return &s.minion }

// Runtime is the session's dialect and limits. It is for this module's own packages.
func (s *Session) Runtime() *value.Runtime { return s.minion.Runtime }

// Files is the file roots. It is for this module's own packages.
func (s *Session) Files() *fileroots.Tree { return s.renderer.files }

// PillarFiles is the pillar roots. It is for this module's own packages.
func (s *Session) PillarFiles() *fileroots.Tree { return s.renderer.pillarFiles }

// ExternalPillarWaived reports Options.WaiveExternalPillar.
func (s *Session) ExternalPillarWaived() bool { return s.renderer.options.WaiveExternalPillar }

// Overlay is Minion.Pillar, with a private copy of its data in the types of the dialect's pillar.
func (s *Session) Overlay() []Overlay {
	rt := s.Runtime()
	overlays := make([]Overlay, len(s.overlays))
	for i, overlay := range s.overlays {
		if overlay.Data != nil {
			overlay.Data = rt.Adopt(overlay.Data, value.Adoption{Kind: value.Ordered, Unicode: rt.Rendering.UnicodeData}).(*Dict)
		}
		overlays[i] = overlay
	}
	return overlays
}
