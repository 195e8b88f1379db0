// Package renderer renders Salt's templates and SLS files without Salt.
//
// A Renderer holds one tree in one dialect, and is safe for concurrent use. A Session is one
// minion's run of that tree. Packages pillar and renderer/highstate compile a session's pillar and states.
// Rendering never runs a command, reaches the network or reads outside the roots.
package renderer

import (
	"time"

	"github.com/saltrender/saltrender/internal/fileroots"
	"github.com/saltrender/saltrender/internal/render"
	"github.com/saltrender/saltrender/internal/value"
)

// Options configure a Renderer. The zero Options render with no files, in the default dialect.
type Options struct {
	// Dialect is "safe" (the default), "2017.7", "2018.3" or "3007".
	Dialect string

	// FileRoots and PillarRoots are searched in order. Where one is empty, ConfigDir's option applies.
	FileRoots, PillarRoots []Root
	// DefaultFileRoots and DefaultPillarRoots apply where neither of those names any.
	DefaultFileRoots, DefaultPillarRoots []Root
	// ConfigDir is a folder that holds Salt's minion, minion.d/*.conf and grains files.
	ConfigDir string
	// Config is minion options, laid over those of ConfigDir.
	Config *Dict
	// Locate, if set, says where ConfigDir and each root's Path really lie, as in a copy of another
	// revision. Templates and messages still see the roots' own paths.
	Locate func(path string) string
	// WaiveExternalPillar renders without the data of a configured ext_pillar, instead of failing.
	WaiveExternalPillar bool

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

// Limits bound the Depth, Steps, Items, Bytes, Memory, Time and Regex time of one session.
type Limits = value.Limits

// Root is one folder of one Salt environment. Without an FS, Path is opened on this machine,
// and links in it are followed only within the roots and their Git repository.
type Root = fileroots.Root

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

// Overlay is pillar that needs no top file: either its Data, or a File to render as a pillar SLS.
type Overlay = render.Overlay
