package session

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// Pillar is the minion's pillar, or as much of it as compiled.
func (s *Session) Pillar() *value.Dict {
	_ = s.LoadPillar() // It keeps its error for those who ask.
	return s.Minion().Pillar
}

// LoadPillar compiles the minion's pillar, once. Whatever needs the pillar calls it.
// The error joins the failures of every file. If it is pillar.Incomplete, the session has what did compile.
func (s *Session) LoadPillar() error {
	if !s.pillarLoaded {
		s.pillarLoaded = true
		s.pillarErr = s.loadPillar()
	}
	return s.pillarErr
}

func (s *Session) loadPillar() (err error) {
	if err := s.loadGrains(); err != nil {
		return err
	}
	var data *value.Dict
	if minion := s.Minion(); s.hasMaster() {
		data, err = s.askMaster(minion, saltfn.PillarRequest{Saltenv: minion.Opts.Get(s.Runtime().Rendering.EnvOption)})
	} else {
		data, err = pillar.Serve(s.Pipeline, saltfn.PillarRequest{})
	}
	if err != nil {
		return err
	}
	addDefaults(s.Runtime(), data, s.renderer.options.PillarDefaults)
	return pillar.Adopt(s.Minion(), data)
}

func (s *Session) hasMaster() bool { return s.renderer.master != nil && !s.isMaster }

// start loads the pillar, and fails only where a minion would not start.
func (s *Session) start() error {
	if err := s.LoadPillar(); !pillar.Incomplete(err) {
		return err
	}
	return nil
}

// CompilePillar implements saltfn.Session.
func (s *Session) CompilePillar(caller *saltfn.Minion, request saltfn.PillarRequest) (data *value.Dict, err error) {
	if s.hasMaster() {
		data, err = s.askMaster(caller, request)
	} else {
		data, err = pillar.Recompile(s.Pipeline, caller, request)
	}
	if err == nil && !s.isMaster {
		addDefaults(s.Runtime(), data, s.renderer.options.PillarDefaults)
	}
	return data, err
}

// addDefaults gives pillar or grains those of the defaults that they lack.
func addDefaults(rt *value.Runtime, data, defaults *value.Dict) {
	for entry := range defaults.Entries() {
		switch found := value.FindAlike(data, entry.Key).(type) {
		case nil:
			entry.Key, entry.Value = config.Import(rt, entry.Key), config.Import(rt, entry.Value)
			data.Put(entry)
		case *value.Dict:
			below, _ := entry.Value.(*value.Dict)
			addDefaults(rt, found, below)
		}
	}
}

// ExternalPillarFiles is the folders of the external pillar that lies in files.
func (s *Session) ExternalPillarFiles() []*fileroots.Tree {
	compiler := cmp.Or(s.renderer.master, &s.renderer.installation)
	return s.renderer.external.Named(compiler.dialect.Master, compiler.opts.Get("ext_pillar"), s.renderer.pillarFiles.AllRoots())
}
