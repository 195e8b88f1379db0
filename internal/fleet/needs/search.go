// Package needs finds all that a tree needs from outside: answers to host calls, keys of the pillar, grains, and other formulas.
//
// A render stops at the first thing that it lacks, so a search renders with placeholders for those.
// What comes out is thrown away; only what was asked for is kept.
package needs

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
	"github.com/saltrender/saltrender/internal/source/account"
)

// callsPerPlace bounds the entries for a call whose arguments differ for each minion of a fleet.
const callsPerPlace = 50

// mostRounds ends the search where templates want two shapes of one key.
const mostRounds = 300

// Search is what has been found so far. It belongs to one goroutine.
type Search struct {
	// Needs are the unanswered calls, in the order they were met.
	Needs []*Need
	// Formulas gives, for each top folder that no root has, the places that ask for it.
	Formulas map[string][]source.Pos
	// Failures are the other failures, past which there may be more calls.
	Failures []*source.Error
	// Stops are the places past which no placeholder would do.
	Stops []source.Pos

	keys    *absentKeys
	side    fleet.Side
	masker  *secrets.Masker
	needs   map[mocks.Call]*Need
	counts  map[source.Pos]int  // of the needs first met at each place
	reached map[source.Pos]bool // the place of every call that a render made
	shapes  map[string]shape    // the placeholder that suits each function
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

// New starts a search. Arguments that hold a secret which masker learns are left out.
func New(side fleet.Side, masker *secrets.Masker) *Search {
	return &Search{
		Formulas: map[string][]source.Pos{}, keys: newAbsentKeys(), side: side, masker: masker, needs: map[mocks.Call]*Need{},
		counts: map[source.Pos]int{}, reached: map[source.Pos]bool{}, shapes: map[string]shape{}, failed: map[string]bool{},
	}
}

// attempt is one render with placeholders.
type attempt struct {
	asked    []placedCall        // each that got a placeholder
	reached  map[source.Pos]bool // the place of every call
	failures []*source.Error
	pillar   *value.Dict
	grains   *value.Dict // nil for a real minion, which has all that it will have
	account  *account.Account
	misses   map[source.Pos]miss // the latest at each place
}

type placedCall struct {
	*mocks.Unanswered
	place source.Pos
}

// gotFurtherThan does not go by failures alone, since an early one hides all that follow it.
func (a attempt) gotFurtherThan(other attempt) bool {
	return len(a.failures) == 0 || cmp.Or(len(a.reached)-len(other.reached), len(other.failures)-len(a.failures)) > 0
}

// Add searches a minion's pillar, states and managed files.
func (s *Search) Add(ctx context.Context, minion session.Minion) error {
	suited := func(function string) shape { return s.shapes[function] }
	best, err := s.tryKeys(ctx, minion, suited)
	for i := 0; i < len(best.asked) && len(best.failures) > 0 && err == nil; i++ {
		function := best.asked[i].Function
		if _, tried := s.shapes[function]; tried {
			continue
		}
		chosen := anything
		for _, other := range otherShapes {
			if len(best.failures) == 0 || err != nil {
				break
			}
			var next attempt
			s.shapes[function] = other
			next, err = s.try(ctx, minion, suited)
			if next.gotFurtherThan(best) {
				best, chosen = next, other
				s.addCalls(best)
			}
		}
		s.shapes[function] = chosen
	}
	if len(best.asked) > 0 && len(best.failures) > 0 && err == nil {
		best, err = s.tryKeys(ctx, minion, suited)
	}
	if len(best.asked)+s.Pillar().Count()+s.Grains().Count() > 0 && err == nil {
		// The other branch of each test of a placeholder.
		s.keys.empty = true
		_, err = s.tryKeys(ctx, minion, func(string) shape { return nothing })
		s.keys.empty = false
	}
	if err == nil {
		s.addFailures(best.failures)
	}
	return err
}

// tryKeys renders until the failures show no more absent keys.
func (s *Search) tryKeys(ctx context.Context, minion session.Minion, shapeFor func(function string) shape) (attempt, error) {
	for round := 0; ; round++ {
		a, err := s.try(ctx, minion, shapeFor)
		s.addCalls(a)
		if err != nil || round == mostRounds || !s.keys.learn(a) {
			return a, err
		}
	}
}

func (s *Search) try(ctx context.Context, minion session.Minion, shapeFor func(function string) shape) (a attempt, err error) {
	session, err := s.side.NewSession(ctx, minion)
	if err != nil {
		return a, err
	}
	defer session.Close()
	s.session, a.account = session, session.KeepAccount()
	rt, inputs := s.session.Runtime(), fleet.WatchInputs(session)
	rt.Host.Warn = func(string) {} // placeholders make it warn of things that are not so
	answer, place := rt.Host.Call, source.Pos{}
	a.reached = map[source.Pos]bool{}
	rt.Env.Calling = func(pos source.Pos) {
		place, a.reached[pos], s.reached[pos] = pos, true, true
	}
	a.misses = noteMisses(rt)
	rt.Host.Call = func(name string, args value.Args) (value.Value, error) {
		result, err := answer(name, args)
		if call, unanswered := errors.AsType[*mocks.Unanswered](err); unanswered {
			// An empty map has no room for the marker.
			if strings.Contains(call.Args, "{}") && slices.ContainsFunc(a.asked, func(earlier placedCall) bool { return shapeFor(earlier.Function) == mapping }) {
				call.Args = marker
			}
			a.asked = append(a.asked, placedCall{call, place})
			return shapeFor(name).placeholder(rt), nil
		}
		return result, err
	}
	var gaps []gap
	if minion.Fleet == nil {
		a.grains = session.Grains()
		gaps = s.keys.grains.gapsIn(a.grains)
	}
	fill(gaps, (*key).sendable)
	pillarErr := session.LoadPillar()
	s.masker.Learn(session.Pillar(), secrets.NoPath)
	s.masker.LearnPillarFailure(pillarErr)
	a.pillar = session.Pillar()
	a.pillar.Delete(value.Str("_errors"))
	fill(append(gaps, s.keys.pillar.gapsIn(a.pillar)...), func(k *key) value.Value { return k.placeholder(rt) })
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

// AddCall adds one that was made before any minion started.
func (s *Search) AddCall(call *mocks.Unanswered) { s.addCall(call, source.Pos{}, true) }

// addCalls is not for an attempt whose placeholder did not suit, since that leads to calls which no minion makes.
func (s *Search) addCalls(a attempt) {
	for _, call := range a.asked {
		s.addCall(call.Unanswered, call.place, true)
	}
}

func (s *Search) addCall(unanswered *mocks.Unanswered, place source.Pos, reached bool) {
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
func (s *Search) Questions() []mocks.Question {
	var questions []mocks.Question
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
			questions = append(questions, mocks.Question{Call: call, Comments: adviceOn(call.Function)})
		}
		for _, place := range need.Places {
			comment := relative(place)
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

// adviceOn says what answers a call that Salt itself makes to the tree's Python.
func adviceOn(function string) []string {
	module, _, _ := strings.Cut(function, ".")
	return map[string][]string{
		"_grains": {"a map of the grains that it adds"},
		"_pillar": {"a map of what it adds to the pillar"},
		"py":      {"what the file's run() returns"},
	}[module]
}

// relative is a place as a file that is committed may name it.
func relative(place source.Pos) string {
	here, _ := os.Getwd() // without it, the path stays whole
	return strings.TrimPrefix(place.String(), here+string(os.PathSeparator))
}

func (s *Search) addFailures(failures []*source.Error) {
	for _, failure := range failures {
		switch formula := fleet.AbsentFormula(failure, s.session.Minion().Files); {
		case s.failed[failure.Error()]:
		case comesOfPlaceholder(failure):
			if failure.Pos.Known() && !slices.Contains(s.Stops, failure.Pos) {
				s.Stops = append(s.Stops, failure.Pos)
			}
		case formula != "":
			s.Formulas[formula] = append(s.Formulas[formula], failure.Pos)
		default:
			s.Failures = append(s.Failures, failure)
		}
		s.failed[failure.Error()] = true
	}
}
