package diff

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/fleet/revision"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
)

// Options are those of one comparison of a fleet.
type Options struct {
	From, To         string // the sides' names
	FromSalt, ToSalt fleet.Salt
	Shard            fleet.Shard
	// Partial says that the minions, with those of any other shards, are only some of the fleet.
	Partial bool
	// OneTree says that only the release differs. A finding is then a hazard at a line, whatever values pass through it.
	OneTree bool
	// Before and After, where they are set, count what the sides render. A Baseline needs After.
	Before, After *coverage.Tally
	Baseline      coverage.Baseline
	Accept        project.Patterns
	ShowSecrets   bool
	// Committed is the files whose secrets may go into a fingerprint.
	Committed *revision.Committed
	// Assumed is the other repositories for which a side knows no revision.
	Assumed []revision.Other
	Done    func() // if set, it is called after each minion

	reuse *fleet.Reuse[*verdict]
}

// Outcomes gives what a minion gets before and after. It is called from several goroutines.
type Outcomes func(fleet.Member) (before, after *fleet.Outcome, err error)

// Run compares the two outcomes of every minion.
func Run(ctx context.Context, minions fleet.Fleet, options Options, outcomes Outcomes) (*Report, error) {
	r := &run{Options: options, report: newReport(options.From, options.To, options.FromSalt, options.ToSalt), drafts: map[string]*Draft{}, changes: map[string]*changeSet{}}
	r.comparer.committed = options.Committed
	if !r.ShowSecrets {
		r.secrets = secrets.New()
	}
	r.report.Shard, r.report.Unanswered = options.Shard.String(), append(r.report.Unanswered, minions.Unanswered...)
	err := fleet.Each(ctx, minions.Members, func(m fleet.Member) (*verdict, error) {
		m = m.Loaded()
		if v, found := r.reuse.Find(ctx, m); found {
			return v.reusedFor(m)
		}
		before, after, err := outcomes(m)
		if err != nil {
			return nil, err
		}
		v := r.judge(m.Name, before, after)
		r.reuse.Offer(ctx, m, v, before, after)
		return v, nil
	}, r.collect)
	if err != nil {
		return nil, err
	}
	pending := &Pending{Accept: r.Accept, Partial: r.Partial}
	for _, cause := range slices.Sorted(maps.Keys(r.drafts)) {
		draft := r.drafts[cause]
		r.changes[cause].fill(&draft.Finding)
		draft.maskAgain(r.secrets)
		pending.Drafts = append(pending.Drafts, *draft)
	}
	if !r.OneTree {
		pending.Drafts = append(pending.Drafts, assumedDrafts(r.Assumed)...)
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
	drafts   map[string]*Draft     // by their causes
	changes  map[string]*changeSet // of each draft
	secrets  *secrets.Masker       // of every minion so far
}

// verdict is one minion's differences, by their causes.
type verdict struct {
	before, after *fleet.Outcome
	masker        *secrets.Masker
	groups        map[string]*group
	reported      map[failureKey]bool // the failures that one side has, and the other has not
	unlearnt      *secrets.Masker     // the secrets that may be new to the fleet
}

// reusedFor is the verdict of another minion, which differs only in what was not read.
func (v verdict) reusedFor(m fleet.Member) (*verdict, error) {
	minion, err := m.Minion()
	v.unlearnt = secrets.New()
	v.unlearnt.Learn(minion.Grains, "grains")
	return &v, cmp.Or(err, m.CheckGrains(v.after))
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
	v.masker = maskerOf(before, after)
	v.unlearnt = v.masker
	var cause string
	for i := range differences {
		d := &differences[i]
		// Many files and states differ for one cause, and come together.
		if i == 0 || !d.sharesCause(&differences[i-1]) {
			cause = r.comparer.causeOf(d, v.masker)
		}
		g := cmp.Or(v.groups[cause], &group{})
		v.groups[cause] = g
		if !r.OneTree {
			if effect := r.comparer.effect(d, before, after, v.masker); effect != "" {
				g.effects = append(g.effects, effect)
			}
		}
		if r.accepts(d, cause, minion) {
			g.excused = true
		} else {
			g.open = append(g.open, d)
		}
		if d.failure != nil && (d.Kind == Breaks || d.Kind == Fixed) {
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
	r.secrets.Absorb(v.unlearnt)
	masker := v.masker
	if r.ShowSecrets {
		masker = nil
	}
	// In order, since a masker learns from each line that it is to quote.
	for _, cause := range slices.Sorted(maps.Keys(v.groups)) {
		g := v.groups[cause]
		if r.drafts[cause] == nil {
			r.drafts[cause], r.changes[cause] = &Draft{Finding: Finding{Fingerprint: cause}}, newChangeSet()
		}
		draft := r.drafts[cause]
		for _, effect := range g.effects {
			draft.addEffect(m.Name, effect)
		}
		if g.excused {
			draft.Excused = append(draft.Excused, m.Name)
		}
		if len(g.open) == 0 {
			continue
		}
		open := fileFirst(g.open)
		if len(draft.Minions) == 0 {
			draft.Kind, draft.Cause = open[0].Kind, open[0].cause(masker)
		}
		r.changes[cause].addDifferences(m.Name, open, masker)
		draft.Minions = append(draft.Minions, m.Name)
	}
	if r.Done != nil {
		r.Done()
	}
	return nil
}

func (s *changeSet) addDifferences(minion string, group []*Difference, m *secrets.Masker) {
	keys := make([]changeKey, len(group))
	for i, d := range group {
		keys[i] = d.key()
	}
	s.add([]string{minion}, keys, func(i int) Change { return group[i].change(m) })
}

// fileFirst leads with a file's change, which is what users can judge best.
func fileFirst(group []*Difference) []*Difference {
	if at := slices.IndexFunc(group, func(d *Difference) bool { return d.File != "" }); at > 0 {
		return slices.Concat(group[at:at+1], group[:at], group[at+1:])
	}
	return group
}

func (d *Difference) cause(m *secrets.Masker) Cause {
	cause := Cause{File: d.Pos.Path(), Line: d.Pos.Line()}
	if d.Rule != nil {
		cause.Rule, cause.Explanation = d.Rule.Name, d.Rule.Explanation
	}
	if d.Pos.Known() && !strings.Contains(d.Pos.File.Text, "\x00") {
		m.LearnLine(d.Pos)
		if line := d.Pos.File.Line(cause.Line); !isBinary(line) {
			cause.Text = m.Mask(strings.TrimSpace(line))
		}
	}
	return cause
}
