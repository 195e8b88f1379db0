package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/config"
	"github.com/saltrender/saltrender/pillar"
	"github.com/saltrender/saltrender/renderer"
	"github.com/saltrender/saltrender/renderer/highstate"
)

// treeFlags are the flags of every command: which tree, for which minion, in which dialect.
type treeFlags struct {
	dialect, configDir     string
	fileRoots, pillarRoots []string
	pillars, systems       []string
	grains, id, mocks      string
	noExtPillar            bool
	now                    timeFlag
	seed                   int64
	limits                 limitsFlag
}

func (t *treeFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&t.dialect, "salt", "", "the `DIALECT`: 2017.7, 2018.3, 3007 or safe (the default)")
	flags.StringVarP(&t.configDir, "config-dir", "c", "", "read Salt's minion, minion.d/*.conf and grains from `DIR`")
	flags.StringArrayVar(&t.fileRoots, "file-root", nil, "find states in `DIR`; may repeat (default: salt/, else the current folder)")
	flags.StringArrayVar(&t.pillarRoots, "pillar-root", nil, "find pillar in `DIR`; may repeat (default: pillar/)")
	flags.StringArrayVar(&t.pillars, "pillar", nil, "lay `FILE` over the pillar; may repeat")
	flags.StringVar(&t.grains, "grains", "", "lay `FILE` over the grains")
	flags.StringArrayVar(&t.systems, "os", nil, "use the built-in grains of `NAME`, such as debian-12 or rocky-9 (default: "+config.SystemNames()[0]+")")
	flags.StringVar(&t.id, "id", "", "the minion's `ID` (default: "+config.DefaultID+")")
	flags.StringVar(&t.mocks, "mocks", "", "answer calls to the host from `FILE`")
	flags.BoolVar(&t.noExtPillar, "no-ext-pillar", false, "go on without the data of a configured ext_pillar")
	flags.Var(&t.now, "now", "the `TIME` that templates see, such as 2025-06-01T12:00:00Z (default: 2025-01-01)")
	flags.Int64Var(&t.seed, "seed", 0, "the `NUMBER` that decides what Salt leaves to chance")
	flags.Var(&t.limits, "limit", "change a limit, as `NAME=N`: depth, steps, items, bytes or regex (seconds); may repeat")
}

// options is the flags as the library takes them.
func (a *app) options() (renderer.Options, error) {
	t := &a.tree
	options := renderer.Options{
		Dialect:             t.dialect,
		ConfigDir:           t.configDir,
		WaiveExternalPillar: t.noExtPillar,
		Now:                 t.now.Time,
		Seed:                t.seed,
		Limits:              renderer.Limits(t.limits),
		Warn:                a.warn,
	}
	var fileErr, pillarErr, mocksErr error
	options.FileRoots, fileErr = rootsOf("--file-root", t.fileRoots)
	options.PillarRoots, pillarErr = rootsOf("--pillar-root", t.pillarRoots)
	options.DefaultFileRoots = []renderer.Root{{Path: cmp.Or(folderIfPresent("salt"), ".")}}
	if folder := folderIfPresent("pillar"); folder != "" {
		options.DefaultPillarRoots = []renderer.Root{{Path: folder}}
	}
	options.Mocks, mocksErr = readMap(t.mocks)
	return options, errors.Join(fileErr, pillarErr, mocksErr)
}

func folderIfPresent(name string) string {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return ""
	}
	return name
}

func rootsOf(flag string, folders []string) ([]renderer.Root, error) {
	var roots []renderer.Root
	for _, folder := range folders {
		if folderIfPresent(folder) == "" {
			return nil, fmt.Errorf("%s %s: no such folder", flag, folder)
		}
		roots = append(roots, renderer.Root{Path: filepath.Clean(folder)})
	}
	return roots, nil
}

// minion is the one minion that the flags describe.
func (a *app) minion() (minion renderer.Minion, err error) {
	t := &a.tree
	if len(t.systems) > 1 {
		return minion, fmt.Errorf("this command renders for one minion, but --os names %s", strings.Join(t.systems, " and "))
	}
	minion = renderer.Minion{ID: t.id, OS: strings.Join(t.systems, "")}
	if minion.Grains, err = readMap(t.grains); err != nil {
		return minion, err
	}
	for _, path := range t.pillars {
		overlay, err := readOverlay(path)
		if err != nil {
			return minion, err
		}
		minion.Pillar = append(minion.Pillar, overlay)
	}
	return minion, nil
}

// newSession opens the tree for the flags' minion, whose pillar is still to be loaded.
func (a *app) newSession() (*renderer.Session, error) {
	options, optionsErr := a.options()
	minion, minionErr := a.minion()
	if err := errors.Join(optionsErr, minionErr); err != nil {
		return nil, usageError{err}
	}
	tree, err := renderer.New(options)
	if err != nil {
		return nil, usageError{err}
	}
	session, err := tree.NewSession(a.ctx, minion)
	if err != nil {
		return nil, usageError{err}
	}
	highstate.Define(session)
	return session, nil
}

// session is newSession with the pillar, which must compile.
func (a *app) session() (*renderer.Session, error) {
	session, err := a.newSession()
	if err != nil {
		return nil, err
	}
	return session, pillar.Load(session)
}

// lenientSession goes on with what compiled of a broken pillar, as Salt does outside its state functions.
func (a *app) lenientSession() (*renderer.Session, error) {
	session, err := a.session()
	if pillar.Incomplete(err) {
		a.warnOfPillar(err)
		return session, nil
	}
	return session, err
}

func (a *app) warnOfPillar(err error) {
	a.warn("the pillar is incomplete, and Salt would go on without saying so:")
	a.report(err)
}
