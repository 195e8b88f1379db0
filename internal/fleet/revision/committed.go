package revision

import (
	"context"
	"path/filepath"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Committed is the files that a repository shows to all who can read it, so that a digest of one gives nothing away.
// Those of a submodule are not among them, nor are those that Git is told to overlook, or stores through a filter
// such as git-crypt. Any goroutine may use it.
type Committed struct {
	files   func() map[string]bool // by their real paths
	byPath  memo.Map[string, bool]
	ignored func() map[string]bool
}

// CommittedAround is for the repository that holds a folder. It runs Git when it is first asked.
func CommittedAround(ctx context.Context, folder string) *Committed {
	top := fileroots.RealPath(fileroots.Repository(folder))
	ignored := sync.OnceValue(func() map[string]bool {
		paths := map[string]bool{}
		names, _ := git{ctx: ctx, dir: top}.ignored()
		for _, name := range names {
			paths[filepath.Join(top, name)] = true
		}
		return paths
	})
	return &Committed{ignored: ignored, files: sync.OnceValue(func() map[string]bool {
		files := map[string]bool{}
		// Where there is no repository, or no Git, nothing is committed.
		listing, _ := git{ctx: ctx, dir: top}.run("ls-files", "-v", "-z", "--", ":(attr:!filter)")
		for _, entry := range fields(listing) {
			if name, plainly := strings.CutPrefix(entry, "H "); plainly {
				files[filepath.Join(top, name)] = true
			}
		}
		return files
	})}
}

// Holds reports whether a file is among them. A nil Committed holds none.
func (c *Committed) Holds(path string) bool {
	return c != nil && path != "" && c.byPath.Get(path, func(path string) bool { return c.files()[fileroots.RealPath(path)] })
}

// Ignores reports whether Git ignores a file by its own name. One in an ignored folder may well be part of a vendored formula.
func (c *Committed) Ignores(path string) bool {
	return c != nil && path != "" && c.ignored()[fileroots.RealPath(path)]
}
