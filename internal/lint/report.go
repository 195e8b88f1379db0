package lint

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// Report is the result of a run, and the format of its JSON. Its secrets are already masked.
type Report struct {
	From      string      `json:"from"`
	To        string      `json:"to"`
	Minions   int         `json:"minions"`
	Templates int         `json:"templates"`
	Findings  []Finding   `json:"findings"` // those that are left
	Repaired  []Finding   `json:"repaired"`
	Unchecked []Unchecked `json:"unchecked"`
}

// Place is empty where it is unknown. Lines and characters count from 1.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Finding is one hazard at one place, for any number of minions.
type Finding struct {
	Rule     string         `json:"rule"`
	Severity check.Severity `json:"severity"`
	Place
	Message string `json:"message"`
	Text    string `json:"text"` // the line
	// Repair is what the line becomes. Unless the finding is a repaired one, it is not proved.
	Repair string `json:"repair,omitempty"`
	// Correction marks a repair that changes the result on the earlier side too, which was mangling the value.
	Correction bool     `json:"correction,omitempty"`
	Minions    []string `json:"minions"` // empty if it was found without rendering
}

// Unchecked is a place past which a template could not be rendered, so that only the static rules saw the rest.
type Unchecked struct {
	Place
	Reason string `json:"reason"`
}

func (l *linter) report(s *search, repaired []repair) Report {
	r := Report{
		From: l.From.Name, To: l.To.Name, Minions: len(l.Members), Templates: len(s.templates),
		Findings: []Finding{}, Repaired: []Finding{}, Unchecked: []Unchecked{},
	}
	reported := map[Place]bool{}
	for _, found := range s.findings {
		var suggestion *check.Repair
		if len(found.Repairs) > 0 {
			suggestion = &found.Repairs[0]
		}
		r.Findings, reported[placeOf(found.Pos)] = append(r.Findings, l.describe(found, suggestion)), true
	}
	for _, done := range repaired {
		f := l.describe(done.fleetFinding, done.claim.Repair())
		f.Correction = done.claim.Corrects()
		r.Repaired = append(r.Repaired, f)
	}
	for _, key := range slices.Sorted(maps.Keys(s.unchecked)) {
		if err := s.unchecked[key]; !reported[placeOf(err.Pos)] {
			l.masker.LearnFailure(err)
			r.Unchecked = append(r.Unchecked, Unchecked{placeOf(err.Pos), l.mask(err.Pos, err.Err.Error())})
		}
	}
	slices.SortStableFunc(r.Repaired, func(a, b Finding) int { return a.compare(b.Place) })
	slices.SortStableFunc(r.Unchecked, func(a, b Unchecked) int { return a.compare(b.Place) })
	return r
}

func placeOf(pos source.Pos) Place {
	return Place{filepath.ToSlash(pos.Path()), pos.Line(), pos.Column()}
}

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.File, other.File), p.Line-other.Line, p.Column-other.Column)
}

func (l *linter) describe(found *fleetFinding, repair *check.Repair) Finding {
	f := Finding{
		Rule: found.Rule.Name, Severity: found.Rule.Severity, Place: placeOf(found.Pos),
		Message: l.mask(found.Pos, found.Text()), Minions: append([]string{}, found.minions...),
	}
	if !found.Pos.Known() {
		return f
	}
	if l.hides(found.Pos.File, f.Line) {
		f.Text = secrets.Hidden
		return f
	}
	before, after := found.Pos.SplitLine()
	f.Text = l.mask(found.Pos, before+after)
	if found.Example != "" && (l.masker == nil || l.mask(found.Pos, found.Sample) == found.Sample && !mentionsSecret(before+after)) {
		f.Message += ": " + found.Example
	}
	if repair != nil {
		head, _ := found.Pos.File.At(repair.Start).SplitLine()
		_, tail := found.Pos.File.At(repair.End).SplitLine()
		f.Repair = l.mask(found.Pos, head+strings.ReplaceAll(repair.Text, "\r\n", "\n")+tail)
	}
	return f
}
