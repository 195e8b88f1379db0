package session

import (
	"github.com/saltrender/saltrender/internal/python/value"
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
		s.pillarErr = pillar.Load(s.Pipeline)
	}
	return s.pillarErr
}

// start loads the pillar, and fails only where a minion would not start.
func (s *Session) start() error {
	if err := s.LoadPillar(); !pillar.Incomplete(err) {
		return err
	}
	return nil
}

// CompilePillar implements saltfn.Session.
func (s *Session) CompilePillar(caller *saltfn.Minion, request saltfn.PillarRequest) (*value.Dict, error) {
	return pillar.Recompile(s.Pipeline, caller, request)
}
