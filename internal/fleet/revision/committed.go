package revision

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// Committed lists, by their real paths, the files that the repository around a folder shows to all who can read it.
// Those of a submodule are not among them, nor are those that Git is told to overlook, or stores through a filter
// such as git-crypt. Where there is no repository, or no Git, there are none.
func Committed(ctx context.Context, folder string) map[string]bool {
	top, files := fileroots.RealPath(fileroots.Repository(folder)), map[string]bool{}
	listing, _ := git{ctx: ctx, dir: top}.run("ls-files", "-v", "-z", "--", ":(attr:!filter)")
	for _, entry := range fields(listing) {
		if name, plainly := strings.CutPrefix(entry, "H "); plainly {
			files[filepath.Join(top, name)] = true
		}
	}
	return files
}
