// Package pillar compiles a minion's pillar as Salt does: top files, includes and merging.
package pillar

import (
	"errors"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// Serve is the pillar that a master compiles for the minion whose grains it holds, or that a masterless minion starts with.
// Like Salt, it lists the files that failed under the key _errors; its error is for a failure that Salt does not survive.
func Serve(p *render.Pipeline, request saltfn.PillarRequest) (*value.Dict, error) {
	return compile(p, p.Minion(), nil, request)
}

// Adopt gives a minion the pillar that it starts with. The error, which is Incomplete, joins the failures of its files.
func Adopt(minion *saltfn.Minion, data *value.Dict) error {
	minion.Pillar = data
	minion.Opts.Set(value.Str("pillar"), data)
	if err := minion.PillarFailure(data); err != nil {
		return incomplete{err}
	}
	return nil
}

// Recompile is the pillar that a function such as pillar.items compiles for its caller.
func Recompile(p *render.Pipeline, caller *saltfn.Minion, request saltfn.PillarRequest) (*value.Dict, error) {
	return compile(p, caller, caller.Pillar, request)
}

// SeenByFiles is the minion as a pillar file sees it while the minion starts.
func SeenByFiles(p *render.Pipeline) (*saltfn.Minion, error) {
	starting := *p.Minion()
	starting.Pillar = p.Runtime().NewDict(value.Plain)
	c, err := newCompiler(p, &starting, nil, saltfn.PillarRequest{})
	return &c.minion, err
}

// Incomplete reports whether an error is only of files that Salt would leave out.
// Salt then refuses to compile states, but still renders a template or calls a function.
func Incomplete(err error) bool { return errors.As(err, &incomplete{}) }

type incomplete struct{ error }

func (e incomplete) Unwrap() []error { return []error{e.error} }
