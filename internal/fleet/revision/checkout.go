package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// checkout is the copy of one repository at one revision, with its submodules.
// Its names are paths below the top of the work tree, and so of the copy.
type checkout struct {
	ctx               context.Context
	workTree, scratch string
	links             []string
	missing           map[string]error // the submodules that could not be laid out, and the links into them
}

func (c *checkout) copy() string { return filepath.Join(c.scratch, "tree") }

// inWorkTree runs Git in a folder of the user's own checkout.
func (c *checkout) inWorkTree(name string) git {
	return git{ctx: c.ctx, dir: filepath.Join(c.workTree, name)}
}

func (c *checkout) fill(tree string) error {
	gitDir, err := c.inWorkTree(".").run("rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	// The empty .git marks how far a link may lead, as it does in the work tree.
	if err := os.MkdirAll(filepath.Join(c.copy(), ".git"), 0o700); err != nil {
		return err
	}
	if err := c.export(gitDir, ".", tree); err != nil {
		return err
	}
	if err := c.shareIgnored("."); err != nil {
		return err
	}
	return c.mendLinks()
}

// export checks out as Git does, through an index of its own: with the revision's own .gitattributes, and with
// one fetch for all that a partial clone lacks. It downloads nothing from Git LFS.
func (c *checkout) export(gitDir, module, tree string) error {
	folder, index := filepath.Join(c.copy(), module), filepath.Join(c.scratch, "index")
	exported := git{c.ctx, folder, []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + folder, "GIT_INDEX_FILE=" + index, "GIT_LFS_SKIP_SMUDGE=1"}}
	if _, err := exported.run("read-tree", "--reset", "-u", "--no-sparse-checkout", "--no-recurse-submodules", tree); err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(c.workTree, module), err)
	}
	entries, err := exported.entries()
	if err != nil {
		return err
	}
	err = cmp.Or(c.copyUnchanged(exported, module, entries), os.Remove(index))
	for i := 0; i < len(entries) && err == nil; i++ {
		switch e := entries[i]; e.mode {
		case linkMode:
			c.links = append(c.links, filepath.Join(module, e.name))
		case submoduleMode:
			err = c.exportSubmodule(module, e)
		}
	}
	return err
}

// mendLinks makes a link that is absolute, or leaves the repository, lead where it would in a checkout of the revision.
func (c *checkout) mendLinks() error {
	for _, name := range c.links {
		link := filepath.Join(c.copy(), name)
		target, err := os.Readlink(link)
		if err != nil {
			continue // the file system has no links
		}
		inside := filepath.Join(filepath.Dir(name), target)
		if filepath.IsAbs(target) || !filepath.IsLocal(inside) {
			if !filepath.IsAbs(target) {
				target = filepath.Join(c.workTree, inside)
			}
			var holds bool
			if inside, holds = c.nameOf(target); holds {
				target = filepath.Join(c.copy(), inside)
			}
			if err := errors.Join(os.Remove(link), os.Symlink(target, link)); err != nil {
				return err
			}
		}
		if err := c.lacks(inside); err != nil && inside != "" {
			c.missing[name] = err
		}
	}
	return nil
}

// nameOf follows links only until it is in the work tree, since the revision has its own from there on.
func (c *checkout) nameOf(path string) (name string, holds bool) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", false
	}
	if parent := filepath.Dir(path); parent != path {
		if above, holds := c.nameOf(parent); holds {
			return filepath.Join(above, filepath.Base(path)), true
		}
	}
	name, err = filepath.Rel(c.workTree, fileroots.RealPath(path))
	if err != nil || !filepath.IsLocal(name) {
		return "", false
	}
	return name, true
}

// lacks is why a file or a folder of the copy is not whole, if it is not.
func (c *checkout) lacks(name string) error {
	holds := func(folder, name string) bool {
		return folder == "." || strings.HasPrefix(name+string(filepath.Separator), folder+string(filepath.Separator))
	}
	for _, missing := range slices.Sorted(maps.Keys(c.missing)) {
		if holds(name, missing) || holds(missing, name) {
			return c.missing[missing]
		}
	}
	return nil
}
