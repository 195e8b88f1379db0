package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/fleet/report"
	"github.com/saltrender/saltrender/internal/source"
)

var reportCommand = command{
	name:      "report",
	arguments: "FILE...",
	summary:   "Merge the JSON reports of shards, or write one in another format",
	examples: []string{
		"saltrender report shard-*.json --out markdown",
		"saltrender report findings.json --out html > findings.html",
	},
	define: func(flags *pflag.FlagSet) action {
		var output reportFlags
		output.define(flags)
		var merged coverageFlag
		merged.define(flags)
		return func(a *app, args []string) error { return runReport(a, args, &output, &merged) }
	},
}

func runReport(a *app, paths []string, output *reportFlags, merged *coverageFlag) (err error) {
	if len(paths) == 0 {
		return usagef("name the files that diff or snapshot wrote with --out json")
	}
	files := make([]*source.File, len(paths))
	for i, path := range paths {
		if files[i], err = source.ReadAsSaved(path); err != nil {
			return usageError{err}
		}
	}
	reports := slices.DeleteFunc(slices.Clone(files), coverage.IsLCOV)
	if merged.path != "" || len(reports) < len(files) {
		if err := merged.merge(a, slices.DeleteFunc(files, func(file *source.File) bool { return !coverage.IsLCOV(file) })); err != nil {
			return usageError{err}
		}
	}
	if len(reports) == 0 {
		return nil
	}
	whole, err := report.Join(reports)
	if err != nil {
		return usageError{err}
	}
	return a.writeReport(output, whole)
}

// reportFlags choose how findings are printed.
type reportFlags struct {
	format *string
	failOn kindsFlag
}

func (r *reportFlags) define(flags *pflag.FlagSet) {
	r.format = choice(flags, "out", "the report's `FORMAT`", report.Formats...)
	flags.Var(&r.failOn, "fail-on", "exit 1 only for findings of these `KINDS`, such as breaks,unchecked (default: all)")
}

// writeReport prints a report, and fails the run if it has a finding of a kind that counts.
func (a *app) writeReport(flags *reportFlags, findings *diff.Report) error {
	if err := report.Write(a.Out, *flags.format, findings); err != nil {
		return usageError{err}
	}
	if slices.ContainsFunc(findings.Findings, func(f diff.Finding) bool { return flags.failOn == nil || slices.Contains(flags.failOn, f.Kind) }) {
		return errReported
	}
	return nil
}

// kindsFlag is kinds of finding, with commas between them. It may repeat.
type kindsFlag []diff.Kind

func (*kindsFlag) Type() string   { return "kinds" }
func (*kindsFlag) String() string { return "" }

func (k *kindsFlag) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		kind := diff.Kind(strings.TrimSpace(name))
		if !slices.Contains(diff.Kinds, kind) {
			return fmt.Errorf("the kinds are %s", strings.Trim(fmt.Sprint(diff.Kinds), "[]"))
		}
		*k = append(*k, kind)
	}
	return nil
}
