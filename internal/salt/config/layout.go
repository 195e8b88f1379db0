package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// Layout says where on this machine the paths lie that a configuration names. The zero Layout takes each as written.
type Layout struct {
	// Paths maps folders of the host, such as /srv/salt, to folders here.
	Paths map[string]string
	// Boundary, if set, is a folder outside which the configuration may name nothing.
	Boundary string
	// StandIns are read in place of files here.
	StandIns fileroots.StandIns
	// Files has, for the roles master and minion, more configuration files, which are read after the folder's.
	Files map[string][]string
	// Locate, if set, is where a path here lies in the copy of another revision.
	Locate func(path string) string
}

// Mapped is the path here for one of the host, by the longest of Paths that holds it.
func (l Layout) Mapped(path string) (_ string, found bool) {
	if here, name, found := fileroots.Holding(l.Paths, path); found {
		return filepath.Join(here, name), true
	}
	return path, false
}

// Resolve is the path here for one that the configuration names at pos.
func (l Layout) Resolve(pos source.Pos, written string) (string, error) {
	path, _ := l.Mapped(written)
	if l.Boundary != "" && !fileroots.Contains(l.Boundary, path) {
		return "", source.Errorf(pos, "%s lies outside the repository, which a configuration that .saltrender.yaml names may not leave", written).
			WithHint("map it to a folder of the repository under paths: in .saltrender.yaml, or pass --config-dir on the command line")
	}
	return path, nil
}

// Expand replaces each root on disk that is a glob by its matches.
func (l Layout) Expand(roots []fileroots.Root) (expanded []fileroots.Root) {
	for _, root := range roots {
		if root.FS != nil || !isGlob(root.Path) || l.exists(root.Path) {
			expanded = append(expanded, root)
			continue
		}
		for _, path := range l.Glob(root.Path) {
			expanded = append(expanded, fileroots.Root{Env: root.Env, Path: path})
		}
	}
	return expanded
}

// Host is the trees that stand for the folders in Paths.
func (l Layout) Host() map[string]*fileroots.Tree {
	trees := map[string]*fileroots.Tree{}
	for onHost, here := range l.Paths {
		trees[onHost] = (&fileroots.Disk{Locate: l.Locate}).Tree([]fileroots.Root{{Path: here}})
	}
	return trees
}

func (l Layout) located(path string) string {
	if l.Locate == nil {
		return path
	}
	return l.Locate(path)
}

func (l Layout) exists(path string) bool {
	_, err := os.Lstat(l.located(path))
	return err == nil
}

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// Glob is Python's, sorted. It differs from Go's in [!a], in backslashes, and in passing over hidden names.
func (l Layout) Glob(pattern string) (paths []string) {
	if !isGlob(pattern) {
		if !l.exists(pattern) {
			return nil
		}
		return []string{pattern}
	}
	last := filepath.Base(pattern)
	for _, folder := range l.Glob(filepath.Dir(filepath.Clean(pattern))) {
		entries, _ := os.ReadDir(l.located(folder)) // to Python, what cannot be listed holds nothing
		for _, entry := range entries {
			if name := entry.Name(); pyre.Fnmatch(name, last) && (name[0] != '.' || last[0] == '.') {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	slices.Sort(paths)
	return paths
}
