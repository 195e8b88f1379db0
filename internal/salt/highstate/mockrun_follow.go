package highstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// follow visits the states that s waits for, and reports whether s should be attempted again.
func (r *mockRun) follow(s *step) (again bool) {
	followed := slices.DeleteFunc(slices.Clone(s.requisites), func(q requisite) bool {
		return q.kind == "onfail_all" || q.kind == "prerequired" && s.onTrial
	})
	for _, q := range followed {
		if strings.HasPrefix(q.kind, "prereq") {
			for _, other := range q.group.steps {
				other.onTrial = other.onTrial || q.kind == "prereq"
				other.awaited = other.awaited || q.kind == "prerequired" && q.module != "sls"
			}
		}
	}
	if comment := lostComment(followed); comment != "" {
		r.failLost(s, comment)
		return false
	}
	for _, q := range followed {
		if q.group.settled == nil && !r.visitAll(s, q.group.steps) {
			return false
		}
	}
	switch {
	case !s.onTrial:
		return true
	case r.rt.States.Requisites.ChainsTrials && r.judge(s) == noChangeAhead:
		s.trial = &outcome{skipped: true, comment: noChangesComment}
		r.count++
	default:
		r.call(s)
	}
	return false
}

// visitAll reports whether s can go on afterwards.
func (r *mockRun) visitAll(s *step, others []*step) bool {
	for _, other := range others {
		switch {
		case other.result != nil:
		case other.round != r.round:
			r.visit(other)
			if r.halted {
				return false
			}
		case !other.awaited:
			_ = r.failCycle(s, other) // It is among the problems, and the run goes on.
			return false
		default:
			if s.trial == nil {
				other.trial, s.onTrial = mocked(), false
			}
			return false
		}
	}
	return true
}

func (r *mockRun) failLost(s *step, comment string) {
	lost := &outcome{failed: true, comment: comment}
	if s.onTrial {
		s.trial = lost
		r.count++
		return
	}
	r.settle(s, lost)
}

// failCycle fails s, which waits for a state that is itself waiting.
func (r *mockRun) failCycle(s, waiting *step) *source.Error {
	start := len(r.path) - 1
	for start > 0 && r.path[start].progress != waiting.progress {
		start--
	}
	var ring []wait
	for i := start; i < len(r.path)-1; i++ {
		ring = append(ring, wait{r.path[i].ID, posOfWait(r.path[i], r.path[i+1])})
	}
	err := ringError(append(ring, wait{s.ID, posOfWait(s, waiting)}))
	r.add(err)
	r.settle(s, &outcome{failed: true, comment: recursiveComment})
	return err
}

// posOfWait is the place of the requisite by which s waits for another state.
func posOfWait(s, other *step) source.Pos {
	for _, q := range s.requisites {
		if slices.Contains(q.group.steps, other) {
			return cmp.Or(q.pos(), s.Pos)
		}
	}
	return s.Pos
}
