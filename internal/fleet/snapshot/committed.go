package snapshot

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// repository knows which files are committed beside a snapshot. Any goroutine may ask it.
type repository struct {
	files  func() map[string]bool // by their real paths
	byPath memo.Map[string, bool]
	// holdsInputs reports whether it has all the dumps, mocks and configuration of the run.
	holdsInputs func() bool
}

func newRepository(files func() map[string]bool, inputs []string) *repository {
	r := &repository{files: sync.OnceValue(files)}
	r.holdsInputs = sync.OnceValue(func() bool { return !slices.ContainsFunc(inputs, r.lacksAnyOf) })
	return r
}

func (r *repository) holds(path string) bool {
	return path != "" && r.byPath.Get(path, func(path string) bool { return r.files()[fileroots.RealPath(path)] })
}

// lacksAnyOf takes a file or a folder.
func (r *repository) lacksAnyOf(path string) (lacks bool) {
	// What cannot be read has given the run nothing.
	_ = filepath.WalkDir(fileroots.RealPath(path), func(path string, entry fs.DirEntry, err error) error {
		lacks = lacks || err == nil && !entry.IsDir() && !r.holds(path)
		return nil
	})
	return lacks
}

// committedValues tells which of a minion's masked values anyone who reads the repository can already know.
type committedValues struct {
	*repository
	all     bool // since all that the minion was rendered from is committed
	values  map[string]bool
	visited map[value.Value]bool
}

func (r *repository) valuesOf(o *fleet.Outcome) *committedValues {
	c := &committedValues{repository: r, values: map[string]bool{}, visited: map[value.Value]bool{}}
	files := o.FilesRead()
	c.all = len(files) > 0 && r.holdsInputs() && !slices.ContainsFunc(files, func(file *source.File) bool { return !r.holds(file.Path) })
	if c.all {
		return c
	}
	for _, file := range files {
		if r.holds(file.Path) {
			c.note(file.Text)
			for _, secret := range secrets.WrittenIn(file) {
				c.note(secret)
			}
		}
	}
	c.add(o.Pillar, source.Origin{})
	for i := range o.States {
		c.add(o.States[i].Arguments, source.Origin{})
	}
	return c
}

// add takes each scalar that was set in a committed file, and is spelt out there: a {{ }} may print it from anywhere.
func (c *committedValues) add(data value.Value, origin source.Origin) {
	switch data := data.(type) {
	case *value.Dict:
		if !c.visited[data] {
			c.visited[data] = true
			for entry := range data.Entries() {
				c.add(entry.Value, entry.Origin)
			}
		}
	case *value.List:
		if !c.visited[data] {
			c.visited[data] = true
			for i, item := range data.Items {
				c.add(item, data.OriginAt(i))
			}
		}
	default:
		if pos := origin.Pos(); c.holds(pos.Path()) && secrets.SpeltAt(pos, textOf(data)) {
			c.note(textOf(data))
		}
	}
}

func (c *committedValues) has(masked secrets.Masked) bool {
	return c.all || !slices.ContainsFunc(masked.Secrets, func(secret string) bool { return !c.values[strings.TrimSpace(secret)] })
}

// note leaves out the space around a value, since Salt ends a file with a line end.
func (c *committedValues) note(text string) { c.values[strings.TrimSpace(text)] = true }
