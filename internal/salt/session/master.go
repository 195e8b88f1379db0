package session

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/salt/wire"
)

// configureMaster reads the master's configuration, for which the minion's stands in if there is none.
func (r *Renderer) configureMaster(rt *value.Runtime, minion config.Folder) (err error) {
	r.master = new(r.installation)
	if name := r.options.MasterDialect; name != "" && name != r.dialect.Name {
		if *r.master, err = install(name, r.options.Filters); err != nil {
			return err
		}
	}
	defer rt.Switch(r.master.dialect, r.master.library, false)()
	master := minion.AsMaster(rt)
	if config.HasMaster(r.options.ConfigDir, minion.Layout) {
		if master, err = config.ReadMaster(rt, r.options.ConfigDir, minion.Layout); err != nil {
			return err
		}
	}
	if r.master.opts, err = config.MasterOptions(rt, master.Options); err != nil {
		return err
	}
	r.master.copyOpts = value.Cloner(r.master.opts)
	return r.openRoots(rt, r.master.opts, master, minion)
}

// connect makes the minion's options those of one with a master, and works out those that the master hands to a state run.
func (r *Renderer) connect(rt *value.Runtime) (err error) {
	r.opts.Set(config.Text(rt, "file_client"), config.Text(rt, "remote"))
	r.opts.Set(config.Text(rt, "local"), value.Bool(false))
	handed, envs := &value.Dict{}, &value.Dict{}
	for _, name := range r.dialect.Master.HandedOptions {
		if entry := r.master.opts.Entry(value.Str(name)); entry.Value != nil {
			handed.Put(entry)
		}
	}
	// The master would run these itself. Handed over, they make a highstate say that we cannot.
	if tops := r.master.opts.Entry(value.Str("master_tops")); value.Truthy(tops.Value) {
		handed.Put(tops)
	}
	for _, env := range slices.Sorted(slices.Values(r.files.Envs())) {
		envs.Set(value.Str(env), value.NewList())
	}
	handed.Set(value.Str("file_roots"), envs)
	if handed, err = wire.CarryMap(rt, r.master.dialect, handed); err == nil {
		r.handed = config.Import(rt, handed).(*value.Dict)
	}
	return err
}

// onMaster runs use as the master does when this minion asks it for pillar: in the master's release, with its options.
func (s *Session) onMaster(caller *saltfn.Minion, use func(master *render.Pipeline) error) error {
	rt, installed := s.Runtime(), s.renderer.master
	defer rt.Switch(installed.dialect, installed.library, value.Truthy(installed.opts.Get("allow_undefined")))()
	grains, err := s.grainsOnMaster(caller)
	if err != nil {
		return err
	}
	master := &Session{renderer: s.renderer, isMaster: true, pillarLoaded: true}
	data := saltfn.Minion{
		Runtime: rt, Opts: installed.copyOpts(), Grains: grains, Pillar: rt.NewDict(value.Plain),
		Files: caller.Files, Mocks: caller.Mocks, Catalogue: caller.Catalogue, Session: master, PillarCauses: caller.PillarCauses,
		Python: caller.Python,
	}
	data.Opts.Set(config.Text(rt, "grains"), grains)
	master.Pipeline = render.NewPipeline(installed.templates, data, s.PillarInputs())
	rt.Watch.Add(grains, data.Opts)
	s.asksMaster = true
	defer func() { s.asksMaster = false }()
	return use(master.Pipeline)
}

func (s *Session) grainsOnMaster(caller *saltfn.Minion) (*value.Dict, error) {
	rt := s.Runtime()
	defer rt.Watch.Pause().Resume()
	grains, err := wire.CarryMap(rt, s.renderer.dialect, caller.Grains)
	if err == nil {
		grains.Replace(value.Str("id"), rt.Native(caller.ID()))
	}
	return grains, err
}

// askMaster is the pillar that the master compiles for a minion, as it arrives.
func (s *Session) askMaster(caller *saltfn.Minion, request saltfn.PillarRequest) (data *value.Dict, err error) {
	rt := s.Runtime()
	if value.IsNone(request.Pillarenv) {
		request.Pillarenv = caller.Opts.Get("pillarenv")
	}
	err = s.onMaster(caller, func(master *render.Pipeline) (err error) {
		if request.Override != nil {
			request.Override, err = wire.CarryMap(rt, s.renderer.dialect, request.Override)
		}
		if err == nil {
			data, err = pillar.Serve(master, request)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	data, err = wire.CarryMap(rt, s.renderer.master.dialect, data)
	if value.Caught(err) {
		rt.Host.Warn(err.Error() + ", so the minion gets no pillar at all")
		return rt.NewDict(value.Plain), nil
	}
	if err == nil && rt.Functions.MasksPillar {
		saltdata.Hide(data)
	}
	return data, err
}
