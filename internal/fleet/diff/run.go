package diff

import (
	"cmp"
	"context"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"maps"
	"slices"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
)

// alsoShown bounds the changes that one finding describes.
const alsoShown = 20

// Options are those of one comparison of a fleet.
type Options struct {
	From, To string // the sides' names
	Shard    fleet.Shard
	// Partial says that the minions, with those of any other shards, are only some of the fleet.
	Partial bool
	// OneTree says that only the release differs. A finding is then a hazard at a line, whatever values pass through it.
	OneTree bool
	// Before and After, where they are set, count what the sides render. A Baseline needs After.
	Before, After *coverage.Tally
	Baseline      coverage.Baseline
	Accept        project.Patterns
	ShowSecrets   bool
	Done          func() // if set, it is called after each minion
}

// Outcomes gives what a minion gets before and after. It is called from several goroutines.
type Outcomes func(fleet.Member) (before, after *fleet.Outcome, err error)

// Run compares the two outcomes of every minion.
func Run(ctx context.Context, minions fleet.Fleet, options Options, outcomes Outcomes) (*Report, error) {
	r := &run{Options: options, report: newReport(options.From, options.To), drafts: map[string]*Draft{}}
	r.report.Shard, r.report.Unanswered = options.Shard.String(), append(r.report.Unanswered, minions.Unanswered...)
	err := fleet.Each(ctx, minions.Members, func(m fleet.Member) (*verdict, error) {
		before, after, err := outcomes(m)
		if err != nil {
			return nil, err
		}
		return r.judge(m.Name, before, after), nil
	}, r.collect)
	if err != nil {
		return nil, err
	}
	pending := &Pending{Accept: r.Accept, Partial: r.Partial}
	for _, cause := range slices.Sorted(maps.Keys(r.drafts)) {
		pending.Drafts = append(pending.Drafts, *r.drafts[cause])
	}
	if r.Baseline != nil {
		pending.Gaps = r.Baseline.Gaps(r.After)
	}
	if r.Shard.Count > 1 {
		r.report.Pending = pending
	}
	r.report.settle(pending, r.Partial || r.Shard.Count > 1)
	return r.report, nil
}

type run struct {
	Options
	comparer Comparer
	report   *Report
	drafts   map[string]*Draft // by their causes
}

// verdict is one minion's differences, by their causes.
type verdict struct {
	before, after *fleet.Outcome
	groups        map[string]*group
	reported      map[failureKey]bool // the failures that one side has, and the other has not
}

// group is the differences with one cause.
type group struct {
	open    []*Difference // those that no pattern accepts
	excused bool          // a pattern accepts some
	effects []string
}

func (r *run) judge(minion string, before, after *fleet.Outcome) *verdict {
	v := &verdict{before: before, after: after, groups: map[string]*group{}, reported: map[failureKey]bool{}}
	differences := unknowns(r.comparer.Compare(before, after), before, after)
	masker := sync.OnceValue(v.masker)
	for i := range differences {
		d := &differences[i]
		cause := r.comparer.causeOf(d)
		g := cmp.Or(v.groups[cause], &group{})
		v.groups[cause] = g
		if !r.OneTree {
			if effect := r.comparer.effect(d, before, after, masker()); effect != "" {
				g.effects = append(g.effects, effect)
			}
		}
		if r.accepts(d, cause, minion) {
			g.excused = true
		} else {
			g.open = append(g.open, d)
		}
		if d.Kind == Breaks || d.Kind == Fixed {
			v.reported[keyOf(d.failure)] = true
		}
	}
	return v
}

// accepts tries the patterns on one difference. Unless its cause is its fingerprint, that is not yet known.
func (r *run) accepts(d *Difference, cause, minion string) bool {
	if len(r.Accept) == 0 {
		return false
	}
	finding := Finding{Kind: d.Kind, Change: Change{SLS: d.SLS, State: d.State, File: d.File}, Cause: Cause{File: d.Pos.Path(), Rule: d.Rule.String()}}
	if r.OneTree {
		finding.Fingerprint = cause
	}
	return finding.acceptedBy(r.Accept, minion)
}

func (r *run) collect(m fleet.Member, v *verdict) error {
	r.report.Covered = append(r.report.Covered, m.Name)
	reported := func(failure *fleet.Failure) bool { return v.reported[keyOf(failure)] }
	r.Before.Add(m.Name, v.before, reported)
	r.After.Add(m.Name, cmp.Or(v.after.Unmasked, v.after), reported)
	var masker *secrets.Masker
	for cause, g := range v.groups {
		draft := cmp.Or(r.drafts[cause], &Draft{Finding: Finding{Fingerprint: cause}})
		r.drafts[cause] = draft
		for _, effect := range g.effects {
			draft.addEffect(effect)
		}
		if g.excused {
			draft.Excused = append(draft.Excused, m.Name)
		}
		if len(g.open) == 0 {
			continue
		}
		if len(draft.Minions) == 0 {
			if masker == nil && !r.ShowSecrets {
				masker = v.masker()
			}
			draft.Finding = r.newFinding(cause, g.open, masker)
		}
		draft.Minions = append(draft.Minions, m.Name)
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
