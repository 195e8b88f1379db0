package revision

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// copyUnchanged takes from the work tree each file that Git holds to be unchanged, though it was checked out
// otherwise: with other line ends, or as a Git LFS pointer on one side only.
func (c *checkout) copyUnchanged(exported git, module string, entries []entry) error {
	own := c.inWorkTree(module)
	entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
		before, beforeErr := os.Lstat(filepath.Join(exported.dir, e.name))
		now, nowErr := os.Lstat(filepath.Join(own.dir, e.name))
		return beforeErr != nil || nowErr != nil || !before.Mode().IsRegular() || !now.Mode().IsRegular() ||
			before.Size() == now.Size() || strings.ContainsAny(e.name, "\r\n\"")
	})
	if len(entries) == 0 || !c.checkedOut(module) {
		return nil
	}
	var names []string
	for _, e := range entries {
		names = append(names, e.name)
	}
	hashed, hashErr := own.feed(strings.Join(names, "\n"), "hash-object", "--stdin-paths")
	before, beforeErr := exported.attributes(names)
	now, nowErr := own.attributes(names)
	if err := cmp.Or(hashErr, beforeErr, nowErr); err != nil {
		return err
	}
	for i, object := range strings.Fields(hashed) {
		if name := names[i]; object == entries[i].object && before[name] == now[name] {
			data, err := os.ReadFile(filepath.Join(own.dir, name))
			if err := cmp.Or(err, os.WriteFile(filepath.Join(exported.dir, name), data, 0)); err != nil {
				return err
			}
		}
	}
	return nil
}

// shareIgnored gives the copy what Git ignores in a module of the work tree, such as private pillar or a vendored formula.
func (c *checkout) shareIgnored(module string) (err error) {
	names, ignoredErr := c.inWorkTree(module).ignored()
	clones, clonesErr := c.inWorkTree(module).clones()
	if err := cmp.Or(ignoredErr, clonesErr); err != nil {
		return err
	}
	// The revision's own links must not lead what is written out of the copy.
	top, err := os.OpenRoot(c.copy())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, top.Close()) }()
	for _, name := range names {
		if err := c.share(top, filepath.Join(module, name)); err != nil {
			return err
		}
	}
	// An empty folder lets a glob find a clone, which Locate then lays out.
	for _, name := range clones {
		_ = top.MkdirAll(filepath.Join(module, name), 0o700) // the revision may have a file there
	}
	for _, e := range c.submodules(module) {
		if name := filepath.Join(module, e.name); c.checkedOut(name) {
			err = cmp.Or(err, c.shareIgnored(name))
		}
	}
	return err
}

// share links a name to the work tree's, as far as the revision has nothing in its place.
func (c *checkout) share(top *os.Root, name string) error {
	original := filepath.Join(c.workTree, name)
	info, err := top.Lstat(name)
	if err == nil && info.IsDir() {
		entries, _ := os.ReadDir(original) // it may be a file now
		for _, entry := range entries {
			err = cmp.Or(err, c.share(top, filepath.Join(name, entry.Name())))
		}
		return err
	}
	if !errors.Is(err, fs.ErrNotExist) || top.MkdirAll(filepath.Dir(name), 0o700) != nil {
		return nil
	}
	// A link stays one, since it may lead back to files that Git keeps.
	if target, err := os.Readlink(original); err == nil {
		original, c.links = target, append(c.links, name)
	}
	return top.Symlink(original, name)
}
