package highstate

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// MissingSLSError is an SLS that a top file, an include or the caller named and no root holds.
type MissingSLSError struct{ Name, Env string }

func (e *MissingSLSError) Error() string {
	return fmt.Sprintf("no SLS matches '%s' in the environment '%s'", e.Name, e.Env)
}

// ErrorKind implements source.Kinded.
func (*MissingSLSError) ErrorKind() source.Kind { return source.MissingSLS }

// MissingSourceError is a file state's salt:// source that no root holds. It is an fs.ErrNotExist.
type MissingSourceError struct{ URL, Env string }

func (e *MissingSourceError) Error() string {
	return fmt.Sprintf("the source %s was not found in the environment '%s'", e.URL, e.Env)
}

func (*MissingSourceError) Unwrap() error { return fs.ErrNotExist }

// ErrorKind implements source.Kinded.
func (*MissingSourceError) ErrorKind() source.Kind { return source.MissingSource }

// MissingRequisiteError is a requisite, or an extension, that points at no state.
type MissingRequisiteError struct {
	ID     string // the state that has the requisite; empty for an extension
	Kind   string // such as "require", "watch_in" or "extend"
	Module string // the target's module, or "sls"; empty if none was given
	Target string
}

func (e *MissingRequisiteError) Error() string {
	if e.ID == "" {
		return fmt.Sprintf("cannot extend '%s': no state has that ID or name", e.Target)
	}
	target := e.Target
	if e.Module != "" {
		target = e.Module + ": " + target
	}
	return fmt.Sprintf("the %s of '%s' names '%s', which matches no state", e.Kind, e.ID, target)
}

// ErrorKind implements source.Kinded.
func (e *MissingRequisiteError) ErrorKind() source.Kind {
	if e.ID == "" {
		return source.MissingExtend
	}
	return source.MissingRequisite
}

// RequisiteCycleError is a ring of states, each of which waits for the next.
type RequisiteCycleError struct{ IDs []string }

func (e *RequisiteCycleError) Error() string {
	return "recursive requisite: " + strings.Join(e.IDs, " -> ") + " -> " + e.IDs[0]
}

// ErrorKind implements source.Kinded.
func (*RequisiteCycleError) ErrorKind() source.Kind { return source.RequisiteCycle }

// wait is a state in a cycle, and the place of the requisite by which it waits for the next.
type wait struct {
	id  string
	pos source.Pos
}

// ringError is placed at the requisite that closes a cycle, with a note on each of the others.
func ringError(ring []wait) *source.Error {
	cycle := &RequisiteCycleError{}
	err := source.Place(ring[len(ring)-1].pos, cycle)
	for i, member := range ring {
		cycle.IDs = append(cycle.IDs, member.id)
		if i+1 < len(ring) {
			err = err.WithNote(member.pos, "'%s' waits for '%s' at", member.id, ring[i+1].id)
		}
	}
	return err
}

// RunStoppedError is a fault in one requisite for which a Salt with a requisite graph runs no state.
// Its Cause is usually a MissingRequisiteError or a RequisiteCycleError.
type RunStoppedError struct {
	Release string
	Cause   error
}

func (e *RunStoppedError) Error() string {
	return fmt.Sprintf("%v, so Salt %s runs no state at all", e.Cause, e.Release)
}

func (e *RunStoppedError) Unwrap() error { return e.Cause }

// problems gathers failures, so that one run reports them all.
type problems []error

// mostProblems bounds a report, since YAML's aliases can repeat one mistake millions of times.
const mostProblems = 1000

func (p problems) full() bool { return len(p) > mostProblems }

func (p *problems) add(err error) {
	if len(*p) == mostProblems && err != nil {
		err = fmt.Errorf("there are more failures than these %d", mostProblems)
	}
	if err != nil && !p.full() {
		*p = append(*p, err)
	}
}

func (p *problems) addf(pos source.Pos, format string, args ...any) problem {
	err := source.Errorf(pos, format, args...).WithKind(source.InvalidState)
	p.add(err)
	return problem{err}
}

// problem is a failure that is already listed, and can still be explained.
type problem struct{ listed *source.Error }

func (p problem) WithHint(hint string) { p.listed.Hint = hint }

func (p problem) WithNote(pos source.Pos, text string) problem {
	p.listed.Notes = append(p.listed.Notes, source.Note{Pos: pos, Text: text})
	return p
}

func (p problems) err() error { return errors.Join(p...) }

// suggestionsPerJob bounds the searches for a similar name, since each reads every name.
const suggestionsPerJob = 25

// missing places the failure to find name, with the closest candidate as a hint, or else the fallback.
func (j *job) missing(pos source.Pos, cause error, name string, candidates iter.Seq[string], fallback string) *source.Error {
	err := source.Place(pos, cause).WithHint(fallback)
	j.suggestions++
	if j.suggestions <= suggestionsPerJob {
		if hint := source.DidYouMean(name, candidates); hint != "" {
			err.Hint = hint
		}
	}
	return err
}

// lazily puts off listing the candidates, since only the first few failures get a suggestion.
func lazily(list func() []string) iter.Seq[string] {
	return func(yield func(string) bool) { slices.Values(list())(yield) }
}
