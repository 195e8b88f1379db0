package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet/survey"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/atomicfile"
)

var mocksCommand = command{
	name:      "mocks",
	arguments: "[SLS...]",
	summary:   "List the unanswered calls to the host, as a mocks file to fill in, and the missing formulas",
	examples: []string{
		"saltrender mocks nginx",
		"saltrender mocks --minions minions.json --mocks mocks.yaml --update",
	},
	define: func(flags *pflag.FlagSet) action {
		update := flags.Bool("update", false, "add them to the file that --mocks names, instead of printing it")
		minions := &fleetFlags{}
		minions.define(flags)
		return func(a *app, args []string) error { return runMocks(a, args, minions, *update) }
	},
}

func runMocks(a *app, args []string, minions *fleetFlags, update bool) error {
	path, file := a.tree.mocks, &source.File{Path: a.tree.mocks}
	if update && path == "" {
		return usagef("--update needs --mocks FILE, which it makes if there is none")
	}
	if existing, err := source.ReadAsSaved(path); err == nil {
		file = existing
	} else if update && errors.Is(err, fs.ErrNotExist) {
		a.tree.mocks = ""
	}
	found, err := a.survey(a.slsNames(args), minions)
	if err != nil {
		return err
	}
	questions := found.Questions()
	text, err := mocks.Extend(value.NewRuntime(a.ctx, dialect.Safe), file, questions)
	switch {
	case err != nil:
		return usageError{err}
	case !update:
		err = a.print(text)
	case text != file.Text:
		err = a.replaceFile(path, text)
	}
	if err != nil {
		return usageError{err}
	}
	return a.summarise(found)
}

func (a *app) survey(sls []string, minions *fleetFlags) (found *survey.Survey, err error) {
	defer asUsage(&err)
	side, err := a.side(a.tree.dialect, inWorkTree)
	if err != nil {
		return nil, err
	}
	chosen, err := a.fleet(minions, side)
	if err != nil {
		return nil, err
	}
	side.SLS = sls
	found = survey.New(side, a.learnt())
	for _, member := range chosen.Members {
		minion, err := side.Resolve(a.ctx, member)
		if err == nil {
			err = found.Add(a.ctx, minion)
		}
		if err != nil {
			return nil, err
		}
	}
	found.ReadTemplates()
	return found, nil
}

// replaceFile keeps the file's mode, and a link that leads to it.
func (a *app) replaceFile(path, text string) error {
	mode := fs.FileMode(privateFile)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	folder, err := atomicfile.Open(a.ctx, filepath.Dir(path), privateDir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Write(filepath.Base(path), text, mode), folder.Close())
}

// summarise fails only for what no answer could mend.
func (a *app) summarise(found *survey.Survey) error {
	reached := 0
	for _, need := range found.Needs {
		if need.Reached {
			reached++
		}
	}
	for _, failure := range found.Failures {
		a.report(failure)
		a.notify("\n")
	}
	if len(found.Failures) > 0 && reached > 0 {
		a.notify("Those failures may come of a missing answer, and may hide more calls: fill in the answers, then run this again.\n")
	}
	if len(found.Formulas) > 0 {
		a.notify("No root has these formulas; add the folder that holds each with --file-root:\n")
	}
	for _, name := range slices.Sorted(maps.Keys(found.Formulas)) {
		a.notify(source.Printable(a.mask(fmt.Sprintf("  %-20s wanted at %s\n", name, found.Formulas[name][0]))))
	}
	a.notify(fmt.Sprintf("calls without an answer: %d, and %d more in branches that were not reached\n", reached, len(found.Needs)-reached))
	if len(found.Formulas) > 0 || len(found.Failures) > 0 && reached == 0 {
		return errReported
	}
	return nil
}
