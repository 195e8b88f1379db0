// Package cli is the saltrender command. Each subcommand has a file of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet/project"
	"github.com/saltrender/saltrender/internal/lint/observe"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/worker"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/watch"
)

// Exit codes.
const (
	exitOK     = 0
	exitFailed = 1 // the tree does not render, or has findings
	exitUsage  = 2 // the command could not run
)

// Streams are the standard streams of one run.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// command is one subcommand.
type command struct {
	name, arguments string
	summary         string
	examples        []string
	watches         bool // it takes --watch
	// define declares the command's own flags, and returns what runs once they are parsed.
	define func(flags *pflag.FlagSet) action
}

// flagSet is the command's own flags, and what runs once they are parsed.
func (c command) flagSet() (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags = false
	run := c.define(flags)
	if c.watches {
		flags.Bool("watch", false, "run again whenever a file is saved")
	}
	return flags, run
}

type action func(a *app, args []string) error

func commands() []command {
	return []command{initCommand, renderCommand, showCommand, filesCommand, callCommand, explainCommand, diffCommand, lintCommand, snapshotCommand, mocksCommand, reportCommand, completionCommand()}
}

// app is the state of one run.
type app struct {
	Streams
	ctx            context.Context
	words          []string
	tree           treeFlags
	project        project.Project
	pinned         map[string]bool // the flags that the project file set
	watcher        *watch.Watcher  // set in each run of a --watch
	python         *worker.Pool    // nil without --python
	divergence     *observe.Divergence
	held           heldWarnings
	warnedOfBlanks []string                // flags
	unanswered     func(*mocks.Unanswered) // set while mocks searches
	diagnostics
}

// usageError is a failure of the call itself: its flags, its arguments or the files they name.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported ends a run that has already printed why it failed.
var errReported = errors.New("reported")

// Run runs a command line, whose first word is the program's name, and returns the exit code.
func Run(ctx context.Context, argv []string, streams Streams) int {
	code, _ := Execute(ctx, argv, streams)
	return code
}

// Execute is Run that also returns the failure which it reported.
func Execute(ctx context.Context, argv []string, streams Streams) (code int, failure error) {
	a := &app{Streams: streams, ctx: ctx, words: commandWords(argv)}
	failure = a.dispatchSafely()
	return a.exit(failure), failure
}

func (a *app) dispatch(words []string) error {
	general := a.newFlagSet()
	name, words := commandName(general, words)
	if name == "help" {
		name, words = commandName(general, append(words, "--help"))
	}
	if name == "" {
		return a.runWithoutCommand(general, words)
	}
	cmd, err := findCommand(name)
	if err != nil {
		return err
	}
	flags, run := cmd.flagSet()
	flags.AddFlagSet(general)
	if err := parse(flags, words); err != nil {
		return err
	}
	if flags.Changed("help") {
		return a.print(commandHelp(cmd, general))
	}
	if err := a.applyProject(general, flags); err != nil {
		return usageError{err}
	}
	if flags.Changed("python") {
		if a.python, err = worker.NewPool(a.tree.python); err != nil {
			return usagef("--python: %w", err)
		}
		defer a.python.Close()
	}
	if watches, _ := flags.GetBool("watch"); watches {
		return a.watch(flags, run)
	}
	return run(a, flags.Args())
}

func (a *app) newFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("saltrender", pflag.ContinueOnError)
	flags.SortFlags = false
	a.tree.define(flags)
	flags.BoolP("help", "h", false, "show this help")
	return flags
}

func parse(flags *pflag.FlagSet, words []string) error {
	flags.SetOutput(io.Discard)
	err := flags.Parse(words)
	if err == nil {
		return nil
	}
	failure := source.Errorf(source.Pos{}, "%w", err)
	if unknown := (*pflag.NotExistError)(nil); errors.As(err, &unknown) {
		failure.Hint = source.DidYouMean("--"+unknown.GetSpecifiedName(), func(yield func(string) bool) {
			more := true
			flags.VisitAll(func(flag *pflag.Flag) { more = more && yield("--"+flag.Name) })
		})
	}
	return usageError{failure}
}

// commandName takes the subcommand out of the words, before which flags may stand.
func commandName(general *pflag.FlagSet, words []string) (name string, rest []string) {
	for i := 0; i < len(words); i++ {
		if !strings.HasPrefix(words[i], "-") {
			return words[i], append(words[:i:i], words[i+1:]...)
		}
		if takesNextWord(general, words[i]) {
			i++
		}
	}
	return "", words
}

func takesNextWord(general *pflag.FlagSet, word string) bool {
	takes := false
	for _, cmd := range commands() {
		flags, _ := cmd.flagSet()
		flags.AddFlagSet(general)
		flags.VisitAll(func(flag *pflag.Flag) {
			takes = takes || flag.NoOptDefVal == "" && (word == "--"+flag.Name || word == "-"+flag.Shorthand)
		})
	}
	return takes
}

func findCommand(name string) (command, error) {
	var names []string
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd, nil
		}
		names = append(names, cmd.name)
	}
	hint := source.DidYouMean(name, slices.Values(names))
	if strings.Contains(name, ".") {
		hint = "to run a function of Salt's, write: saltrender call " + name
	}
	return command{}, usageError{source.Errorf(source.Pos{}, "unknown command %q: choose one of %s", name, strings.Join(names, ", ")).WithHint(hint)}
}

// print writes a result.
func (a *app) print(text string) error {
	_, err := io.WriteString(a.Out, text)
	return err
}
