package session

import (
	"errors"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
)

// completeAnswers works out the mocks that are expressions, and has the checkout answer what no mock fits, where it can.
func (s *Session) completeAnswers() {
	host := &s.Runtime().Host
	fromMocks := host.Call
	host.Call = func(name string, args value.Args) (value.Value, error) {
		result, err := fromMocks(name, args)
		if expression, is := result.(*mocks.Expression); is {
			return s.Evaluate(s.running().templates, expression, args)
		}
		if _, unanswered := errors.AsType[*mocks.Unanswered](err); unanswered {
			if result, err := s.Minion().AnswerFromCheckout(name, args); result != nil || err != nil {
				return result, err
			}
		}
		return result, err
	}
}

// passUnanswered has a call that no mock fits give back its argument.
func passUnanswered(host *value.Host, tell func(*mocks.Unanswered)) {
	fromMocks := host.Call
	host.Call = func(name string, args value.Args) (value.Value, error) {
		result, err := fromMocks(name, args)
		if call, unanswered := errors.AsType[*mocks.Unanswered](err); unanswered {
			tell(call)
			return args.At(0), nil
		}
		return result, err
	}
}

// running is the Salt that is rendering at this moment.
func (s *Session) running() *installation {
	if s.asksMaster {
		return s.renderer.master
	}
	return &s.renderer.installation
}
