package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/fleet/setup"
	"github.com/saltrender/saltrender/internal/source"
)

var initCommand = command{
	name:    "init",
	summary: "Read the checkout, write " + project.FileName + ", and say what is still missing",
	examples: []string{
		"saltrender init",
		"saltrender init --salt 3006 --id web1.example.com --os debian-12",
	},
	define: func(flags *pflag.FlagSet) action {
		return func(a *app, args []string) error {
			if len(args) > 0 {
				return usagef("init takes no arguments: run it at the top of the checkout")
			}
			return runInit(a, flags)
		}
	},
}

func runInit(a *app, flags *pflag.FlagSet) (err error) {
	defer asUsage(&err)
	given, err := settingsOf(flags)
	if err != nil {
		return err
	}
	// Through a root, no link in the checkout leads out of it.
	top, err := os.OpenRoot(".")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, top.Close()) }()
	plan, err := setup.Read(top.FS())
	if err != nil {
		return err
	}
	text := plan.Text(given)
	switch err := writeNew(project.FileName, text); {
	case errors.Is(err, fs.ErrExist):
		a.notify(project.FileName + " stays as it is. A new one would say:\n\n")
	case err != nil:
		return err
	default:
		a.notify("Wrote " + project.FileName + ":\n\n")
	}
	if err := a.print(text); err != nil {
		return err
	}
	if len(plan.Missing) > 0 {
		a.notify("\nStill missing:\n")
	}
	for _, lack := range plan.Missing {
		a.notify(source.Printable("  " + lack.What + "\n      " + lack.Remedy + "\n"))
	}
	minion, python := "", ""
	if !flags.Changed("id") {
		minion = ", with a minion's --id and --os"
	}
	if plan.HasPython {
		python = " --python python3"
	}
	a.notify(fmt.Sprintf("\nNext%s: saltrender mocks --update%s, fill in what that adds, and saltrender files%[2]s\n", minion, python))
	return nil
}

// settingsOf is the flags of the command line that describe the release, the minion and the tree.
func settingsOf(flags *pflag.FlagSet) (settings []project.Setting, err error) {
	for _, name := range slices.Concat([]string{"salt", "id", "os", "no-ext-pillar"}, pathSettings, dumpSettings) {
		if !flags.Changed(name) {
			continue
		}
		setting := project.Setting{Flag: name, Values: []string{flags.Lookup(name).Value.String()}}
		if list, repeats := flags.Lookup(name).Value.(pflag.SliceValue); repeats {
			setting.Values = list.GetSlice()
		}
		for _, text := range setting.Values {
			if _, err := settingValue(project.Project{Dir: "."}, name, text); err != nil {
				return nil, fmt.Errorf("--%s: %w", name, err)
			}
		}
		settings = append(settings, setting)
	}
	return settings, nil
}

func writeNew(path, text string) error {
	const readable = 0o644
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, readable)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Close())
}
