package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint"
	"github.com/saltrender/saltrender/internal/lint/output"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// uncheckedShown keeps a tree of formulas, most of which need a pillar, from flooding stderr.
const uncheckedShown = 5

var lintCommand = command{
	name:      "lint",
	arguments: "[SLS...]",
	summary:   "Find what a release would reject or silently change, and repair it with proof",
	examples: []string{
		"saltrender lint --salt 3006 --out github",
		"saltrender lint --from 3006 --to 3008 --minions minions.json --diff",
		"saltrender lint nginx --from 2017.7 --to 2018.3 --fix",
	},
	watches: true,
	define: func(flags *pflag.FlagSet) action {
		l := &lintFlags{}
		l.sides.define(flags)
		l.fleet.define(flags)
		l.coverage.define(flags)
		flags.BoolVar(&l.fix, "fix", false, "write the repairs that rendering proves")
		flags.BoolVar(&l.diff, "diff", false, "print those repairs as a patch, and write nothing")
		l.format = choice(flags, "out", "the output `FORMAT`", output.Formats...)
		return l.run
	},
}

type lintFlags struct {
	sides     sideFlags
	fleet     fleetFlags
	coverage  coverageFlag
	fix, diff bool
	format    *string
}

func (l *lintFlags) run(a *app, args []string) error {
	repairs := l.fix || l.diff
	switch {
	case repairs && l.sides.revisions() != "":
		return usagef("repairs are for the work tree, so --fix and --diff take no revision")
	case l.diff && *l.format != output.Formats[0]:
		return usagef("--diff prints a patch, so it takes no --out")
	}
	pinned, sides := a.tree.dialect, l.sides
	if pinned == dialect.Safe.Name {
		pinned = "" // it is no Salt that anyone runs, and it hides the very faults that lint looks for
	}
	sides.to = cmp.Or(sides.to, pinned, dialect.Salt3008.Name)
	sides.from = cmp.Or(sides.from, pinned, sides.to)
	return a.withSides(&sides, a.slsNames(args), func(from, to fleet.Side) error {
		if from.Renderer.IsCurrent() || to.Renderer.IsCurrent() {
			return errOneRelease
		}
		all, err := a.fleet(&fleetFlags{}, from, to)
		if err != nil {
			return err
		}
		chosen := all
		if l.fleet.target != "" {
			if chosen, err = all.Matching(a.ctx, l.fleet.target, from, to); err != nil {
				return usageError{err}
			}
		}
		tally, err := l.coverage.tally(a, to)
		if err := cmp.Or(err, to.RequireRoots(a.ctx)); err != nil {
			return usageError{err}
		}
		result, err := lint.Run(a.ctx, lint.Options{
			From: from, To: to, Members: chosen.Part(l.fleet.shard).Members, Fleet: all.Members,
			Project: a.project, Repair: repairs, Coverage: tally, ShowSecrets: a.tree.showSecrets,
			Progress: func(minions int) (step, finish func()) {
				progress := a.newProgress(minions)
				return progress.step, progress.finish
			},
		})
		if err == nil {
			err = cmp.Or(l.coverage.finish(a, tally), l.finish(a, result))
		}
		switch {
		case err != nil:
			return usageError{err}
		case len(result.Findings) > 0 || l.diff && len(result.Repaired) > 0:
			return errReported
		case result.RenderedNothing && result.Minions > 0:
			return usageError{source.Errorf(source.Pos{}, "no SLS was rendered to its end, so lint saw only the text of the templates").
				WithHint("supply what they lack with --pillar, --mocks or --file-root")}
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
			a.warn("rendering also stopped at " + phrase.Count(len(result.Unchecked)-i, "other place") + "; --out json lists all")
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
