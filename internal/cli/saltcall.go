package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/outputter"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// commandWords is the words after the program's name. Under the name salt-call they are those
// of the call command, with the settings that salt-call finds by itself.
func commandWords(argv []string) []string {
	if strings.TrimSuffix(filepath.Base(argv[0]), ".exe") != "salt-call" {
		return argv[1:]
	}
	words := []string{"call"}
	if folder := os.Getenv("SALT_CONFIG_DIR"); folder != "" {
		words = append(words, "--config-dir", folder)
	} else if file := os.Getenv("SALT_MINION_CONFIG"); file != "" && !slices.ContainsFunc(argv, namesConfigDir) {
		words = append(words, "--minion-config", file)
	}
	if _, err := os.Stat("Saltfile"); !errors.Is(err, fs.ErrNotExist) {
		words = append(words, "--saltfile", "Saltfile")
	}
	for i, word := range argv[1:] {
		// Salt's --grains prints them, and ours takes a file.
		if rest := argv[i+2:]; word == "--grains" && (len(rest) == 0 || strings.HasPrefix(rest[0], "-")) {
			word = "-g"
		}
		words = append(words, word)
	}
	return words
}

func namesConfigDir(word string) bool {
	return strings.HasPrefix(word, "-c") || strings.HasPrefix(word, "--config-dir")
}

// callFlags are salt-call's flags.
type callFlags struct {
	flags                        *pflag.FlagSet
	local                        bool
	grains, version, passRetcode bool
	saltfile, outFile            string
	appends                      bool
}

func defineCallFlags(flags *pflag.FlagSet) *callFlags {
	c := &callFlags{flags: flags}
	flags.SetNormalizeFunc(usualSpelling)
	choice(flags, "out", "the output `FORMAT`", outputter.Names...)
	flags.Int("out-indent", 0, "indent the output by `N` spaces; a negative N puts JSON on one line")
	flags.StringVar(&c.outFile, "out-file", "", "write the output to `FILE`")
	flags.BoolVar(&c.appends, "out-file-append", false, "add to the end of that file")
	choice(flags, "state-output", "the `STYLE` of each state of a mocked run", outputter.StateOutputs...)
	choice(flags, "state-verbose", "`WHETHER` to list the states that succeed", "True", "False", "true", "false")
	flags.Bool("out-diff", false, "list only the states that fail")
	flags.BoolVarP(&c.grains, "print-grains", "g", false, "print the grains")
	flags.BoolVar(&c.passRetcode, "retcode-passthrough", false, "exit with Salt's code: 2 if a state fails, 5 if the pillar does")
	flags.StringVar(&c.saltfile, "saltfile", "", "take flags from the salt-call section of `FILE`")
	flags.BoolVar(&c.local, "local", false, "run without a master, unless --topology says otherwise")
	flags.BoolVar(&c.version, "version", false, "print the version of Salt")
	defineIdleFlags(flags)
	return c
}

func usualSpelling(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	if rest, long := strings.CutPrefix(name, "output"); long {
		name = "out" + rest
	}
	name = strings.Replace(name, "colour", "color", 1)
	return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
}

// defineIdleFlags declares, hidden, the flags that change nothing here and those that we cannot honour.
func defineIdleFlags(flags *pflag.FlagSet) {
	idle := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, name := range []string{"no-color", "force-color", "hard-crash", "refresh-grains-cache", "no-return-event"} {
		idle.Bool(name, false, "")
	}
	for _, name := range []string{"log-file", "log-file-level", "cachedir", "set-metadata", "states-dir"} {
		idle.String(name, "", "")
	}
	idle.StringP("log-level", "l", "", "")
	idle.StringP("module-dirs", "m", "", "")
	idle.IntP("timeout", "t", 0, "")
	refuse := func(name, short, reason string) {
		idle.BoolFuncP(name, short, "", func(string) error { return errors.New(reason) })
	}
	refuse("master", "", "saltrender never reaches a master")
	refuse("return", "", "saltrender runs no returner")
	refuse("doc", "d", "saltrender does not hold Salt's documentation")
	refuse("skip-grains", "", "saltrender never loads the host's grains; choose them with --os and --grains")
	for _, name := range []string{"metadata", "proxyid", "args-stdin", "no-parse", "module-executors", "executor-opts", "profiling-enabled", "versions-report"} {
		refuse(name, "", "saltrender does not support this flag of salt-call")
	}
	idle.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(idle)
}

// applySaltfile sets the flags that the command line and the project file left out.
func (c *callFlags) applySaltfile(pinned map[string]bool) error {
	all, err := readMap(c.saltfile)
	settings, _ := all.Get("salt-call").(*value.Dict)
	for name := range settings.Names() {
		flag := c.flags.Lookup(name)
		if flag == nil {
			return source.Errorf(settings.PosOf(value.Str(name)), "salt-call has no flag for %q", name).
				WithHint("an option of the minion belongs in its configuration")
		}
		if text := fmt.Sprint(settings.Get(name)); !flag.Changed && !pinned[flag.Name] && settings.Get(name) != value.None {
			if err := c.flags.Set(name, text); err != nil {
				return source.Place(settings.PosOf(value.Str(name)), err)
			}
		}
	}
	return err
}

// layOver is the minion's options with the output flags that were given.
func (c *callFlags) layOver(opts *value.Dict) *value.Dict {
	text := func(name string) string { return c.flags.Lookup(name).Value.String() }
	indent, _ := c.flags.GetInt("out-indent")
	settings := map[string]value.Keyword{
		"out":           {Name: "output", Value: value.Str(text("out"))},
		"out-indent":    {Name: "output_indent", Value: value.Int(indent)},
		"out-diff":      {Name: "state_output_diff", Value: value.Bool(true)},
		"state-output":  {Name: "state_output", Value: value.Str(text("state-output"))},
		"state-verbose": {Name: "state_verbose", Value: value.Bool(strings.EqualFold(text("state-verbose"), "true"))},
	}
	opts = opts.Clone()
	for flag, option := range settings {
		if c.flags.Changed(flag) {
			opts.Set(value.Str(option.Name), option.Value)
		}
	}
	return opts
}

func (c *callFlags) write(a *app, text string) error {
	if c.outFile == "" {
		return a.print(text)
	}
	mode := os.O_TRUNC
	if c.appends {
		mode = os.O_APPEND
	}
	file, err := os.OpenFile(c.outFile, os.O_WRONLY|os.O_CREATE|mode, privateFile)
	if err != nil {
		return usagef("--out-file: %w", err)
	}
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Close())
}

func (a *app) printSaltVersion() error {
	d, err := dialect.Named(a.tree.dialect)
	if err != nil {
		return usageError{err}
	}
	return a.print(fmt.Sprintf("salt-call %s (saltrender %s)\n", d.Release.Salt, buildVersion()))
}
