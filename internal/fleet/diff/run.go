package diff

import (
	"context"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
)

// alsoShown bounds the changes that one finding describes.
const alsoShown = 20

// Options are those of one comparison of a fleet.
type Options struct {
	From, To    string // the sides' names
	Shard       fleet.Shard
	Accept      project.Patterns
	ShowSecrets bool
	Done        func() // if set, it is called after each minion
}

// Outcomes gives what a minion gets before and after. It is called from several goroutines.
type Outcomes func(fleet.Member) (before, after *fleet.Outcome, err error)

// Run compares the two outcomes of every minion.
func Run(ctx context.Context, minions fleet.Fleet, options Options, outcomes Outcomes) (*Report, error) {
	r := &run{Options: options, report: newReport(options.From, options.To), found: map[string]int{}, accepted: map[string]bool{}}
	r.report.Shard, r.report.Unanswered = options.Shard.String(), append(r.report.Unanswered, minions.Unanswered...)
	err := fleet.Each(ctx, minions.Members, func(m fleet.Member) (*verdict, error) {
		before, after, err := outcomes(m)
		if err != nil {
			return nil, err
		}
		return r.judge(m.Name, before, after), nil
	}, r.collect)
	r.report.sort()
	return r.report, err
}

type run struct {
	Options
	comparer Comparer
	report   *Report
	found    map[string]int // the index of each finding, by its fingerprint
	accepted map[string]bool
}

// verdict is one minion's differences, by their fingerprints.
type verdict struct {
	before, after *fleet.Outcome
	groups        map[string][]*Difference
	accepted      []string
}

func (r *run) judge(minion string, before, after *fleet.Outcome) *verdict {
	v := &verdict{before: before, after: after, groups: map[string][]*Difference{}}
	differences := r.comparer.Compare(before, after)
	for i := range differences {
		d := &differences[i]
		if fingerprint := r.comparer.fingerprint(d); r.accepts(d, fingerprint, minion) {
			v.accepted = append(v.accepted, fingerprint)
		} else {
			v.groups[fingerprint] = append(v.groups[fingerprint], d)
		}
	}
	return v
}

func (r *run) accepts(d *Difference, fingerprint, minion string) bool {
	if len(r.Accept) == 0 {
		return false
	}
	fields := map[string]string{
		"fingerprint": fingerprint, "kind": string(d.Kind), "rule": d.Rule.String(),
		"sls": d.SLS, "state": d.State, "file": d.File, "cause": d.Pos.Path(), "minion": minion,
	}
	return r.Accept.Match(func(name string) string { return fields[name] })
}

func (r *run) collect(m fleet.Member, v *verdict) error {
	r.report.Covered = append(r.report.Covered, m.Name)
	for _, fingerprint := range v.accepted {
		if !r.accepted[fingerprint] {
			r.accepted[fingerprint], r.report.Accepted = true, append(r.report.Accepted, fingerprint)
		}
	}
	var masker *secrets.Masker
	for fingerprint, group := range v.groups {
		at, known := r.found[fingerprint]
		if !known {
			if masker == nil && !r.ShowSecrets {
				masker = v.masker()
			}
			at, r.found[fingerprint] = len(r.report.Findings), len(r.report.Findings)
			r.report.Findings = append(r.report.Findings, r.newFinding(fingerprint, group, masker))
		}
		r.report.Findings[at].Minions = append(r.report.Findings[at].Minions, m.Name)
	}
	if r.Done != nil {
		r.Done()
	}
	return nil
}

// masker knows the secrets of both sides, also those of a pillar that did not load.
func (v *verdict) masker() *secrets.Masker {
	m := secrets.New()
	for _, side := range []*fleet.Outcome{v.after, v.before} {
		side.Teach(m)
	}
	return m
}

// newFinding leads with a file's change, which is what users can judge best.
func (r *run) newFinding(fingerprint string, group []*Difference, m *secrets.Masker) Finding {
	if at := slices.IndexFunc(group, func(d *Difference) bool { return d.File != "" }); at > 0 {
		group = slices.Concat(group[at:at+1], group[:at], group[at+1:])
	}
	first := group[0]
	finding := Finding{Kind: first.Kind, Change: first.change(m), Fingerprint: fingerprint, Omitted: max(len(group)-1-alsoShown, 0)}
	for _, d := range group[1 : len(group)-finding.Omitted] {
		finding.Also = append(finding.Also, d.change(m))
	}
	finding.Cause = Cause{File: first.Pos.Path(), Line: first.Pos.Line()}
	if first.Rule != nil {
		finding.Cause.Rule, finding.Cause.Explanation = first.Rule.Name, first.Rule.Explanation
	}
	if first.Pos.Known() {
		finding.Cause.Text = m.Mask(r.comparer.lineAt(first.Pos, first.inPillar && m != nil).text)
	}
	return finding
}

func (d *Difference) change(m *secrets.Masker) Change {
	change := d.describe(m)
	change.SLS, change.State, change.File = m.Mask(d.SLS), m.Mask(d.State), m.Mask(d.File)
	change.Argument, change.Pillar, change.Summary = m.Mask(d.Argument), m.Mask(d.Pillar), m.Mask(change.Summary)
	return change
}
