package revision

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// RequireWhole fails if a sparse checkout leaves out a file of these folders, which need not exist.
// The work tree would then pass for one from which that file was removed.
func RequireWhole(ctx context.Context, folders []string) error {
	byRepository := map[string][]string{}
	for _, folder := range folders {
		folder = fileroots.RealPath(folder)
		top := fileroots.Repository(folder)
		if _, listed := byRepository[top]; !listed {
			byRepository[top] = absentFiles(ctx, top)
		}
		for _, name := range byRepository[top] {
			if strings.HasPrefix(filepath.Join(top, name), folder+string(filepath.Separator)) {
				missing, _ := filepath.Rel(top, folder)
				return source.Errorf(source.Pos{}, "the sparse checkout at %s leaves out %s, which is part of the tree", top, name).
					WithHint("check it out with git sparse-checkout add " + filepath.ToSlash(missing) + ", or git sparse-checkout disable")
			}
		}
	}
	return nil
}

func absentFiles(ctx context.Context, top string) (names []string) {
	// A linked work tree or a submodule has a file there, and its patterns elsewhere.
	if info, err := os.Stat(filepath.Join(top, ".git")); err != nil || info.IsDir() && !exists(filepath.Join(top, ".git", "info", "sparse-checkout")) {
		return nil
	}
	listing, _ := git{ctx: ctx, dir: top}.run("ls-files", "-t", "-z") // without Git, nothing is known to be missing
	for _, entry := range fields(listing) {
		if name, skipped := strings.CutPrefix(entry, "S "); skipped && !exists(filepath.Join(top, name)) {
			names = append(names, name)
		}
	}
	return names
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
