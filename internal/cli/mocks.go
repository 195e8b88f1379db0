package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet/needs"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/atomicfile"
)

var mocksCommand = command{
	name:      "mocks",
	arguments: "[SLS...]",
	summary:   "List the unanswered calls to the host, the absent pillar keys and grains, and the missing formulas, to fill in",
	examples: []string{
		"saltrender mocks nginx",
		"saltrender mocks --minions minions.json --mocks mocks.yaml --update",
	},
	define: func(flags *pflag.FlagSet) action {
		update := flags.Bool("update", false, "add them to the files that --mocks, --pillar-defaults and --grain-defaults name, instead of printing them")
		minions := &fleetFlags{}
		minions.define(flags)
		return func(a *app, args []string) error { return runMocks(a, args, minions, *update) }
	},
}

func runMocks(a *app, args []string, minions *fleetFlags, update bool) error {
	if update && a.tree.mocks == "" {
		return usagef("--update needs --mocks FILE, which it makes if there is none; saltrender init pins one")
	}
	answers := fileToExtend(&a.tree.mocks, update)
	pillar, grains := fileToExtend(&a.tree.pillarDefaults, update), fileToExtend(&a.tree.grainDefaults, update)
	// What an external pillar would have given is listed as absent.
	a.tree.noExtPillar = true
	found, err := a.searchNeeds(a.slsNames(args), minions)
	if err != nil {
		return err
	}
	calls, callsErr := mocks.Extend(value.NewRuntime(a.ctx, dialect.Safe), answers, found.Questions())
	morePillar, pillarErr := found.Pillar().Extend(pillar)
	moreGrains, grainsErr := found.Grains().Extend(grains)
	err = cmp.Or(callsErr, pillarErr, grainsErr)
	switch {
	case err != nil:
	case update:
		err = cmp.Or(a.updateFile(answers, calls), a.updateFile(pillar, morePillar), a.updateFile(grains, moreGrains))
	default:
		err = a.print(calls)
	}
	if err != nil {
		return usageError{err}
	}
	if morePillar != pillar.Text && (!update || pillar.Path == "") {
		a.showAbsent(found.Pillar(), "--pillar-defaults")
	}
	if moreGrains != grains.Text && (!update || grains.Path == "") {
		a.showAbsent(found.Grains(), "--grain-defaults")
	}
	return a.summarise(found)
}

func (a *app) showAbsent(absent needs.Absent, flag string) {
	blanks, _ := absent.Extend(&source.File{}) // the user's own values may be secret
	a.notify("These are " + absent.Name + "; --update adds them to the file that " + flag + " names:\n\n" + blanks + "\n")
}

// fileToExtend reads the file of a flag. If an update is to make it, the run goes on without.
func fileToExtend(flag *string, update bool) *source.File {
	file, err := source.ReadAsSaved(*flag)
	if err == nil {
		return file
	}
	file = &source.File{Path: *flag}
	if update && errors.Is(err, fs.ErrNotExist) {
		*flag = ""
	}
	return file
}

func (a *app) searchNeeds(sls []string, minions *fleetFlags) (found *needs.Search, err error) {
	defer asUsage(&err)
	var ofConfiguration []*mocks.Unanswered
	a.unanswered = func(call *mocks.Unanswered) { ofConfiguration = append(ofConfiguration, call) }
	side, err := a.side(release{}, inWorkTree)
	if err != nil {
		return nil, err
	}
	chosen, err := a.fleet(minions, side)
	if err != nil {
		return nil, err
	}
	side.SLS = sls
	found = needs.New(side, a.learnt())
	for _, member := range chosen.Members {
		minion, err := side.Resolve(a.ctx, member)
		if err == nil {
			err = found.Add(a.ctx, minion)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, call := range ofConfiguration {
		found.AddCall(call)
	}
	found.ReadTemplates()
	return found, nil
}

// updateFile keeps the file's mode, and a link that leads to it.
func (a *app) updateFile(file *source.File, text string) error {
	path := file.Path
	if path == "" || text == file.Text {
		return nil
	}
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
func (a *app) summarise(found *needs.Search) error {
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
	for _, place := range found.Stops {
		a.notify(source.Printable(place.String()) + ": only real values get past here\n")
	}
	lacking := reached + found.Pillar().Count() + found.Grains().Count()
	if len(found.Failures)+len(found.Stops) > 0 && lacking > 0 {
		a.notify("Those failures may come of a missing value, and may hide more: fill in the values, then run this again.\n")
	}
	if len(found.Formulas) > 0 {
		a.notify("No root has these formulas; add the folder that holds each with --file-root:\n")
	}
	for _, name := range slices.Sorted(maps.Keys(found.Formulas)) {
		a.notify(source.Printable(a.mask(fmt.Sprintf("  %-20s wanted at %s\n", name, found.Formulas[name][0]))))
	}
	for _, absent := range []needs.Absent{found.Pillar(), found.Grains()} {
		if n := absent.Count(); n > 0 {
			a.notify(fmt.Sprintf("%s: %d\n", absent.Name, n))
		}
	}
	a.notify(fmt.Sprintf("calls without an answer: %d, and %d more in branches that were not reached\n", reached, len(found.Needs)-reached))
	if len(found.Formulas) > 0 || len(found.Failures) > 0 && lacking == 0 {
		return errReported
	}
	return nil
}
