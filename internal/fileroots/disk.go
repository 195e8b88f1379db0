package fileroots

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Disk opens folders on this machine as roots that a link cannot lead out of. A link is followed
// while its target lies in one of those folders or in the Git repository that holds one.
// Make every tree before the first read.
type Disk struct {
	// Locate, if set, is the folder to open for a root's Path.
	Locate func(path string) string

	folders []string
	once    sync.Once
	allowed []string
}

// Tree is New for roots that may have no FS, which it opens by their Path.
func (d *Disk) Tree(roots []Root) *Tree {
	roots = slices.Clone(roots)
	for i, root := range roots {
		if root.FS == nil {
			folder := root.Path
			if d.Locate != nil {
				folder = d.Locate(folder)
			}
			d.folders = append(d.folders, folder)
			roots[i].FS = confined{disk: d, folder: folder}
		}
	}
	return New(roots)
}

// EscapeError is a link whose target lies outside the roots.
type EscapeError struct{ Link, Target string }

func (e *EscapeError) Error() string {
	return fmt.Sprintf("%s is a link to %s, which is outside the roots and their repository", e.Link, e.Target)
}

// Hint implements source.Hinter.
func (e *EscapeError) Hint() string {
	return "if you trust it, add its target's folder as a root with --file-root or --pillar-root"
}

func (d *Disk) allows(target string) bool {
	d.once.Do(func() {
		for _, folder := range d.folders {
			if resolved, err := resolve(folder); err == nil {
				d.allowed = append(d.allowed, resolved, Repository(resolved))
			}
		}
	})
	return slices.ContainsFunc(d.allowed, func(folder string) bool {
		relative, err := filepath.Rel(folder, target)
		return err == nil && filepath.IsLocal(relative) && !inGitFolder(filepath.ToSlash(relative))
	})
}

// Repository is the top of the Git work tree that holds an absolute folder, or else the folder itself.
func Repository(folder string) string {
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return folder
}

func resolve(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// confined is one of a Disk's folders as a file system.
type confined struct {
	disk   *Disk
	folder string
}

// locate is the real path of a name, if it is allowed.
func (c confined) locate(name string) (string, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	link := filepath.Join(c.folder, local)
	target, err := resolve(link)
	if err == nil && !c.disk.allows(target) {
		err = &EscapeError{Link: link, Target: target}
	}
	return target, err
}

func (c confined) Open(name string) (fs.File, error) {
	target, err := c.locate(name)
	if err != nil {
		return nil, err
	}
	// Reading a pipe or a device could block for ever.
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return os.Open(target)
}

func (c confined) Stat(name string) (fs.FileInfo, error) {
	target, err := c.locate(name)
	if err != nil {
		return nil, err
	}
	return os.Stat(target)
}

func (c confined) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(os.DirFS(c.folder), name) }

func (c confined) ReadLink(name string) (string, error) { return fs.ReadLink(os.DirFS(c.folder), name) }
