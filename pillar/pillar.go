// Package pillar compiles a minion's pillar as Salt does: top files, includes and merging.
package pillar

import (
	"errors"

	compiler "github.com/saltrender/saltrender/internal/salt/pillar"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/opaque"
	"github.com/saltrender/saltrender/renderer"
)

// Load compiles the session's pillar, if that is still to do, and lays Minion.Pillar over it.
// The error joins the failures of every file. If it is Incomplete, the session has what did compile.
func Load(s *renderer.Session) error {
	err := opaque.Inner(s).LoadPillar()
	failures := source.Join(renderer.Errors(err))
	if compiler.Incomplete(err) {
		return incomplete{failures}
	}
	return failures
}

// Incomplete reports whether Load's error is only of files that Salt would leave out.
// Salt then refuses to compile states, but still renders a template or calls a function.
func Incomplete(err error) bool { return errors.As(err, &incomplete{}) }

type incomplete struct{ error }

func (e incomplete) Unwrap() []error { return []error{e.error} }
