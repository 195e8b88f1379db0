// Package survey finds all that a tree needs from outside: answers to host calls, and other formulas.
//
// A render stops at the first call that has no answer, so a survey renders with stand-ins for the
// answers. What comes out is thrown away; only the calls that were made are kept.
package survey

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// callsPerPlace bounds the entries for a call whose arguments differ for each minion of a fleet.
const callsPerPlace = 50

// Survey is what has been found so far. It belongs to one goroutine.
type Survey struct {
	// Needs are the unanswered calls, in the order they were met.
	Needs []*Need
	// Formulas gives, for each top folder that no root has, the places that ask for it.
	Formulas map[string][]source.Pos
	// Failures are the other failures, past which there may be more calls.
	Failures []*source.Error

	side    fleet.Side
	masker  *secrets.Masker
	needs   map[mocks.Call]*Need
	counts  map[source.Pos]int  // of the needs first met at each place
	reached map[source.Pos]bool // the place of every call that a render made
	shapes  map[string]shape    // the stand-in that suits each function
	failed  map[string]bool
	session *session.Session // the latest
}

// Need is a call without an answer.
type Need struct {
	mocks.Call
	Places  []source.Pos
	Reached bool // a render made the call; else it was only read in a template
	Listed  bool // the mocks have a blank entry for it
}

// New starts a survey. Arguments that hold a secret which masker learns are left out.
func New(side fleet.Side, masker *secrets.Masker) *Survey {
	return &Survey{
		Formulas: map[string][]source.Pos{}, side: side, masker: masker, needs: map[mocks.Call]*Need{},
		counts: map[source.Pos]int{}, reached: map[source.Pos]bool{}, shapes: map[string]shape{}, failed: map[string]bool{},
	}
}

// attempt is one render with stand-ins.
type attempt struct {
	asked    []string            // the function of each call that got a stand-in
	reached  map[source.Pos]bool // the place of every call
	failures []*source.Error
}

// gotFurtherThan does not go by failures alone, since an early one hides all that follow it.
func (a attempt) gotFurtherThan(other attempt) bool {
	return len(a.failures) == 0 || cmp.Or(len(a.reached)-len(other.reached), len(other.failures)-len(a.failures)) > 0
}

// Add surveys a minion's pillar, states and managed files.
func (s *Survey) Add(ctx context.Context, minion session.Minion) error {
	suited := func(function string) shape { return s.shapes[function] }
	best, err := s.try(ctx, minion, suited)
	for i := 0; i < len(best.asked) && len(best.failures) > 0 && err == nil; i++ {
		function := best.asked[i]
		if _, tried := s.shapes[function]; tried {
			continue
		}
		chosen := anything
		for other := anything + 1; other < shapeCount && len(best.failures) > 0 && err == nil; other++ {
			var next attempt
			s.shapes[function] = other
			next, err = s.try(ctx, minion, suited)
			if next.gotFurtherThan(best) {
				best, chosen = next, other
			}
		}
		s.shapes[function] = chosen
	}
	if len(best.asked) > 0 && err == nil {
		// The other branch of each test of an answer.
		_, err = s.try(ctx, minion, func(string) shape { return nothing })
	}
	if err == nil {
		s.addFailures(best.failures)
	}
	return err
}

func (s *Survey) try(ctx context.Context, minion session.Minion, shapeFor func(function string) shape) (a attempt, err error) {
	session, err := s.side.NewSession(ctx, minion)
	if err != nil {
		return a, err
	}
	s.session = session
	rt, inputs := s.session.Runtime(), fleet.WatchInputs(session)
	rt.Host.Warn = func(string) {} // stand-ins make it warn of things that are not so
	answer, place := rt.Host.Call, source.Pos{}
	a.reached = map[source.Pos]bool{}
	rt.Env.Calling = func(pos source.Pos) {
		place, a.reached[pos], s.reached[pos] = pos, true, true
	}
	rt.Host.Call = func(name string, args value.Args) (value.Value, error) {
		result, err := answer(name, args)
		if call, unanswered := errors.AsType[*mocks.Unanswered](err); unanswered {
			s.addCall(call, place, true)
			a.asked = append(a.asked, name)
			return shapeFor(name).standIn(rt), nil
		}
		return result, err
	}
	pillarErr := session.LoadPillar()
	s.masker.Learn(session.Pillar(), secrets.NoPath)
	s.masker.LearnPillarFailure(pillarErr)
	session.Pillar().Delete(value.Str("_errors"))
	result, compileErr := session.Compile(s.side.SLS...)
	files, filesErr := result.Files()
	failures := []error{pillarErr, compileErr}
	if compileErr == nil {
		failures = append(failures, filesErr)
	}
	for _, file := range files {
		failures = append(failures, file.Err)
	}
	a.failures = source.Split(errors.Join(failures...))
	fleet.TeachSession(s.masker, session, inputs)
	rt.Host.Call = answer
	return a, ctx.Err()
}

func (s *Survey) addCall(unanswered *mocks.Unanswered, place source.Pos, reached bool) {
	call := unanswered.Call
	if strings.Contains(call.Function, marker) {
		return
	}
	crowded := s.needs[call] == nil && s.counts[place] >= callsPerPlace
	if crowded || strings.Contains(call.Args, marker) {
		call.Args = ""
	}
	if crowded || strings.Contains(call.Keywords, marker) {
		call.Keywords = ""
	}
	need := s.needs[call]
	if need == nil {
		need = &Need{Call: call, Listed: unanswered.Blank.Known(), Reached: reached}
		s.needs[call], s.Needs = need, append(s.Needs, need)
		s.counts[place]++
	}
	if place.Known() && !slices.Contains(need.Places, place) {
		need.Places = append(need.Places, place)
	}
}

// Questions are the needs that the mocks do not list yet. A mocks file ends up in Git, so they hold no secrets.
func (s *Survey) Questions() []mocks.Question {
	var questions []mocks.Question
	here, _ := os.Getwd() // without it, paths stay whole
	index := map[mocks.Call]int{}
	for _, need := range s.Needs {
		if need.Listed {
			continue
		}
		call := need.Call
		for _, part := range []*string{&call.Args, &call.Keywords} {
			if s.masker.Mask(*part) != *part {
				*part = ""
			}
		}
		at, asked := index[call]
		if !asked {
			at, index[call] = len(questions), len(questions)
			questions = append(questions, mocks.Question{Call: call})
		}
		for _, place := range need.Places {
			comment := strings.TrimPrefix(place.String(), here+string(os.PathSeparator))
			if !need.Reached {
				comment += " (not reached)"
			}
			if !slices.Contains(questions[at].Comments, comment) {
				questions[at].Comments = append(questions[at].Comments, comment)
			}
		}
	}
	return questions
}
