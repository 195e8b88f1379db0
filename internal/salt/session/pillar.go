package session

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/salt/render"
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
	s.ciphertexts = addDefaults(s.Runtime(), data, s.renderer.options.PillarDefaults)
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

// Ciphertext is an encrypted entry of the pillar, which a default replaces.
type Ciphertext struct {
	value.Entry
	Above []value.Value // the keys of the maps that lead to it
	Clear value.Value
}

// Ciphertexts lists those of the pillar, once it is loaded.
func (s *Session) Ciphertexts() []Ciphertext { return s.ciphertexts }

// addDefaults gives pillar or grains those of the defaults that they lack, or that Salt would have decrypted.
func addDefaults(rt *value.Runtime, data, defaults *value.Dict, above ...value.Value) (replaced []Ciphertext) {
	for entry := range defaults.Entries() {
		found := value.FindAlike(data, entry.Key)
		if inner, isMap := found.(*value.Dict); isMap {
			below, _ := entry.Value.(*value.Dict)
			replaced = append(replaced, addDefaults(rt, inner, below, append(slices.Clip(above), entry.Key)...)...)
		} else if found == nil || rt.Host.LeftEncrypted && render.IsCiphertext(found) {
			entry.Key, entry.Value = config.Import(rt, entry.Key), config.Import(rt, entry.Value)
			if found != nil {
				replaced = append(replaced, Ciphertext{value.Entry{Key: entry.Key, Value: found, Origin: data.OriginOf(entry.Key)}, above, entry.Value})
			}
			data.Put(entry)
		}
	}
	return replaced
}

// RestoreCiphertexts puts them back in the pillar or in a copy of it, so that no made-up value hides an edit to one.
func (s *Session) RestoreCiphertexts(data *value.Dict) {
	for _, replaced := range s.ciphertexts {
		in := data
		for _, key := range replaced.Above {
			in, _ = value.FindAlike(in, key).(*value.Dict)
		}
		if in != nil {
			in.Put(replaced.Entry)
		}
	}
}

// ExternalPillarFiles is the folders of the external pillar that lies in files.
func (s *Session) ExternalPillarFiles() []*fileroots.Tree {
	compiler := cmp.Or(s.renderer.master, &s.renderer.installation)
	return s.renderer.external.Named(compiler.dialect.Master, compiler.opts.Get("ext_pillar"), s.renderer.pillarFiles.AllRoots())
}
