package cli

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/revision"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// fleetFlags choose minions, for the commands that run many.
type fleetFlags struct {
	target string
	shard  fleet.Shard
}

func (f *fleetFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&f.target, "target", "", "only the minions that a compound `TARGET` matches, such as 'web* and G@os:Rocky'")
	flags.Var(&f.shard, "shard", "only part `I/N` of the minions")
}

// fleet is the minions that the flags choose. It reports those that did not answer.
func (a *app) fleet(f *fleetFlags, sides ...fleet.Side) (chosen fleet.Fleet, err error) {
	defer asUsage(&err)
	a.held.holding = true
	roster, err := a.roster()
	if err != nil {
		return chosen, err
	}
	if a.pinned["id"] && (roster.Grains != nil || roster.Pillars != nil) {
		roster.ID = ""
	}
	roster.Overrides = fleet.WithoutVersions(roster.Overrides)
	if chosen, err = fleet.New(roster); err != nil {
		return chosen, err
	}
	if len(chosen.Members) == 0 {
		return chosen, errors.New("the dumps have no minion with both its grains and its pillar")
	}
	if only := &chosen.Members[0]; only.Name == "" {
		if only.Name, err = a.idOf(*only, sides[0]); err != nil {
			return chosen, err
		}
	}
	var releases []string
	if slices.ContainsFunc(sides, func(side fleet.Side) bool { return side.Renderer.IsCurrent() }) {
		if chosen, releases, err = chosen.OnOwnReleases(a.ctx); err != nil {
			return chosen, err
		}
	}
	if f.target != "" {
		if chosen, err = chosen.Matching(a.ctx, f.target, sides...); err != nil {
			return chosen, err
		}
	}
	chosen = chosen.Part(f.shard)
	chosen.Releases = releases
	for _, silent := range chosen.Unanswered {
		a.warn("the minion '" + silent.Minion + "' is not covered: " + silent.Reason)
	}
	return chosen, nil
}

// idOf is the ID that the configuration gives a minion which the flags do not name.
func (a *app) idOf(member fleet.Member, side fleet.Side) (string, error) {
	minion, err := member.Minion()
	if err != nil {
		return "", err
	}
	session, err := side.NewSession(a.ctx, minion)
	if err != nil {
		return "", err
	}
	return session.Minion().ID(), nil
}

var errOneRelease = usagef("this command takes one release for all minions, not current: name it, and choose its minions as in --target 'G@saltversion:3006*'")

// sideFlags choose the two sides of a comparison.
type sideFlags struct {
	from, to, fromMaster, toMaster string
	fromRev, toRev                 revision.Name
	// assumed is filled as the sides open: the other repositories for which no revision is known.
	assumed []revision.Other
}

// revisions is empty if both sides are the work tree.
func (s *sideFlags) revisions() string { return s.fromRev.String() + s.toRev.String() }

func (s *sideFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&s.from, "from", "", "the `DIALECT` before; current is each minion's own (default: that of --salt)")
	flags.StringVar(&s.to, "to", "", "the `DIALECT` after (default: that of --salt)")
	flags.StringVar(&s.fromMaster, "from-master", "", "the master's `DIALECT` before (default: that of --salt-master, else the minions')")
	flags.StringVar(&s.toMaster, "to-master", "", "the master's `DIALECT` after (default: that of --salt-master, else the minions')")
	flags.Var(&s.fromRev, "from-rev", "the Git `REVISION` before; add FOLDER=REVISION for another repository (default: the work tree)")
	flags.Var(&s.toRev, "to-rev", "the Git `REVISION` after, in the same form (default: the work tree)")
}

// withSides opens both sides, for the named SLS files, for as long as use runs.
func (a *app) withSides(s *sideFlags, sls []string, use func(from, to fleet.Side) error) error {
	// The release of a master on one side says that both have one.
	if s.fromMaster+s.toMaster != "" && (a.tree.topology.chosen == "" || a.pinned["topology"]) {
		a.tree.topology.chosen = string(session.Master)
	}
	return a.withSide(s, release{s.from, s.fromMaster}, s.fromRev, func(from fleet.Side) error {
		return a.withSide(s, release{s.to, s.toMaster}, s.toRev, func(to fleet.Side) error {
			from.SLS, to.SLS = sls, sls
			return use(from, to)
		})
	})
}

func (a *app) withSide(s *sideFlags, chosen release, rev revision.Name, use func(fleet.Side) error) (err error) {
	if rev.String() == "" {
		side, err := a.wholeWorkTree(chosen)
		if err != nil {
			return usageError{err}
		}
		return use(side)
	}
	copied, err := revision.Open(a.ctx, a.treeFolder(), rev)
	if err != nil {
		return usageError{err}
	}
	defer func() { err = errors.Join(err, copied.Close()) }()
	side, err := a.side(chosen, copied.Locate)
	if err == nil {
		a.openFolders(side)
	}
	others, incomplete := copied.Met()
	if err := cmp.Or(incomplete, err); err != nil {
		return usageError{err}
	}
	unnamed := map[string][]string{} // by the revision that they are taken at
	for _, other := range others {
		if other.Assumed {
			s.assumed = append(s.assumed, other)
		}
		if _, named := rev.Others[other.Path]; !named {
			unnamed[other.Name] = append(unnamed[other.Name], other.Path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unnamed)) {
		a.warn("other repositories are taken at their own " + name + ": " + phrase.Some(unnamed[name], 3, func(path string) string { return path }))
	}
	side.Name += " at " + rev.String()
	return use(side)
}

// wholeWorkTree is that side, unless a sparse checkout lacks some of it.
func (a *app) wholeWorkTree(chosen release) (fleet.Side, error) {
	side, err := a.side(chosen, inWorkTree)
	if err != nil {
		return side, err
	}
	return side, revision.RequireWhole(a.ctx, a.openFolders(side))
}

// openFolders lists those that a side reads. It opens external pillar's, which otherwise wait for the first minion.
func (a *app) openFolders(side fleet.Side) (folders []string) {
	session, err := side.NewSession(a.ctx, session.Minion{})
	if err != nil {
		return nil // each minion's run reports it
	}
	pillar := session.PillarInputs().Files
	for _, tree := range append(session.ExternalPillarFiles(), session.Minion().Files, pillar) {
		for _, root := range tree.AllRoots() {
			folders = append(folders, root.Path)
		}
	}
	if len(pillar.AllRoots()) == 0 {
		folders = append(folders, "pillar")
	}
	return folders
}

// treeFolder lies in the repository whose revisions are compared: that of the current folder if it
// holds any of the tree, and else that of the first root.
func (a *app) treeFolder() string {
	var folders []string
	if states, pillar := a.trees(); states != nil {
		for _, root := range slices.Concat(states.AllRoots(), pillar.AllRoots()) {
			folders = append(folders, root.Path)
		}
	}
	if a.tree.configDir != "" {
		folders = append(folders, a.tree.configDir)
	}
	here := fileroots.Repository(".")
	isHere := func(folder string) bool { return fileroots.Contains(here, folder) }
	if len(folders) == 0 || exists(filepath.Join(here, ".git")) && slices.ContainsFunc(folders, isHere) {
		return "."
	}
	return folders[0]
}
