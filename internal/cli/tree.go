package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/setup"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// treeFlags are the flags of every command: which tree, for which minion, in which dialect.
type treeFlags struct {
	dialect, configDir            string
	masterDialect                 string
	topology                      choiceFlag
	fileRoots, pillarRoots        []string
	pillars, systems              []string
	grains, id, mocks             string
	masterConfigs, minionConfigs  []string
	pillarDefaults, grainDefaults string
	python                        string
	minions, minionPillars        string
	noExtPillar, showSecrets      bool
	now                           timeFlag
	seed                          int64
	limits                        limitsFlag
}

func (t *treeFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&t.dialect, "salt", "", "the `DIALECT`: 2017.7, 2018.3, 2019.2, 3004, 3006, 3007, 3008, a patch release such as 3006.9, or safe (the default)")
	t.topology.choices = []string{string(session.Master), string(session.Masterless)}
	flags.Var(&t.topology, "topology", "the `TOPOLOGY`: master or masterless (default: master, with --minions or a master's configuration)")
	flags.StringVar(&t.masterDialect, "salt-master", "", "the `DIALECT` of the master, which compiles the pillar (default: the minion's)")
	flags.StringVarP(&t.configDir, "config-dir", "c", "", "read Salt's minion, master, their .d folders and grains from `DIR`")
	flags.StringArrayVar(&t.masterConfigs, "master-config", nil, "read more of the master's configuration from `FILE`; may repeat")
	flags.StringArrayVar(&t.minionConfigs, "minion-config", nil, "read more of the minion's configuration from `FILE`; may repeat")
	flags.StringArrayVar(&t.fileRoots, "file-root", nil, "find states in `DIR`; may repeat (default: salt/, else the current folder)")
	flags.StringArrayVar(&t.pillarRoots, "pillar-root", nil, "find pillar in `DIR`; may repeat (default: pillar/)")
	flags.StringArrayVar(&t.pillars, "pillar", nil, "lay `FILE` over the pillar; may repeat")
	flags.StringVar(&t.pillarDefaults, "pillar-defaults", "", "take the keys that the pillar lacks from `FILE`")
	flags.StringVar(&t.grains, "grains", "", "lay `FILE` over the grains")
	flags.StringVar(&t.grainDefaults, "grain-defaults", "", "take the grains that a made-up minion lacks from `FILE`")
	flags.StringArrayVar(&t.systems, "os", nil, "use the built-in grains of `NAME`, such as debian-12 or rocky-9 (default: "+config.DefaultSystem+")")
	flags.StringVar(&t.id, "id", "", "the minion's `ID` (default: "+config.DefaultID+")")
	flags.StringVar(&t.minions, "minions", "", "take the minions from `FILE`, as salt '*' grains.items prints it, or from a folder")
	flags.StringVar(&t.minionPillars, "minion-pillars", "", "take each minion's external pillar from `FILE`, as salt '*' pillar.items prints it")
	flags.StringVar(&t.mocks, "mocks", "", "answer calls to the host from `FILE`")
	flags.StringVar(&t.python, "python", "", "run the tree's own Python, which you must trust, with `COMMAND`, such as python3")
	flags.BoolVar(&t.noExtPillar, "no-ext-pillar", false, "go on without the data of a configured ext_pillar")
	flags.BoolVar(&t.showSecrets, "show-secrets", false, "do not mask secrets in errors, reports and snapshots")
	flags.Var(&t.now, "now", "the `TIME` that templates see, such as 2025-06-01T12:00:00Z (default: 2025-01-01)")
	flags.Int64Var(&t.seed, "seed", 0, "the `NUMBER` that decides what Salt leaves to chance")
	flags.Var(&t.limits, "limit", "change a limit, as `NAME=N`: depth, steps, items, bytes, memory, or seconds of time or regex; may repeat")
}

