package session

import (
	"slices"
	"sync"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// usePython lets the session run the tree's own code.
func (s *Session) usePython(minion Minion) {
	run := s.renderer.options.Python.NewRun(s.Pipeline)
	s.Minion().Python = run
	if s.Minion().OwnPython() == nil {
		return
	}
	settled := &value.Dict{}
	settled.Update(s.renderer.grains)
	settled.Update(minion.Grains)
	s.customGrains = sync.OnceValue(func() error { return run.AddGrains(settled, minion.Fleet != nil) })
}

// Close frees the Python process that the session may hold. A session that has none needs no closing.
func (s *Session) Close() { s.Minion().Close() }

// loadGrains runs the tree's _grains, once.
func (s *Session) loadGrains() error {
	if s.customGrains == nil {
		return nil
	}
	return s.customGrains()
}

// published adds what salt-call tells a function of the tree that takes any keyword.
func (s *Session) published(function string, args value.Args) value.Args {
	if presence, _ := s.Minion().InTree(function); presence == saltfn.Present {
		args.Keywords = append(slices.Clip(args.Keywords),
			value.Keyword{Name: "__pub_fun", Value: value.Str(function)},
			value.Keyword{Name: "__pub_jid", Value: value.Str(s.Runtime().Host.Now.Format("20060102150405") + "000000")},
			value.Keyword{Name: "__pub_pid", Value: value.Int(1)},
			value.Keyword{Name: "__pub_tgt", Value: value.Str("salt-call")},
		)
	}
	return args
}
