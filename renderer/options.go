package renderer

import (
	"io/fs"
	"time"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// Options configure a Renderer. The zero Options render with no files, in the default dialect.
type Options struct {
	// Dialect is "safe" (the default) or a Salt release, such as "2018.3" or "3007".
	Dialect string
	// Topology is Master or Masterless. It defaults to Master if ConfigDir has a master file or master.d,
	// or if MasterDialect or Fleet is set.
	Topology Topology
	// MasterDialect is the release of the master, which compiles the pillar. The default is Dialect.
	MasterDialect string
	// Fleet is all the minions, each with its ID and its real grains. They answer mine.get and network.ip_addrs.
	Fleet []Minion

	// FileRoots and PillarRoots are searched in order. Where one is empty, ConfigDir's option applies.
	FileRoots, PillarRoots []Root
	// DefaultFileRoots and DefaultPillarRoots apply where neither of those names any.
	DefaultFileRoots, DefaultPillarRoots []Root
	// ConfigDir is a folder that holds Salt's minion, minion.d, grains, master and master.d.
	ConfigDir string
	// Config is minion options, laid over those of ConfigDir.
	Config *Dict
	// Locate, if set, says where ConfigDir and each root's Path really lie, as in a copy of another
	// revision. Templates and messages still see the roots' own paths.
	Locate func(path string) string
	// WaiveExternalPillar renders without the data of a configured ext_pillar, instead of failing.
	WaiveExternalPillar bool

	// Paths maps folders of the host that the configuration names, such as /srv/salt, to folders here.
	Paths map[string]string
	// Extensions is the packages, such as saltext-mysql, and the modules that the minions have beside Salt's and the tree's.
	Extensions []string
	// Python is a command that starts Python 3, such as "python3". Setting it runs the tree's own Python,
	// so do that only for a tree that you trust, and Close each Session and the Renderer.
	Python string
	// Mocks answers the calls that would reach the host, in the format of a mocks file.
	Mocks *Dict
	// Filters and Functions add Jinja filters, and functions of the salt object such as "site.lookup".
	Filters, Functions map[string]Func

	// Now is the time that templates see. The default is the start of 2025, UTC.
	Now time.Time
	// Seed decides whatever Salt leaves to chance.
	Seed int64
	// Limits bound each session. A zero field keeps its default.
	Limits Limits
	// Warn is told, once each, of things that do not change the result. Any goroutine may call it.
	Warn func(message string)
}

func (o Options) inner() session.Options {
	if o.Topology == "" && len(o.Fleet) > 0 {
		o.Topology = Master
	}
	return session.Options{
		Topology:            session.Topology(o.Topology),
		MasterDialect:       o.MasterDialect,
		Paths:               o.Paths,
		Extensions:          o.Extensions,
		Dialect:             o.Dialect,
		FileRoots:           innerRoots(o.FileRoots),
		PillarRoots:         innerRoots(o.PillarRoots),
		DefaultFileRoots:    innerRoots(o.DefaultFileRoots),
		DefaultPillarRoots:  innerRoots(o.DefaultPillarRoots),
		ConfigDir:           o.ConfigDir,
		Config:              o.Config.inner(),
		Locate:              o.Locate,
		WaiveExternalPillar: o.WaiveExternalPillar,
		Mocks:               o.Mocks.inner(),
		Filters:             builtins(o.Filters),
		Functions:           builtins(o.Functions),
		Now:                 o.Now,
		Seed:                o.Seed,
		Limits:              value.Limits(o.Limits),
		Warn:                o.Warn,
	}
}

// Topology says whether minions have a master.
type Topology string

// The topologies.
const (
	Master     Topology = "master"     // pillar is compiled with the master's options, and travels through msgpack
	Masterless Topology = "masterless" // as salt-call --local
)

// Limits bound the work of one session, since a template is untrusted.
type Limits struct {
	Depth  int           // nesting of calls, imports, expressions and values
	Steps  int64         // tags, loop passes, calls and values visited
	Items  int           // length of one list, range or map
	Bytes  int           // size of one string, number or rendered file
	Memory int64         // bytes by which the process's heap may grow during the run
	Time   time.Duration // time for one template, with all that it imports and calls
	Regex  time.Duration // time for one regular expression to match
}

// Root is one folder of one Salt environment. Without an FS, Path is opened on this machine,
// and links in it are followed only within the roots and their Git repository.
type Root struct {
	Env  string // the Salt environment; empty means "base"
	FS   fs.FS
	Path string // how messages name the folder
}

func innerRoots(roots []Root) (inner []fileroots.Root) {
	for _, root := range roots {
		inner = append(inner, fileroots.Root{Env: root.Env, FS: root.FS, Path: root.Path})
	}
	return inner
}

// Minion is the machine that a session renders for. A session changes none of this data.
type Minion struct {
	// ID defaults to the id grain, then to the id option, then to "minion.example.com".
	ID string
	// OS lays the grains of a built-in system, such as "rocky-9", over the configured grains.
	// If no grain names a system either, it is the default one.
	OS string
	// Grains are laid over all others.
	Grains *Dict
	// Pillar is laid, in order, over the compiled pillar.
	Pillar []Overlay
}

func (m Minion) inner() session.Minion {
	inner := session.Minion{ID: m.ID, OS: m.OS, Grains: m.Grains.inner()}
	for _, overlay := range m.Pillar {
		inner.Pillar = append(inner.Pillar, render.Overlay{Data: overlay.Data.inner(), File: overlay.File.inner()})
	}
	return inner
}

// Overlay is pillar that needs no top file.
type Overlay struct {
	Data *Dict // data as it stands, or
	File *File // a pillar SLS to render
}
