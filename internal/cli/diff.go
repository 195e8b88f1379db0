package cli

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
)

var diffCommand = command{
	name:      "diff",
	arguments: "[SLS...]",
	summary:   "Show what changes between two releases or revisions, on which minions, and why",
	examples: []string{
		"saltrender diff --from 2017.7 --to 2018.3 --minions minions.json",
		"saltrender diff --from-rev HEAD --salt 3007 --minions minions.json --out markdown",
		"saltrender diff nginx --from 2018.3 --to 3007 --os debian-12 --os rocky-9",
	},
	watches: true,
	define: func(flags *pflag.FlagSet) action {
		d := &diffFlags{}
		d.sides.define(flags)
		d.fleet.define(flags)
		d.report.define(flags)
		return d.run
	},
}

type diffFlags struct {
	sides  sideFlags
	fleet  fleetFlags
	report reportFlags
}

func (d *diffFlags) run(a *app, args []string) error {
	if d.sides == (sideFlags{}) {
		return usagef("diff needs two sides: name releases with --from and --to, or revisions with --from-rev and --to-rev")
	}
	return a.withSides(&d.sides, a.slsNames(args), func(from, to fleet.Side) error {
		minions, err := a.fleet(&d.fleet, from, to)
		if err != nil {
			return err
		}
		var anything atomic.Bool
		report, err := a.compare(minions, &d.fleet, from.Name, to.Name, func(m fleet.Member) (before, after *fleet.Outcome, err error) {
			minion, err := from.Resolve(a.ctx, m)
			if err != nil {
				return nil, nil, err
			}
			before, beforeErr := from.Run(a.ctx, minion)
			after, afterErr := to.Run(a.ctx, minion)
			if err = cmp.Or(beforeErr, afterErr); err == nil && (!before.Empty() || !after.Empty()) {
				anything.Store(true)
			}
			return before, after, err
		})
		if err == nil && !anything.Load() && len(args) == 0 && d.fleet.shard.Count == 0 {
			err = errors.New("there is nothing to compare: no top file gives these minions any states or pillar, so name an SLS or check the roots")
		}
		if err != nil {
			return usageError{err}
		}
		return a.writeReport(&d.report, report)
	})
}

// compare runs a comparison over a fleet, showing its progress.
func (a *app) compare(minions fleet.Fleet, f *fleetFlags, from, to string, outcomes diff.Outcomes) (*diff.Report, error) {
	progress := a.newProgress(len(minions.Members))
	defer progress.finish()
	return diff.Run(a.ctx, minions, diff.Options{
		From: from, To: to, Shard: f.shard, Accept: a.project.Accept, ShowSecrets: a.tree.showSecrets, Done: progress.step,
	}, outcomes)
}
