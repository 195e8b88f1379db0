package renderer

import (
	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/saltfn"
	"github.com/saltrender/saltrender/internal/value"
)

// Minion is the session as the salt object sees it. It is for this module's own packages.
func (s *Session) Minion() *saltfn.Minion { return s.inner().Minion() }

// Runtime is the session's dialect and limits. It is for this module's own packages.
func (s *Session) Runtime() *value.Runtime { return s.inner().Runtime() }

// Files is the file roots. It is for this module's own packages.
func (s *Session) Files() *fileroots.Tree { return s.inner().Minion().Files }

// PillarFiles is the pillar roots. It is for this module's own packages.
func (s *Session) PillarFiles() *fileroots.Tree { return s.inner().PillarInputs().Files }
