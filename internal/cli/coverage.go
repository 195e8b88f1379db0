package cli

import (
	"errors"
	"os"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/source"
)

// coverageFlag is the file for a run's coverage, or empty.
type coverageFlag struct{ path string }

func (c *coverageFlag) define(flags *pflag.FlagSet) {
	flags.StringVar(&c.path, "coverage", "", "write to `FILE`, as LCOV, the lines and branches that the minions reached")
}

// tally starts to count for a side. It is nil unless coverage is wanted.
func (c *coverageFlag) tally(a *app, side fleet.Side) (*coverage.Tally, error) {
	if c.path == "" {
		return nil, nil
	}
	tally, err := coverage.NewTally(a.ctx, side)
	tally.CountKeys()
	return tally, err
}

// finish writes what a tally has counted, if coverage is wanted.
func (c *coverageFlag) finish(a *app, tally *coverage.Tally) error {
	if c.path == "" {
		return nil
	}
	return c.write(a, tally.Report())
}

// write keeps the summary out of stdout, which has the command's own report.
func (c *coverageFlag) write(a *app, report *coverage.Report) error {
	a.notify(source.Printable(report.Summary()))
	return os.WriteFile(c.path, []byte(report.LCOV()), 0o666) //nolint:gosec // it holds no secrets
}

// merge sums the coverage files of shards.
func (c *coverageFlag) merge(a *app, files []*source.File) error {
	if c.path == "" || len(files) == 0 {
		return errors.New("to merge coverage, name the shards' LCOV files, and the merged one with --coverage")
	}
	whole := coverage.NewReport()
	for _, file := range files {
		if err := whole.Read(file); err != nil {
			return err
		}
	}
	return c.write(a, whole)
}
