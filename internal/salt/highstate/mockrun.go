package highstate

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// step is a chunk in a mock run.
type step struct {
	*Chunk
	*progress
	requisites []requisite
	read       bool
	open       int  // how many visits to it are under way
	onTrial    bool // a prereq has asked whether it would change anything
	awaited    bool // it has a prereq on a state that has been reached
	wasReady   bool // in a graph, it or its trial has nothing left to wait for
}

// progress is shared by chunks that Salt cannot tell apart.
type progress struct {
	result, trial *outcome
	round         int // the round in which it was last begun
}

// outcome is the result of a mocked state, which never changes anything.
type outcome struct {
	failed, called, skipped bool
	uncallable              bool // it has no function, or lacks an argument
	comment, warning        string
	number                  int
}

// mockRunOptions is what a run with mock=True does beyond following requisites.
type mockRunOptions struct{ failhard, checksCalls bool }

// mockRun walks the chunks as a run with mock=True does.
type mockRun struct {
	mockRunOptions
	targets
	problems
	fatal       error // a fault that ends Salt's run with no results
	stopped     error // such a fault that it finds before it runs any state
	finished    []*step
	lostListens []requisite // those that name nothing
	path        []*step     // the states that are waiting, outermost first
	round       int         // counts the states that the run itself has begun
	count       int
	halted      bool
}

const (
	recursiveComment = "Recursive requisite found"
	noChangesComment = "No changes detected"
	// maxPasses is how often a state's requisites are followed before they count as a cycle.
	maxPasses = 20
)

func (r *Result) runMocked(chunks []Chunk, options mockRunOptions) *mockRun {
	run := &mockRun{mockRunOptions: options}
	if r.rt.States.Requisites.Graph {
		run.walkGraph(r.newGraph(chunks))
	} else {
		run.walkChunks(r.newTargets(chunks))
	}
	for _, s := range run.steps {
		run.checkListens(s)
	}
	return run
}

// walkChunks takes the states by their order, and follows each one's requisites when it comes to them.
func (r *mockRun) walkChunks(all targets) {
	r.targets = all
	for _, s := range r.steps {
		r.round++
		if s.result == nil && !r.halted {
			r.visit(s)
		}
	}
}

// walkGraph never has a requisite to follow, since each node comes after them.
func (r *mockRun) walkGraph(g *graph) {
	r.targets, r.problems, r.stopped = g.targets, g.problems, g.err()
	r.fatal = r.stopped
	for _, n := range g.ordered {
		if n.result != nil || r.halted {
			continue
		}
		n.step.requisites, n.onTrial = n.requisites(), n.isTrial
		r.attempt(n.step)
		if n.isTrial {
			n.trial = cmp.Or(n.trial, n.result)
		}
		r.checkFailhard(n.step)
	}
	for _, n := range g.nodes {
		if n.waiting > 0 && n.result == nil {
			r.settle(n.step, &outcome{failed: true, comment: recursiveComment})
		}
	}
}

// abort records a fault that Salt does not survive. The mock run goes on, to find any others.
func (r *mockRun) abort(err error) {
	r.add(err)
	r.fatal = errors.Join(r.fatal, err)
}

// visit runs a state, after whatever it waits for.
func (r *mockRun) visit(s *step) {
	if s.open == maxPasses {
		// A state that has a prereq on it is never marked as begun, so Salt recurses until Python stops it.
		r.fatal = errors.Join(r.fatal, r.failCycle(r.path[len(r.path)-1], s))
		r.settle(s, &outcome{failed: true, comment: recursiveComment})
		return
	}
	r.path, s.open = append(r.path, s), s.open+1
	r.readRequisites(s)
	for pass := 1; r.attempt(s); pass++ {
		if pass == maxPasses {
			cycle := r.failCycle(s, s)
			if !r.rt.States.Requisites.LimitsPasses {
				r.fatal = errors.Join(r.fatal, cycle)
			}
			r.count-- // Salt gives the next state the same number
			break
		}
	}
	r.path, s.open = r.path[:len(r.path)-1], s.open-1
	r.checkFailhard(s)
}

func (r *mockRun) checkFailhard(s *step) {
	if r.failhard && s.result != nil && s.result.failed {
		own := s.Data.Get("failhard")
		general := own == nil || !r.rt.States.Requisites.StateOverridesFailhard
		r.halted = r.halted || value.Truthy(own) || general && value.Truthy(r.option("failhard"))
	}
}

func (r *mockRun) readRequisites(s *step) {
	if s.read {
		return
	}
	var err error
	if s.requisites, err = r.requisitesOf(s); err != nil {
		r.abort(source.Place(s.Pos, err))
	}
	s.read = true
	for _, q := range s.requisites {
		if q.group.lost() && (!q.null || !r.rt.States.Requisites.NullIsMet) {
			r.add(r.lostError(s, q))
		}
	}
}

// attempt settles a state, or else follows its requisites and asks for another attempt.
func (r *mockRun) attempt(s *step) (again bool) {
	if err := r.rt.Budget.Step(); err != nil {
		r.abort(err)
		r.halted = true
		return false
	}
	if !value.Truthy(s.Data.Get("prerequired")) {
		s.round = r.round
	}
	saysNotRun := r.rt.States.Requisites.Graph
	switch r.judge(s) {
	case unmet:
		return r.follow(s)
	case requisiteFailed:
		if s.trial == nil {
			s.trial = &outcome{failed: true, skipped: saysNotRun, comment: "One or more requisite failed: " + strings.Join(failedRequisites(s), ", ")}
		}
		r.settle(s, s.trial)
	case noChangeAhead:
		s.trial = &outcome{skipped: saysNotRun, comment: noChangesComment}
		r.settle(s, s.trial)
	case nothingFailed:
		r.settle(s, &outcome{skipped: true, comment: "State was not run because onfail req did not change"})
	case nothingChanged:
		r.settle(s, &outcome{skipped: true, comment: "State was not run because none of the onchanges reqs changed"})
	case met:
		r.call(s)
	}
	return false
}

func mocked() *outcome { return &outcome{called: true, comment: "Not called, mocked"} }

func (r *mockRun) call(s *step) {
	o := mocked()
	if r.checksCalls {
		var err error
		if o, err = r.mockCall(s.Chunk); err != nil {
			r.abort(err)
		}
	}
	if s.onTrial {
		s.trial, s.onTrial = o, false
		return
	}
	r.settle(s, o)
}

func (r *mockRun) settle(s *step, o *outcome) {
	if s.result == nil {
		r.finished = append(r.finished, s)
	}
	s.result, o.number = o, r.count
	r.count++
}

// checkListens finds the listens that name nothing. Salt notices a listen_in only once it fires.
func (r *mockRun) checkListens(s *step) {
	for _, kind := range []string{"listen", "listen_in"} {
		if s.Data.Get(kind) == nil {
			continue
		}
		listens, err := r.appendRequisites(nil, s, kind)
		if err != nil {
			r.abort(source.Place(s.Pos, err))
		}
		for _, q := range listens {
			if isText(q.item) || r.hears(q) {
				continue
			}
			r.add(r.lostError(s, q))
			known := slices.ContainsFunc(r.lostListens, func(other requisite) bool { return other.group == q.group })
			if kind == "listen" && !known {
				r.lostListens = append(r.lostListens, q)
			}
		}
	}
}
