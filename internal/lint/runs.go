package lint

import (
	"fmt"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/lint/finding"
	"github.com/saltrender/saltrender/internal/lint/observe"
	"github.com/saltrender/saltrender/internal/lint/static"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/source"
)

// run is a trial on both sides.
type run struct {
	trial.Trial
	before, after    *trial.Result // the same, if there is one side
	differences      []diff.Difference
	earlierMisprints map[trial.Place][]*observe.Misprint // made when first needed
}

func (s *survey) run(t trial.Trial) (*run, error) {
	c, err := s.bench.Prepare(t)
	if err != nil {
		return nil, err
	}
	r := &run{Trial: t}
	if r.after, err = s.to.Run(c, nil); err != nil {
		return nil, err
	}
	r.after.Inspect(r.after.Outcome)
	r.before = r.after
	if s.bench.From != s.bench.To {
		if r.before, err = s.from.Run(c, nil); err != nil {
			return nil, err
		}
		r.differences = s.bench.Compare(r.before.Outcome, r.after.Outcome)
	}
	return r, nil
}

// take adds what a run shows.
func (s *survey) take(r *run) {
	s.note(r.after)
	if r.before != r.after {
		r.before.Teach(s.masker)
	}
	for i := range r.after.Misprints {
		m := &r.after.Misprints[i]
		pos := s.to.Origin(m.Site.Pos)
		s.add(r.Trial, m.Rule, pos, func() *sighting { return s.misprinted(m, pos) })
	}
	s.takeFailures(r)
	for i := range r.differences {
		s.takeDifference(r, &r.differences[i])
	}
}

func (s *survey) misprinted(m *observe.Misprint, pos source.Pos) *sighting {
	if f, ok := m.Finding(pos, s.parse(pos.File).At(pos.Offset)); ok {
		return &sighting{Finding: f}
	}
	return nil
}

// misprintedBefore is the earlier side's misprint at a place, or nil. Its result changes because the later side has none.
func (s *survey) misprintedBefore(r *run, pos source.Pos) *sighting {
	if r.earlierMisprints == nil {
		r.earlierMisprints = map[trial.Place][]*observe.Misprint{}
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
func (s *survey) note(result *trial.Result) {
	result.Teach(s.masker)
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
		isTemplate(failure.Err.Pos.File)
	}
	for i := range result.States {
		s.declared[result.States[i].ID], s.declared[result.States[i].Name] = true, true
	}
	s.noteHidden(result.Outcome)
}

// takeDifference reports a silent change between the sides, if its cause is one of lint's hazards.
func (s *survey) takeDifference(r *run, d *diff.Difference) {
	if d.Kind != diff.Changes && d.Kind != diff.Reordered || !d.Pos.Known() || finding.SeverityOf(d.Rule) == "" {
		return
	}
	pos := s.to.Origin(s.from.Origin(d.Pos))
	s.add(r.Trial, d.Rule, pos, func() *sighting {
		if found := s.misprintedBefore(r, pos); found != nil {
			return found
		}
		loop, isLoop := s.parse(pos.File).At(pos.Offset).(*syntax.For)
		if !isLoop && d.Kind == diff.Reordered && d.File+d.Argument+d.Pillar == "" {
			return nil // requisites and includes move states too
		}
		f := finding.Finding{Rule: d.Rule, Pos: pos, Message: fmt.Sprintf("%s differs between %s and %s", subjectOf(d), s.From.Name, s.To.Name)}
		if isLoop && d.Rule == hazard.DictOrder {
			f.Repairs = static.Sorted(pos.File, loop)
		}
		return &sighting{Finding: f, inferred: true}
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
