package snapshot

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/revision"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// repository knows which of a run's inputs are committed beside the snapshot. Any goroutine may ask it.
type repository struct {
	*revision.Committed
	// holdsInputs reports whether it has all the dumps, mocks and configuration of the run.
	holdsInputs func() bool
	lacks       memo.Map[string, bool]
	mocks       string // the path of that file
}

func newRepository(committed *revision.Committed, inputs []string, mocks string) *repository {
	r := &repository{Committed: committed, mocks: mocks}
	r.holdsInputs = sync.OnceValue(func() bool { return !slices.ContainsFunc(inputs, r.lacksAnyOf) })
	return r
}

// lacksAnyOf takes a file or a folder.
func (r *repository) lacksAnyOf(path string) (lacks bool) {
	// What cannot be read has given the run nothing.
	_ = filepath.WalkDir(fileroots.RealPath(path), func(path string, entry fs.DirEntry, err error) error {
		lacks = lacks || err == nil && !entry.IsDir() && !r.Holds(path)
		return nil
	})
	return lacks
}

// holdsConfiguration reports whether it has every file that set an option, which may be included from anywhere.
func (r *repository) holdsConfiguration(in *fleet.Inputs) bool {
	for _, opts := range []*value.Dict{in.Opts, in.MasterOpts} {
		for entry := range opts.Entries() {
			if path := entry.Origin.Pos().Path(); path != "" && r.lacks.Get(path, r.lacksAnyOf) {
				return false
			}
		}
	}
	return true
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
	c.all = len(files) > 0 && r.holdsInputs() && !slices.ContainsFunc(files, func(file *source.File) bool { return !r.Holds(file.Path) })
	c.all = c.all && r.holdsConfiguration(o.Inputs)
	if c.all {
		return c
	}
	for _, file := range files {
		if r.Holds(file.Path) {
			c.note(file.Text)
			for _, secret := range secrets.WrittenIn(file) {
				c.note(secret)
			}
		}
	}
	c.add(o.Pillar, source.Origin{})
	if o.Inputs != nil {
		c.add(o.Inputs.Grains, source.Origin{})
		c.add(o.Inputs.Opts, source.Origin{})
		c.add(o.Inputs.MasterOpts, source.Origin{})
		for i := 0; r.Holds(r.mocks) && i < len(o.Inputs.Answers); i++ {
			c.note(textOf(o.Inputs.Answers[i].Result))
			c.add(o.Inputs.Answers[i].Result, source.Origin{})
		}
	}
	for i := range o.States {
		c.add(o.States[i].Arguments, source.Origin{})
	}
	return c
}

// add takes each scalar that was set in a committed file, and is spelt out there: a {{ }} may print it from anywhere.
func (c *committedValues) add(data value.Value, origin source.Origin) {
	switch data.(type) {
	case *value.Dict, *value.List:
		if !c.visited[data] {
			c.visited[data] = true
			for member := range value.Members(data) {
				c.add(member.Value, member.Origin)
			}
		}
	default:
		if pos := origin.First().Pos(); c.Holds(pos.Path()) && secrets.SpeltAt(pos, textOf(data)) {
			c.note(textOf(data))
		}
	}
}

func (c *committedValues) has(masked secrets.Masked) bool {
	return c.all || !slices.ContainsFunc(masked.Secrets, func(secret string) bool { return !c.values[strings.TrimSpace(secret)] })
}

// note leaves out the space around a value, since Salt ends a file with a line end.
func (c *committedValues) note(text string) { c.values[strings.TrimSpace(text)] = true }
