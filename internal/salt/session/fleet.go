package session

import (
	"cmp"
	"context"
	"errors"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mine"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// Fleet is real minions, as a dump of their grains describes them. It must be comparable.
type Fleet interface {
	IDs() []string
	Minion(id string) (Minion, error)
}

// useFleet has the fleet answer those calls to the host that no mock fits, where it can.
func (s *Session) useFleet(minion Minion) {
	host := &s.Runtime().Host
	fromMocks := host.Call
	host.Call = func(name string, args value.Args) (value.Value, error) {
		result, err := fromMocks(name, args)
		if _, unanswered := errors.AsType[*mocks.Unanswered](err); unanswered {
			if result, err := s.answerFromFleet(minion, name, args); result != nil || err != nil {
				return result, err
			}
		}
		return result, err
	}
}

// answerFromFleet is nil, with no error, where the fleet does not tell.
func (s *Session) answerFromFleet(minion Minion, name string, args value.Args) (value.Value, error) {
	r := s.renderer
	if s.asksMaster {
		return nil, nil
	}
	if addresses := saltfn.AddressFunctions[name]; addresses != nil {
		return addresses(s.Minion(), args)
	}
	if name != "mine.get" || r.master == nil || minion.inMine {
		return nil, nil
	}
	return r.mines.Get(minion.Fleet, func(fleet Fleet) *mine.Mine {
		return mine.New(senders{cmp.Or(r.mixed, r), fleet, minion.FleetPillar}, r.master.dialect, r.master.opts)
	}).Get(s.Runtime(), s.Minion().ID(), args)
}

// senders is a fleet as the mine needs it.
type senders struct {
	renderer *Renderer
	Fleet
	pillar []render.Overlay
}

func (f senders) Start(id string, withPillar bool) (*saltfn.Minion, error) {
	minion, err := f.Minion(id)
	if err != nil {
		return nil, err
	}
	minion.FleetPillar, minion.inMine = f.pillar, true
	if _, lacking := dialect.Named(minion.Release); lacking != nil {
		minion.Release = ""
	}
	// The result serves every session, so none of them may cancel it.
	s, err := f.renderer.NewSession(context.Background(), minion)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if withPillar {
		err = s.start()
	}
	return s.Minion(), err
}