// options is the flags as the library takes them.
func (a *app) options(locate func(path string) string) (session.Options, error) {
	t := &a.tree
	options := session.Options{
		Dialect:             t.dialect,
		Topology:            session.Topology(t.topology.chosen),
		MasterDialect:       t.masterDialect,
		ConfigDir:           t.configDir,
		MinionConfigs:       t.minionConfigs,
		Paths:               a.project.Paths,
		WaiveExternalPillar: t.noExtPillar,
		Extensions:          a.project.Extensions,
		Python:              a.python,
		Now:                 t.now.Time,
		Seed:                t.seed,
		Limits:              value.Limits(t.limits),
		Warn:                a.warnOfRender,
		Unanswered:          a.unanswered,
	}
	if options.Topology == "" && t.minions != "" {
		options.Topology = session.Master
	}
	options.MasterConfigs, options.Locate = a.masterConfigs(locate)
	if a.pinned["config-dir"] || a.pinned["master-config"] || a.pinned["minion-config"] {
		options.Boundary = a.project.Boundary()
	}
	var fileErr, pillarErr, mocksErr, defaultsErr, grainsErr, standInsErr error
	options.FileRoots, fileErr = rootsOf("--file-root", t.fileRoots, locate)
	options.PillarRoots, pillarErr = rootsOf("--pillar-root", t.pillarRoots, locate)
	options.DefaultFileRoots = []fileroots.Root{{Path: "."}}
	// Beside the top file, salt/ holds the states that manage Salt itself.
	if isFolder(locate("salt")) && (!exists(locate("top.sls")) || exists(locate("salt/top.sls"))) {
		options.DefaultFileRoots[0].Path = "salt"
	}
	if isFolder(locate("pillar")) {
		options.DefaultPillarRoots = []fileroots.Root{{Path: "pillar"}}
	}
	options.Mocks, mocksErr = a.readIfMade("mocks", t.mocks)
	options.PillarDefaults, defaultsErr = a.readDefaults("pillar-defaults", t.pillarDefaults)
	options.GrainDefaults, grainsErr = a.readDefaults("grain-defaults", t.grainDefaults)
	options.StandIns, standInsErr = a.project.ReadStandIns()
	return options, errors.Join(fileErr, pillarErr, mocksErr, defaultsErr, grainsErr, standInsErr)
}

// masterConfigs allows for the one that init pins before anyone has written it. That describes the real master,
// so a revision that lacks it takes the work tree's.
func (a *app) masterConfigs(locate func(path string) string) ([]string, func(path string) string) {
	files := a.tree.masterConfigs
	at := slices.IndexFunc(files, func(path string) bool { return strings.HasSuffix(filepath.ToSlash(path), setup.MasterFile) })
	switch {
	case at < 0 || !a.pinned["master-config"] || exists(locate(files[at])):
		return files, locate
	case !exists(files[at]):
		return slices.Delete(slices.Clone(files), at, at+1), locate
	}
	return files, func(path string) string {
		if path == files[at] || path == filepath.Dir(files[at]) {
			return path
		}
		return locate(path)
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// rootsOf allows a glob, and a root that only a revision has, or only the work tree.
func rootsOf(flag string, folders []string, locate func(path string) string) ([]fileroots.Root, error) {
	var roots []fileroots.Root
	for _, folder := range folders {
		if !strings.ContainsAny(folder, fileroots.GlobCharacters) && !isFolder(folder) && !isFolder(locate(folder)) {
			return nil, fmt.Errorf("%s %s: no such folder", flag, folder)
		}
		roots = append(roots, fileroots.Root{Path: filepath.Clean(folder)})
	}
	return roots, nil
}

// release is the dialects of a side. One that is empty is that of --salt or --salt-master.
type release struct{ minions, master string }

// dialectNamed checks the name of a dialect, and spells it in the usual way.
func dialectNamed(name string) (string, error) {
	if name == session.Current {
		return name, nil
	}
	d, err := dialect.Named(name)
	if err != nil {
		return "", err
	}
	return d.Name, nil
}

// side opens the tree in a release: the work tree, or the copy of it that locate finds.
func (a *app) side(chosen release, locate func(path string) string) (side fleet.Side, err error) {
	options, err := a.options(locate)
	if err != nil {
		return side, err
	}
	if side.Name, err = dialectNamed(cmp.Or(chosen.minions, a.tree.dialect)); err != nil {
		return side, err
	}
	if side.Name == session.Current && a.tree.minions == "" {
		return side, errors.New("the release current is each minion's own, so it needs their grains: give --minions")
	}
	options.Dialect, options.MasterDialect = side.Name, cmp.Or(chosen.master, a.tree.masterDialect)
	for _, path := range a.tree.pillars {
		// In another revision, the file may be a link that the work tree's is not.
		if a.pinned["pillar"] {
			if err := (&fileroots.Disk{Locate: locate}).Open(a.project.Dir).Admit(locate(path)); err != nil {
				return side, err
			}
		}
		overlay, err := readOverlay(path, locate)
		if err != nil {
			return side, err
		}
		side.Overlays = append(side.Overlays, overlay)
	}
	side.Renderer, err = session.NewRenderer(options)
	return side, err
}

func inWorkTree(path string) string { return path }

// trees is the file roots and the pillar roots. Both are nil if the flags do not open.
func (a *app) trees() (states, pillar *fileroots.Tree) {
	side, err := a.side(release{}, inWorkTree)
	if err != nil {
		return nil, nil
	}
	session, err := side.NewSession(a.ctx, session.Minion{})
	if err != nil {
		return nil, nil
	}
	return session.Minion().Files, session.PillarInputs().Files
}
