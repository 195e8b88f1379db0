package snapshot

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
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
	if topology := r.Side.Renderer.Topology(); stored.Topology != topology {
		r.warnf("the snapshot's topology is %s, and this run's is %s: keep the first with --topology %[1]s, or move on with --update", stored.Topology, topology)
	}
	if gone := stored.Strangers(r.Fleet); len(gone) > 0 && !r.Partial {
		r.warnf("the fleet lacks %d of the snapshot's minions, such as '%s'; --update removes them", len(gone), gone[0])
	}
	options, d := r.Options, r.startMasking(ctx)
	options.From, options.To = "snapshot of "+stored.Dialect, r.Side.Name
	made, _ := dialect.Named(stored.Dialect) // One that only a later saltrender has goes unnamed.
	options.FromSalt, options.ToSalt = fleet.SaltOf(stored.Topology, made, nil), r.Side.Salt(r.Fleet)
	options.FromSalt.Master = stored.Master
	baseline := &fleetBaseline{ctx: ctx, others: others{r.Side, r.Fleet.Others}, stored: coverage.Stored{
		Record: stored.unrendered, Repository: d.repository,
		Partial: options.Partial && len(r.Fleet.Others) == 0 && len(stored.Strangers(r.Fleet)) > 0,
	}}
	if stored.unrendered != nil {
		options.Baseline = baseline
	}
	report, err := diff.Run(ctx, r.Fleet, options, func(m fleet.Member) (before, after *fleet.Outcome, err error) {
		current, err := r.render(ctx, m)
		if err != nil || !stored.Has(m.Name) {
			return &fleet.Outcome{}, &fleet.Outcome{Unmasked: current}, err
		}
		if stored.ofFormat1[m.Name] {
			asInFormat1(current)
		}
		return stored.pair(m.Name, current, d)
	})
	if err := cmp.Or(err, baseline.err); err != nil {
		return nil, err
	}
	if missing := slices.DeleteFunc(slices.Clone(report.Covered), stored.Has); len(missing) > 0 {
		// No pattern accepts it, since nothing about these minions was compared.
		report.AddFirm(diff.Finding{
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

// asInFormat1 takes from an outcome what that format did not hold: overridden keys, kept links, and sources as rendered.
func asInFormat1(o *fleet.Outcome) {
	o.Pillar.Delete(value.Str(fleet.OverriddenKey))
	for i := range o.States {
		o.States[i].Arguments.Delete(value.Str(fleet.KeptLinks))
	}
	o.Files = slices.DeleteFunc(o.Files, func(file fleet.File) bool { return file.Template != nil && strings.Contains(file.Path, " for ") })
	for i, file := range o.Files {
		if file.Template != nil {
			o.Files[i].Contents, o.Files[i].Text = file.Template.Text, source.Verbatim(file.Template)
		}
	}
}
