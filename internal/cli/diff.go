package cli

import (
	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/fleet/revision"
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
		d.coverage.define(flags)
		return d.run
	},
}

type diffFlags struct {
	sides    sideFlags
	fleet    fleetFlags
	report   reportFlags
	coverage coverageFlag
}

func (d *diffFlags) run(a *app, args []string) error {
	if s := &d.sides; s.from+s.to+s.fromMaster+s.toMaster+s.revisions() == "" {
		return usagef("diff needs two sides: name releases with --from and --to, or revisions with --from-rev and --to-rev")
	}
	return a.withSides(&d.sides, a.slsNames(args), func(from, to fleet.Side) error {
		if from.Name == to.Name && from.Salt(fleet.Fleet{}).Equal(to.Salt(fleet.Fleet{})) {
			return usagef("there is nothing to compare: both sides are %s; name another release with --from or --to, or a revision with --from-rev", to.Name)
		}
		minions, err := a.fleet(&d.fleet, from, to)
		if err != nil {
			return err
		}
		options := a.comparing(&d.fleet)
		if options.After, err = d.coverage.tally(a, to); err != nil {
			return usageError{err}
		}
		progress := a.newProgress(len(minions.Members))
		options.OneTree, options.Done = d.sides.fromRev.String() == d.sides.toRev.String(), progress.step
		options.Assumed = d.sides.assumed
		report, err := diff.Sides(a.ctx, from, to, minions, options)
		progress.finish()
		if err == nil {
			err = d.coverage.finish(a, options.After)
		}
		if err != nil {
			return usageError{err}
		}
		return a.writeReport(&d.report, report)
	})
}

// comparing is the options that diff and snapshot share.
func (a *app) comparing(f *fleetFlags) diff.Options {
	return diff.Options{
		Shard: f.shard, Partial: f.target != "" || a.tree.id != "" && !a.pinned["id"],
		Accept: a.project.Accept, ShowSecrets: a.tree.showSecrets, Committed: revision.CommittedAround(a.ctx, a.treeFolder()),
	}
}
