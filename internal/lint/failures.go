package lint

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/lint/static"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

// takeFailures reports what the later side fails. Of an unreached SLS it reports only what no context could mend.
func (s *search) takeFailures(r *run) {
	for _, failure := range slices.Concat(r.after.Failures, r.after.Unserved) {
		err := source.Place(source.Pos{}, failure.Err)
		err.Pos = s.to.Origin(err.Pos)
		rule, absent := s.classify(err)
		switch {
		case convert.Refused(err) && rule != rules.PythonRepr:
			s.skip(err)
			if failure.Stage == fleet.PillarStage {
				s.refusal = cmp.Or(s.refusal, err)
			}
		case r.Unreached && !r.breaksAt(failure.Err.Pos) && !s.isCertain(r, &failure) &&
			(!rule.Unreached.HoldsAt(err.Pos) || strings.ContainsAny(absent, "*?[")):
			if failure.Stage != fleet.RequisiteStage && absent == "" {
				s.skip(err)
			}
		default:
			s.add(r.Trial, rule, err.Pos, func() *fleetFinding {
				s.learnFailure(err, failure.Stage)
				found := &fleetFinding{Finding: check.Finding{Rule: rule, Pos: err.Pos, Message: check.Describe(err)}, inferred: true}
				found.joins = rule == rules.RenderError && source.KindOf(err) == source.MissingPillarKey
				if !r.breaksAt(failure.Err.Pos) {
					found.absent = absent
				}
				found.formula = failure.Formula
				return found
			})
		}
	}
}

func (s *search) skip(err *source.Error) {
	if key := err.Pos.String(); s.unchecked[key] == nil {
		s.unchecked[key] = err
	}
}

// breaksAt reports whether the earlier side does not have the failure at a place.
func (r *run) breaksAt(pos source.Pos) bool {
	onLine := func(other source.Pos) bool { return other.Path() == pos.Path() && other.Line() == pos.Line() }
	// diff also calls it a break when the same bad requisite comes to stop the whole run.
	return slices.ContainsFunc(r.differences, func(d diff.Difference) bool { return d.Kind == diff.Breaks && onLine(d.Pos) }) &&
		!slices.ContainsFunc(r.before.Failures, func(f fleet.Failure) bool { return f.Stage == fleet.RequisiteStage && onLine(f.Err.Pos) })
}

// classify is a failure's rule, and the state that it misses, if any.
func (s *search) classify(err *source.Error) (rule *check.Rule, absent string) {
	failure := &check.Failure{Err: err, Dialect: s.bench.To.Checker.Dialect()}
	if err.Pos.Known() {
		failure.Place = check.Place{Tree: s.parse(err.Pos.File), Offset: err.Pos.Offset}
	}
	if missing, is := errors.AsType[*highstate.MissingRequisiteError](err); is {
		absent = missing.Target
	}
	return rules.OfFailure(failure), absent
}

// stateExists tests whether any SLS has a name, or may declare a state with it.
func (s *search) stateExists() func(name string) bool {
	patterns := sync.OnceValue(func() (globs []string) {
		for _, file := range s.templates {
			for name := range static.Declared(file) {
				if !strings.Contains(name, "*") {
					s.declared[name] = true
				} else if len(strings.Trim(name, "*/-_. ")) > 0 {
					globs = append(globs, name)
				}
			}
			if check.IsSLS(file) {
				s.declared[fileroots.SLSName(file.Name)] = true
			}
		}
		slices.Sort(globs)
		return slices.Compact(globs)
	})
	return func(name string) bool {
		globs := patterns()
		return s.declared[name] || slices.ContainsFunc(globs, func(glob string) bool { return pyre.Fnmatch(name, glob) })
	}
}
