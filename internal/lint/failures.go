package lint

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/lint/finding"
	"github.com/saltrender/saltrender/internal/lint/static"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

// takeFailures reports what the later side fails. Of a spare SLS it reports only what no context could mend.
func (s *survey) takeFailures(r *run) {
	for _, failure := range slices.Concat(r.after.Failures, r.after.Unserved) {
		err := source.Place(source.Pos{}, failure.Err)
		err.Pos = s.to.Origin(err.Pos)
		rule, absent := s.classify(err)
		switch {
		case convert.Refused(err) && rule != hazard.PythonRepr:
			s.skip(err)
			if failure.Stage == fleet.PillarStage {
				s.refusal = cmp.Or(s.refusal, err)
			}
		case r.Spare && !r.breaksAt(failure.Err.Pos) && !s.needsNoContext(rule, absent, err):
			if failure.Stage != fleet.RequisiteStage && absent == "" {
				s.skip(err)
			}
		default:
			s.add(r.Trial, rule, err.Pos, func() *sighting {
				s.learnFailure(err, failure.Stage)
				found := &sighting{Finding: finding.Finding{Rule: rule, Pos: err.Pos, Message: finding.Describe(err)}, inferred: true}
				found.joins = rule == hazard.RenderError && source.KindOf(err) == source.MissingPillarKey
				if !r.breaksAt(failure.Err.Pos) {
					found.absent = absent
				}
				if missing, isSLS := errors.AsType[*highstate.MissingSLSError](err); isSLS {
					found.absentSLS = missing.Name
				}
				return found
			})
		}
	}
}

func (s *survey) skip(err *source.Error) {
	if key := err.Pos.String(); s.unchecked[key] == nil {
		s.unchecked[key] = err
	}
}

// breaksAt reports whether the earlier side does not have the failure at a place.
func (r *run) breaksAt(pos source.Pos) bool {
	return slices.ContainsFunc(r.differences, func(d diff.Difference) bool {
		return d.Kind == diff.Breaks && d.Pos.File == pos.File && d.Pos.Line() == pos.Line()
	})
}

// classify is a failure's rule, and the state that it misses, if any.
func (s *survey) classify(err *source.Error) (rule hazard.Rule, absent string) {
	if missing, is := errors.AsType[*highstate.MissingRequisiteError](err); is {
		rule = hazard.MissingRequisite
		if missing.ID == "" {
			rule = hazard.MissingExtend
		}
		return rule, missing.Target
	}
	switch {
	case is[*highstate.MissingSLSError](err):
		return hazard.MissingInclude, ""
	case is[*highstate.MissingSourceError](err):
		return hazard.MissingSource, ""
	case is[*highstate.RequisiteCycleError](err):
		return hazard.RequisiteCycle, ""
	case source.KindOf(err) == source.PrintsAddress:
		return hazard.PythonRepr, ""
	case err.Rendered.Known():
		return hazard.SyntaxError, ""
	case value.Caught(err, value.UndefinedError) && s.setInEarlierPass(err.Pos):
		return hazard.LoopScope, ""
	}
	rule = hazard.OfFailure(err)
	if finding.SeverityOf(rule) == "" {
		rule = hazard.RenderError
	}
	return rule, ""
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// setInEarlierPass reports whether the variable at a place is set further down in a loop around it.
func (s *survey) setInEarlierPass(pos source.Pos) bool {
	if !pos.Known() || s.bench.To.Checker.Dialect().Jinja.FunctionScope {
		return false
	}
	body := s.parse(pos.File)
	around := body.Around(pos.Offset)
	for node := range body.All() {
		set, isSet := node.(*syntax.Set)
		if !isSet || set.Start < pos.Offset {
			continue
		}
		if name, isName := set.Target.(*syntax.Name); !isName || !strings.HasPrefix(pos.File.Text[pos.Offset:], name.Name) {
			continue
		}
		for _, enclosing := range body.Around(set.Start) {
			if _, isLoop := enclosing.(*syntax.For); isLoop && slices.Contains(around, enclosing) {
				return true
			}
		}
	}
	return false
}

// needsNoContext reports whether a spare SLS would fail like this with any pillar, beside any other SLS.
func (s *survey) needsNoContext(rule hazard.Rule, absent string, err *source.Error) bool {
	if !err.Pos.Known() {
		return false
	}
	before, after := err.Pos.SplitLine()
	literal := !strings.Contains(before+after, "{{")
	switch rule {
	case hazard.RenderError, hazard.PythonRepr:
		return false
	case hazard.SyntaxError, hazard.MissingInclude, hazard.MissingSource:
		return literal
	case hazard.MissingRequisite, hazard.MissingExtend:
		return literal && !strings.ContainsAny(absent, "*?[")
	}
	return true
}

// stateExists tests whether any SLS has a name, or may declare a state with it.
func (s *survey) stateExists() func(name string) bool {
	patterns := sync.OnceValue(func() (globs []string) {
		for _, file := range s.templates {
			for name := range static.Declared(file) {
				if !strings.Contains(name, "*") {
					s.declared[name] = true
				} else if len(strings.Trim(name, "*/-_. ")) > 0 {
					globs = append(globs, name)
				}
			}
			if static.IsSLS(file) {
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
