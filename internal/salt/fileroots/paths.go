package fileroots

import (
	"os"
	"path/filepath"
	"slices"
)

// absolute is the path itself if the current folder has gone, when no read can succeed.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// RealPath is a path made absolute, with the links followed in as much of it as exists.
func RealPath(path string) string {
	path = absolute(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// Contains reports whether a path leads, through any links, to a place in a folder other than Git's own.
func Contains(folder, path string) bool { return within(RealPath(folder), RealPath(path)) }

func within(folder, target string) bool {
	relative, err := filepath.Rel(folder, target)
	return err == nil && filepath.IsLocal(relative) && !inGitFolder(filepath.ToSlash(relative))
}

// Holds reports whether a path of this machine lies in one of the roots.
func (t *Tree) Holds(path string) bool {
	return slices.ContainsFunc(t.AllRoots(), func(root Root) bool { return within(RealPath(root.Path), RealPath(path)) })
}

// Repository is the top of the Git work tree that holds a folder, or else the folder itself. It is absolute.
func Repository(folder string) string {
	folder = absolute(folder)
	if tops := repositoriesOf(folder); len(tops) > 0 {
		return tops[0]
	}
	return folder
}

// repositoriesOf lists the Git work trees that hold an absolute folder, innermost first.
func repositoriesOf(folder string) (tops []string) {
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			tops = append(tops, dir)
		}
	}
	return tops
}
