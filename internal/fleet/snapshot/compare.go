package snapshot

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
)

// Compare reports how the fleet's results differ from those stored. Its error may be ErrMissing.
func (r *Run) Compare(ctx context.Context) (*diff.Report, error) {
	stored, err := Open(r.Dir)
	if err != nil {
		return nil, err
	}
	report, err := r.compareWith(ctx, stored)
	return report, errors.Join(err, stored.Close())
}

func (r *Run) compareWith(ctx context.Context, stored *Snapshot) (*diff.Report, error) {
	if err := stored.Demand(r.Side.SLS); err != nil {
		return nil, err
	}
	if stored.Dialect != r.Side.Name {
		r.warnf("the snapshot was made in the dialect %s, and this run is in %s", stored.Dialect, r.Side.Name)
	}
	if gone := stored.Strangers(r.Fleet); len(gone) > 0 && !r.Partial {
		r.warnf("the fleet lacks %d of the snapshot's minions, such as '%s'; --update removes them", len(gone), gone[0])
	}
	options, d := r.Options, r.newDigester(ctx)
	options.From, options.To = "snapshot of "+stored.Dialect, r.Side.Name
	report, err := diff.Run(ctx, r.Fleet, options, func(m fleet.Member) (before, after *fleet.Outcome, err error) {
		if !stored.Has(m.Name) {
			return &fleet.Outcome{}, &fleet.Outcome{}, nil
		}
		current, err := r.render(ctx, m)
		if err != nil {
			return nil, nil, err
		}
		return stored.pair(m.Name, current, d)
	})
	if err != nil {
		return nil, err
	}
	if missing := slices.DeleteFunc(slices.Clone(report.Covered), stored.Has); len(missing) > 0 {
		// No pattern accepts it, since nothing about these minions was compared.
		report.Findings = slices.Insert(report.Findings, 0, diff.Finding{
			Kind: diff.Breaks, Fingerprint: "not-in-snapshot", Minions: missing,
			Change: diff.Change{Summary: "the snapshot has no results for these minions; only --update clears this"},
		})
	}
	if n := r.failing.Load(); n > 0 && len(report.Findings) == 0 {
		r.warnf("the tree still fails for %d of these minions: see %s", n, filepath.Join(r.Dir, failuresFolder))
	}
	report.Uncompared = len(d.uncompared)
	if d.otherKey {
		r.warnf("the snapshot's keyed digests were made with another %s", KeyVariable)
	}
	if report.Uncompared > 0 && len(stored.ofFormat1) > 0 {
		r.warnf("format 1 holds no digests, so a changed secret is not noticed until you run --update")
	}
	return report, nil
}
