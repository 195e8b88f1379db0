// Package session joins Salt's parts into a minion's run: its configuration, its pillar, its states and its salt object.
package session

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// Session is one minion's run. It owns the minion's grains, pillar and options, which templates can change,
// so it belongs to one goroutine.
type Session struct {
	*render.Pipeline
	renderer  *Renderer
	functions map[string]*value.Builtin // made by Functions

	isMaster   bool // it is the master's run for a minion
	asksMaster bool // such a run is under way

	customGrains func() error // adds them, once; nil without Python
	pillarLoaded bool
	pillarErr    error
	ciphertexts  []Ciphertext
}

// NewSession starts a run. Cancelling ctx stops whatever the session is rendering.
func (r *Renderer) NewSession(ctx context.Context, minion Minion) (*Session, error) {
	r, err := r.forMinion(minion)
	if err != nil {
		return nil, err
	}
	rt := r.newRuntime(ctx)
	id := r.idOf(minion)
	grains, err := r.grainsOf(rt, id, minion)
	if err != nil {
		return nil, err
	}
	s := &Session{renderer: r}
	data := saltfn.Minion{
		Runtime: rt,
		Opts:    r.copyOpts(),
		Grains:  grains,
		Pillar:  rt.NewDict(value.Plain),
		Files:   r.files,
		Mocks:   r.mocks,
		Session: s,

		Catalogue:    r.catalogue,
		FromMaster:   r.handed,
		PillarCauses: map[string]error{},
	}
	if minion.ID != "" {
		data.Grains.Set(value.Str("id"), config.Text(rt, id))
	}
	data.Opts.Set(config.Text(rt, "id"), config.Text(rt, id))
	data.Opts.Set(config.Text(rt, "grains"), data.Grains)
	data.Opts.Set(config.Text(rt, "pillar"), data.Pillar)
	rt.Env.AllowUndefined = value.Truthy(data.Opts.Get("allow_undefined"))
	inputs := render.PillarInputs{
		Files: r.pillarFiles, Overlays: slices.Concat(minion.Pillar, minion.FleetPillar),
		WaiveExternal: r.options.WaiveExternalPillar || r.options.PillarDefaults.Len() > 0, External: r.external,
	}
	s.Pipeline = render.NewPipeline(r.templates, data, inputs)
	s.completeAnswers()
	if r.options.Python != nil {
		s.usePython(minion)
	}
	if minion.Fleet != nil {
		s.useFleet(minion)
	}
	return s, nil
}

func (r *Renderer) grainsOf(rt *value.Runtime, id string, minion Minion) (*value.Dict, error) {
	sources, defaults := r.grainSources(id, minion)
	grains, err := sources.Grains(rt)
	if err == nil {
		addDefaults(rt, grains, defaults)
	}
	return grains, err
}

func (r *Renderer) grainSources(id string, minion Minion) (sources config.Minion, defaults *value.Dict) {
	if minion.Fleet == nil {
		defaults = r.options.GrainDefaults
	}
	return config.Minion{ID: id, Options: r.opts, System: minion.OS, Configured: r.grains, Given: minion.Grains}, defaults
}

func (r *Renderer) idOf(minion Minion) string {
	fromGrains, _ := value.AsString(minion.Grains.Get("id"))
	configured, _ := value.AsString(r.opts.Get("id"))
	return cmp.Or(minion.ID, fromGrains, configured, config.DefaultID)
}

// Grains is the minion's grains.
func (s *Session) Grains() *value.Dict {
	_ = s.loadGrains() // LoadPillar gives its error.
	return s.Minion().Grains
}

// Render is the text of the Jinja template at a salt:// URL.
func (s *Session) Render(url string) (string, error) {
	if _, _, isURL := fileroots.ParseURL(url); !isURL {
		return "", fmt.Errorf("%q is not a salt:// URL", url)
	}
	file, env, err := s.Minion().Files.Fetch(s.Minion().Env(), url)
	if err != nil {
		return "", err
	}
	return s.renderAlone(file, env)
}

// RenderFile is the text of a Jinja template that need not lie in the roots, from which it imports.
func (s *Session) RenderFile(file *source.File) (string, error) {
	return s.renderAlone(file, s.Minion().Env())
}

func (s *Session) renderAlone(file *source.File, env string) (string, error) {
	if err := s.start(); err != nil {
		return "", err
	}
	return s.TemplateAlone(saltfn.Document{File: file, Env: env})
}

// Call runs a function of the salt object, such as "pillar.get".
func (s *Session) Call(function string, args value.Args) (value.Value, error) {
	if err := s.start(); err != nil {
		return nil, err
	}
	return s.Minion().Call(function, s.published(function, args))
}

// Compile renders the named SLS files and all that they include, or the highstate if none is named.
// The error joins the failures of every file, and the Result, which is never nil, then holds the states of the others.
func (s *Session) Compile(sls ...string) (*highstate.Result, error) {
	if err := s.start(); err != nil {
		return highstate.Empty(s.Pipeline), err
	}
	return highstate.Compile(s.Pipeline, sls...)
}

// RenderPipe implements saltfn.Session.
func (s *Session) RenderPipe(doc saltfn.Document) (value.Value, error) {
	loaded, err := s.Load(doc)
	return loaded.Data, err
}

// Functions implements saltfn.Session.
func (s *Session) Functions() map[string]*value.Builtin {
	if s.functions == nil {
		s.functions = highstate.Functions(s.Pipeline)
		maps.Copy(s.functions, s.renderer.options.Functions)
	}
	return s.functions
}
