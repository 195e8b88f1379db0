package cli

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"
)

const helpWidth = 100

// runWithoutCommand answers --help and --version.
func (a *app) runWithoutCommand(general *pflag.FlagSet, words []string) error {
	version := general.Bool("version", false, "print the version")
	switch err := parse(general, words); {
	case err != nil:
		return err
	case *version:
		return a.print("saltrender " + buildVersion() + "\n")
	case general.Changed("help"):
		return a.print(generalHelp(general))
	}
	a.notify(generalHelp(general) + "\n")
	return usagef("name a command")
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}

func generalHelp(general *pflag.FlagSet) string {
	var help strings.Builder
	help.WriteString("saltrender renders Salt state trees without Salt.\n\nUsage: saltrender COMMAND [ARGUMENT...] [FLAG...]\n\nCommands:\n")
	for _, cmd := range commands() {
		fmt.Fprintf(&help, "  %-11s %s\n", cmd.name, cmd.summary)
	}
	help.WriteString("\nExamples:\n")
	for _, cmd := range commands() {
		fmt.Fprintf(&help, "  %s\n", cmd.examples[0])
	}
	fmt.Fprintf(&help, "\nFlags:\n%s\nRun 'saltrender COMMAND --help' for a command's own flags and examples.\n", usages(general))
	return help.String()
}

func commandHelp(cmd command, general *pflag.FlagSet) string {
	var help strings.Builder
	fmt.Fprintf(&help, "Usage: saltrender %s %s\n\n%s.\n\nExamples:\n", cmd.name, cmd.arguments, cmd.summary)
	for _, example := range cmd.examples {
		fmt.Fprintf(&help, "  %s\n", example)
	}
	if own, _ := cmd.flagSet(); own.HasAvailableFlags() {
		fmt.Fprintf(&help, "\nFlags:\n%s", usages(own))
	}
	fmt.Fprintf(&help, "\nFlags of every command:\n%s", usages(general))
	return help.String()
}

// usages leaves out the value that a switch could be given, since nobody needs to.
func usages(flags *pflag.FlagSet) string {
	const optional = "[=true|false]"
	return strings.ReplaceAll(flags.FlagUsagesWrapped(helpWidth), optional, strings.Repeat(" ", len(optional)))
}
