package renderer

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/saltrender/saltrender/internal/config"
	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/render"
	"github.com/saltrender/saltrender/internal/saltfn"
	"github.com/saltrender/saltrender/internal/value"
)

// Session is one minion's run. It owns the minion's grains, pillar and options, which templates can change,
// so it belongs to one goroutine. Its pillar is empty until pillar.Load fills it.
type Session render.Session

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
	data := saltfn.Minion{
		Runtime: rt,
		Opts:    value.Clone(r.minionOpts).(*Dict),
		Grains:  config.Grains(rt, id, r.grains, system, minion.Grains),
		Pillar:  rt.NewDict(value.Plain),
		Files:   r.files,
		Mocks:   r.mocks,
		Extra:   maps.Clone(r.functions),
	}
	if minion.ID != "" {
		data.Grains.Set(Str("id"), config.Text(rt, id))
	}
	data.Opts.Set(config.Text(rt, "id"), config.Text(rt, id))
	data.Opts.Set(config.Text(rt, "grains"), data.Grains)
	data.Opts.Set(config.Text(rt, "pillar"), data.Pillar)
	rt.AllowUndefined = value.Truthy(data.Opts.Get("allow_undefined"))
	pillar := render.PillarInputs{Files: r.pillarFiles, Overlays: minion.Pillar, WaiveExternal: r.options.WaiveExternalPillar}
	return (*Session)(render.NewSession(r.templates, data, pillar)), nil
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
func (s *Session) Grains() *Dict { return s.inner().Minion().Grains }

// Pillar is the minion's pillar.
func (s *Session) Pillar() *Dict { return s.inner().Minion().Pillar }

// Render is the text of the Jinja template at a salt:// URL.
func (s *Session) Render(url string) (string, error) {
	if _, _, isURL := fileroots.ParseURL(url); !isURL {
		return "", fmt.Errorf("%q is not a salt:// URL", url)
	}
	file, env, err := s.inner().Minion().Files.Fetch(s.inner().Minion().Env(), url)
	if err != nil {
		return "", err
	}
	return s.inner().TemplateAlone(saltfn.Document{File: file, Env: env})
}

// RenderFile is the text of a Jinja template that need not lie in the roots, from which it imports.
func (s *Session) RenderFile(file *File) (string, error) {
	return s.inner().TemplateAlone(saltfn.Document{File: file, Env: s.inner().Minion().Env()})
}

// Call runs a function of the salt object, such as "pillar.get".
func (s *Session) Call(function string, args Args) (Value, error) {
	return s.inner().Minion().Call(function, args)
}

func (s *Session) inner() *render.Session { return (*render.Session)(s) }
