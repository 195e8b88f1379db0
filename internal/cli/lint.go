package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint"
	"github.com/saltrender/saltrender/internal/lint/output"
	"github.com/saltrender/saltrender/internal/source"
)

// uncheckedShown keeps a tree of formulas, most of which need a pillar, from flooding stderr.
const uncheckedShown = 5

var lintCommand = command{
	name:      "lint",
	arguments: "[SLS...]",
	summary:   "Find what a release would reject or silently change, and repair it with proof",
	examples: []string{
		"saltrender lint --salt 3007 --out github",
		"saltrender lint --from 2017.7 --to 3007 --minions minions.json --diff",
		"saltrender lint nginx --from 2017.7 --to 2018.3 --fix",
	},
	define: func(flags *pflag.FlagSet) action {
		l := &lintFlags{}
		l.sides.define(flags)
		l.fleet.define(flags)
		flags.BoolVar(&l.fix, "fix", false, "write the repairs that rendering proves")
		flags.BoolVar(&l.diff, "diff", false, "print those repairs as a patch, and write nothing")
		l.format = choice(flags, "out", "the output `FORMAT`", output.Formats...)
		return l.run
	},
}

type lintFlags struct {
	sides     sideFlags
	fleet     fleetFlags
	fix, diff bool
	format    *string
}

func (l *lintFlags) run(a *app, args []string) error {
	repairs := l.fix || l.diff
	switch {
	case repairs && l.sides.fromRev+l.sides.toRev != "":
		return usagef("repairs are for the work tree, so --fix and --diff take no revision")
	case repairs && l.fleet.shard.Count > 1:
		return usagef("a repair must be proved for every minion, so --fix and --diff take no --shard")
	case l.diff && *l.format != output.Formats[0]:
		return usagef("--diff prints a patch, so it takes no --out")
	}
	// The default dialect is no Salt that anyone runs, and it hides the very faults that lint looks for.
	release := a.tree.dialect
	if release == "" || release == dialect.Safe.Name {
		release = dialect.Salt3007.Name
	}
	sides := l.sides
	sides.to = cmp.Or(sides.to, release)
	if sides.from == "" {
		sides.from = cmp.Or(a.tree.dialect, sides.to)
	}
	if sides.from == dialect.Safe.Name && l.sides.from == "" {
		sides.from = sides.to
	}
	return a.withSides(&sides, slsNames(args), func(from, to fleet.Side) error {
		minions, err := a.fleet(&l.fleet, from, to)
		if err != nil {
			return err
		}
		result, err := lint.Run(a.ctx, lint.Options{
			From: from, To: to, Members: minions.Members, Project: a.project, Repair: repairs, ShowSecrets: a.tree.showSecrets,
		})
		if err == nil {
			err = l.finish(a, result)
		}
		switch {
		case err != nil:
			return usageError{err}
		case len(result.Findings) > 0 || l.diff && len(result.Repaired) > 0:
			return errReported
		}
		return nil
	})
}

func (l *lintFlags) finish(a *app, result *lint.Result) error {
	if result.Templates == 0 && len(result.Findings) == 0 {
		return errors.New("there is nothing to lint: the roots hold no SLS file or template")
	}
	for i, skipped := range result.Unchecked {
		if i == uncheckedShown {
			a.warn(fmt.Sprintf("%d more templates were not rendered to the end; --out json lists them", len(result.Unchecked)-i))
			break
		}
		a.warn(output.Location(skipped.Place) + "not rendered past here: " + skipped.Reason)
	}
	if l.diff {
		patch, applies, err := result.Patch()
		if !applies {
			a.warn("the patch has masked lines, so it will not apply; use --fix, or add --show-secrets")
		}
		a.notify(source.Printable(output.Summary(&result.Report)) + "; nothing was written\n")
		return cmp.Or(err, a.print(patch))
	}
	if err := result.Write(); err != nil {
		return err
	}
	return output.Write(a.Out, *l.format, &result.Report)
}
