package session

import (
	"time"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/worker"
)

// Options configure a Renderer. The zero Options render with no files, in the default dialect.
type Options struct {
	// Dialect is "safe" (the default) or a Salt release, such as "2018.3" or "3007", or Current.
	Dialect string
	// Topology defaults to Master if ConfigDir has a master file or master.d, or if MasterDialect is set.
	Topology Topology
	// MasterDialect is the release that compiles the pillar. The default is Dialect.
	MasterDialect string

	// FileRoots and PillarRoots are searched in order. Where one is empty, ConfigDir's option applies.
	FileRoots, PillarRoots []fileroots.Root
	// DefaultFileRoots and DefaultPillarRoots apply where neither of those names any.
	DefaultFileRoots, DefaultPillarRoots []fileroots.Root
	// ConfigDir is a folder that holds Salt's minion, minion.d, grains, master and master.d.
	ConfigDir string
	// MasterConfigs and MinionConfigs are more configuration files, under any name.
	MasterConfigs, MinionConfigs []string
	// Config is minion options, laid over those of ConfigDir.
	Config *value.Dict
	// Locate, if set, says where ConfigDir and each root's Path really lie, as in a copy of another
	// revision. Templates and messages still see the roots' own paths.
	Locate func(path string) string
	// Paths maps folders of the host, such as /srv/salt, to folders here.
	Paths map[string]string
	// Boundary, if set, is a folder outside which the files of ConfigDir may name nothing.
	Boundary string
	// StandIns are read in place of files of the roots.
	StandIns fileroots.StandIns
	// PillarDefaults gives the keys that a minion's pillar lacks, or has encrypted. If it has any, it waives external pillar too.
	PillarDefaults *value.Dict
	// GrainDefaults gives the grains that a minion lacks, unless it is a real one of a Fleet.
	GrainDefaults *value.Dict
	// WaiveExternalPillar renders without the data of a configured ext_pillar, instead of failing.
	WaiveExternalPillar bool

	// Extensions is the packages, such as saltext-mysql, and the modules that the minions have beside Salt's and the tree's.
	Extensions []string
	// Python, if set, runs the tree's own code.
	Python *worker.Pool
	// Mocks answers the calls that would reach the host, in the format of a mocks file.
	Mocks *value.Dict
	// Unanswered, if set, is told of each sdb:// URL of the configuration that no mock answers, which then stays as it is.
	Unanswered func(*mocks.Unanswered)
	// Filters and Functions add Jinja filters, and functions of the salt object such as "site.lookup".
	Filters, Functions map[string]*value.Builtin

	// Now is the time that templates see. The default is the start of 2025, UTC.
	Now time.Time
	// Seed decides whatever Salt leaves to chance.
	Seed int64
	// Limits bound each session. A zero field keeps its default.
	Limits value.Limits
	// Warn is told, once each, of things that do not change the result. Any goroutine may call it.
	Warn func(message string)
}

// Minion is the machine that a session renders for. A session changes none of this data.
type Minion struct {
	// ID defaults to the id grain, then to the id option, then to "minion.example.com".
	ID string
	// OS lays the grains of a built-in system, such as "rocky-9", over the configured grains.
	// If no grain names a system either, it is the default one.
	OS string
	// Release is the Salt that it runs, which only the dialect Current heeds.
	Release string
	// Grains are laid over all others.
	Grains *value.Dict
	// Pillar is laid, in order, over the compiled pillar.
	Pillar []render.Overlay

	// Fleet, if set, is the real minions of which this is one. It answers mine.get and network.ip_addrs.
	Fleet Fleet
	// FleetPillar is laid over Pillar, and over that of every minion of Fleet.
	FleetPillar []render.Overlay

	inMine bool // it is working out what it sends to the mine
}
