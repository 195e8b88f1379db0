// Package pillar compiles a minion's pillar as Salt does: top files, includes and merging.
package pillar

import (
	"errors"

	"github.com/saltrender/saltrender/internal/render"
	"github.com/saltrender/saltrender/internal/saltfn"
	"github.com/saltrender/saltrender/internal/value"
	"github.com/saltrender/saltrender/renderer"
)

// Load compiles the session's pillar, lays Minion.Pillar over it, and gives it to the session's templates.
// The error joins the failures of every file. If it is Incomplete, the session has what did compile.
func Load(session *renderer.Session) error {
	s := (*render.Session)(session)
	minion := s.Minion()
	minion.PillarCauses = map[string]error{}
	minion.CompilePillar = func(caller *saltfn.Minion, request saltfn.PillarRequest) (*value.Dict, error) {
		return compile(s, caller, caller.Pillar, request)
	}
	data, err := compile(s, minion, nil, saltfn.PillarRequest{})
	if err != nil {
		return err
	}
	minion.Pillar = data
	minion.Opts.Set(value.Str("pillar"), data)
	if err := minion.PillarFailure(data); err != nil {
		return incomplete{err}
	}
	return nil
}

// Incomplete reports whether Load's error is only of files that Salt would leave out.
// Salt then refuses to compile states, but still renders a template or calls a function.
func Incomplete(err error) bool { return errors.As(err, &incomplete{}) }

type incomplete struct{ error }

func (e incomplete) Unwrap() []error { return []error{e.error} }
