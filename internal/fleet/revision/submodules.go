package revision

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
)

// checkedOut reports whether the work tree has a repository of its own at a name.
func (c *checkout) checkedOut(name string) bool {
	_, err := os.Lstat(filepath.Join(c.workTree, name, ".git"))
	return err == nil
}

// submodules lists those that the work tree has directly in a module.
func (c *checkout) submodules(module string) []entry {
	if !c.checkedOut(module) {
		return nil
	}
	entries, _ := c.inWorkTree(module).entries() // then none is known, and exportSubmodule says so
	return slices.DeleteFunc(entries, func(e entry) bool { return e.mode != submoduleMode })
}

// covers reports whether a repository is this one, or one of its submodules.
func (c *checkout) covers(repository string) bool {
	if repository == c.workTree {
		return true
	}
	if _, holds := c.nameOf(repository); !holds {
		return false
	}
	outer, err := git{ctx: c.ctx, dir: repository}.run("rev-parse", "--show-superproject-working-tree")
	return err == nil && outer != "" && c.covers(filepath.Clean(outer))
}

func (c *checkout) exportSubmodule(module string, submodule entry) error {
	name := filepath.Join(module, submodule.name)
	if !c.checkedOut(name) && slices.Contains(c.submodules(module), submodule) {
		return nil // it is unchanged, and empty in the work tree too
	}
	for gitDir := range c.stores(name) {
		if _, err := (git{c.ctx, c.copy(), []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + c.copy()}}).run("cat-file", "-e", submodule.object); err == nil {
			return c.export(gitDir, name, submodule.object)
		}
	}
	c.missing[name] = fmt.Errorf("this clone lacks the commit %.12s of the submodule %s: fetch it, as git submodule update --init does at that revision", submodule.object, name)
	return nil
}

// stores yields the Git folders that may have the commits of a submodule, which may since have moved or gone.
func (c *checkout) stores(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(filepath.Join(c.workTree, name, ".git")) {
			return
		}
		var others []string
		for _, e := range c.submodules(".") {
			others = append(others, filepath.Join(c.workTree, e.name, ".git"))
		}
		kept, _ := c.inWorkTree(".").run("rev-parse", "--path-format=absolute", "--git-path", "modules")
		_ = filepath.WalkDir(kept, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && entry.Name() == "objects" {
				others = append(others, filepath.Dir(path))
				return fs.SkipDir
			}
			return nil
		})
		slices.Values(others)(yield)
	}
}
