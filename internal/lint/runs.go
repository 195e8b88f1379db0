package lint

import (
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/lint/observe"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// run is a trial on both sides.
type run struct {
	trial.Trial
	before, after    *trial.Result   // the same, if there is one side
	findings         []check.Finding // of the rules that look at the later side's whole result
	differences      []diff.Difference
	earlierMisprints map[trial.Place][]*check.Misprint // made when first needed
}

func (s *search) run(t trial.Trial) (*run, error) {
	c, err := s.bench.Prepare(t)
	if err != nil {
		return nil, err
	}
	r := &run{Trial: t}
	keepAccount := func(session *session.Session, _ *observe.Log) {
		if t.Unreached || s.Coverage != nil {
			session.KeepAccount()
		}
	}
	if r.after, err = s.to.Run(c, keepAccount); err != nil {
		return nil, err
	}
	r.findings, r.before = r.after.Check(), r.after
	if s.bench.From != s.bench.To {
		if r.before, err = s.from.Run(c, nil); err != nil {
			return nil, err
		}
		r.differences = s.bench.Compare(r.before.Outcome, r.after.Outcome)
	}
	return r, nil
}

// take adds what a run shows.
func (s *search) take(r *run) {
	s.note(r.after)
	if r.before != r.after {
		r.before.Teach(s.masker)
	}
	s.masker.ForgetTexts()
	for i := range r.after.Misprints {
		m := &r.after.Misprints[i]
		pos := s.to.Origin(m.Site.Pos)
		s.add(r.Trial, m.Rule, pos, func() *fleetFinding { return s.misprinted(m, pos) })
	}
	for _, f := range r.findings {
		f = s.to.OriginOf(f)
		if !r.Unreached || f.Rule.Unreached.HoldsAt(f.Pos) {
			s.add(r.Trial, f.Rule, f.Pos, func() *fleetFinding { return &fleetFinding{Finding: f, inferred: f.Rule.Consequence} })
		}
	}
	s.takeFailures(r)
	for i := range r.differences {
		s.takeDifference(r, &r.differences[i])
	}
}

func (s *search) misprinted(m *check.Misprint, pos source.Pos) *fleetFinding {
	if f, ok := m.Finding(pos, s.parse(pos.File).At(pos.Offset)); ok {
		return &fleetFinding{Finding: f}
	}
	return nil
}

// misprintedBefore is the earlier side's misprint at a place, or nil. Its result changes because the later side has none.
func (s *search) misprintedBefore(r *run, pos source.Pos) *fleetFinding {
	if r.earlierMisprints == nil {
		r.earlierMisprints = map[trial.Place][]*check.Misprint{}
		for i := range r.before.Misprints {
			m := &r.before.Misprints[i]
			place := s.bench.PlaceOf(s.from.Origin(m.Site.Pos))
			r.earlierMisprints[place] = append(r.earlierMisprints[place], m)
		}
	}
	for _, m := range r.earlierMisprints[s.bench.PlaceOf(pos)] {
		// Another revision may have other text at the same place.
		if own := s.from.Origin(m.Site.Pos); own.File.Line(own.Line()) == pos.File.Line(pos.Line()) {
			if found := s.misprinted(m, pos); found != nil {
				found.Message, found.inferred = "on "+s.From.Name+", "+found.Message, true
				return found
			}
		}
	}
	return nil
}

// note learns from a result which files are templates, which states exist and what is secret.
func (s *search) note(result *trial.Result) {
	result.Teach(s.masker)
	s.gaveStates = s.gaveStates || len(result.States) > 0
	s.started = s.started || !result.Failed(fleet.PillarStage)
	for file := range result.Read {
		s.read[file] = true
	}
	isTemplate := func(file *source.File) {
		if file == nil || file.Path == "" {
			return
		}
		// Of several links to one file, the same is always chosen.
		if id := s.bench.Identify(file); result.Read[id] && (s.rendered[id] == nil || file.Path < s.rendered[id].Path) {
			s.rendered[id] = s.to.Origin(file.At(0)).File
		}
	}
	for file := range result.Rendered {
		isTemplate(file)
	}
	for _, failure := range result.Failures {
		// The tree's own Python fails in files that are none.
		if !strings.HasSuffix(failure.Err.Pos.Path(), ".py") {
			isTemplate(failure.Err.Pos.File)
		}
	}
	for i := range result.States {
		s.declared[result.States[i].ID], s.declared[result.States[i].Name] = true, true
	}
	s.noteHidden(result.Outcome)
}

// takeDifference reports a silent change between the sides, if its cause is one of lint's hazards.
func (s *search) takeDifference(r *run, d *diff.Difference) {
	if d.Kind != diff.Changes && d.Kind != diff.Reordered || !d.Pos.Known() || !d.Rule.InLint() {
		return
	}
	pos := s.to.Origin(s.from.Origin(d.Pos))
	s.add(r.Trial, d.Rule, pos, func() *fleetFinding {
		if found := s.misprintedBefore(r, pos); found != nil {
			return found
		}
		node := s.parse(pos.File).At(pos.Offset)
		if _, isLoop := node.(*syntax.For); !isLoop && d.Kind == diff.Reordered && d.File+d.Argument+d.Pillar == "" {
			return nil // requisites and includes move states too
		}
		f := check.Finding{Rule: d.Rule, Pos: pos, Message: fmt.Sprintf("%s differs between %s and %s", subjectOf(d), s.From.Name, s.To.Name)}
		if d.Rule.Repairs != nil {
			f.Repairs = d.Rule.Repairs(pos.File, node)
		}
		return &fleetFinding{Finding: f, inferred: true}
	})
}

func subjectOf(d *diff.Difference) string {
	switch {
	case d.Pillar != "":
		return "the pillar " + d.Pillar
	case d.File != "":
		return "the file " + d.File
	case d.Argument != "":
		return "the argument " + d.Argument + " of " + d.State
	case d.Kind == diff.Reordered:
		return "the order of the states"
	}
	return "the state " + d.State
}
