package highstate

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// RunOrder lists the chunks in the order that state.apply would reach them, each after its requisites.
// The error joins a MissingRequisiteError for every requisite that points at nothing and a
// RequisiteCycleError for every cycle. Those states are still listed, where Salt would fail them.
// Where Salt would run nothing for such a fault, a RunStoppedError wraps it. The caller must not change the list.
func (r *Result) RunOrder() ([]Chunk, error) {
	order := r.runOrder()
	return order.chunks, order.err
}

type runOrder struct {
	chunks  []Chunk
	err     error
	stopped error // why Salt would run none of them
}

func (r *Result) runOrder() *runOrder {
	if r.order == nil {
		r.order = r.followRequisites()
	}
	return r.order
}

func (r *Result) followRequisites() *runOrder {
	chunks, err := r.Chunks()
	run := r.runMocked(chunks, mockRunOptions{})
	slices.SortStableFunc(run.finished, func(a, b *step) int { return a.result.number - b.result.number })
	for _, s := range run.steps {
		if s.result == nil && !run.halted {
			run.addf(s.Pos, "Salt never runs '%s': it waits, through a prereq, for a state in a cycle", s.ID)
			run.finished = append(run.finished, s)
		}
	}
	ordered := make([]Chunk, len(run.finished))
	for i, s := range run.finished {
		ordered[i] = *s.Chunk
	}
	// Salt's check of the high data has already found some cycles.
	known := map[string]bool{}
	for _, failure := range source.Split(err) {
		known[cycleKey(failure)] = true
	}
	fresh := slices.DeleteFunc(run.problems, func(failure error) bool { return cycleKey(failure) != "" && known[cycleKey(failure)] })
	return &runOrder{ordered, errors.Join(err, fresh.err()), run.stopped}
}

// turns is RunOrder, and the place in it of each chunk by its Data. A requisite that fails does not change the order.
func (r *Result) turns() (ordered []Chunk, turns map[*value.Dict]int) {
	ordered, _ = r.RunOrder()
	turns = make(map[*value.Dict]int, len(ordered))
	for turn, chunk := range ordered {
		turns[chunk.Data] = turn
	}
	return ordered, turns
}

// stopped is why Salt would run none of the chunks, though they compile, or nil.
func (r *Result) stopped() error {
	if !r.rt.States.Requisites.Graph {
		return nil
	}
	return r.runOrder().stopped
}

func cycleKey(err error) string {
	if cycle := (*RequisiteCycleError)(nil); errors.As(err, &cycle) {
		return strings.Join(slices.Sorted(slices.Values(cycle.IDs)), "\n")
	}
	return ""
}
