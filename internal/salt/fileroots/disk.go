package fileroots

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Disk opens folders on this machine as roots that a link cannot lead out of. A link is followed
// while its target lies in one of those folders or in the Git repository that holds one.
// Open every folder before the first read.
type Disk struct {
	// Locate, if set, is the folder to open for a root's Path.
	Locate func(path string) string

	folders  []string                   // absolute
	resolved memo.Map[string, followed] // each folder met so far
	once     sync.Once
	allowed  []string
}

// Tree is New for roots that may have no FS, which it opens by their Path.
func (d *Disk) Tree(roots []Root) *Tree {
	roots = slices.Clone(roots)
	for i, root := range roots {
		if root.FS == nil {
			roots[i].FS = d.Open(root.Path)
		}
	}
	return New(roots)
}

// Open is a folder as a file system.
func (d *Disk) Open(path string) Folder {
	if d.Locate != nil {
		// A link in the copy may lead back to what only the original has.
		d.folders, path = append(d.folders, absolute(path)), d.Locate(path)
	}
	f := Folder{disk: d, path: path, absolute: absolute(path)}
	d.folders = append(d.folders, f.absolute)
	return f
}

// EscapeError is a link whose target lies outside the roots.
type EscapeError struct{ Link, Target string }

func (e *EscapeError) Error() string {
	return fmt.Sprintf("%s leads to %s, which is outside the roots and their repository", e.Link, e.Target)
}

// Unwrap makes it a refusal of ours: Salt would have read the file, so nothing may recover from it.
func (e *EscapeError) Unwrap() error { return value.Unsupported.New("%s", e.Error()) }

// Hint implements source.Hinter.
func (e *EscapeError) Hint() string {
	return "if you trust it, add its target's folder as a root with --file-root or --pillar-root"
}

// followed is where a path leads, with no link left in it.
type followed struct {
	path string
	info fs.FileInfo
	err  error
}

// follow is filepath.EvalSymlinks for an absolute path, but looks at each folder only once.
func (d *Disk) follow(path string) (to followed) {
	if parent := filepath.Dir(path); parent != path {
		to = d.followFolder(parent)
		if to.err != nil {
			return to
		}
		path = filepath.Join(to.path, filepath.Base(path))
	}
	to.path = path
	to.info, to.err = os.Lstat(path)
	if to.err != nil || to.info.IsDir() || to.info.Mode().IsRegular() {
		return to
	}
	to.path, to.err = filepath.EvalSymlinks(path)
	if to.err == nil {
		to.info, to.err = os.Stat(to.path)
	}
	return to
}

func (d *Disk) followFolder(path string) followed { return d.resolved.Get(path, d.follow) }

// top is where a root really lies. It is empty for a root that is itself a link out of its
// repository, since whoever can change the repository could point that link anywhere.
func (d *Disk) top(folder string) string {
	top := d.followFolder(folder)
	if top.err != nil {
		return ""
	}
	if top.path != folder {
		if repositories := repositoriesOf(filepath.Dir(folder)); len(repositories) > 0 &&
			!within(d.followFolder(repositories[len(repositories)-1]).path, top.path) {
			return ""
		}
	}
	return top.path
}

func (d *Disk) allows(target string) bool {
	d.once.Do(func() {
		for _, folder := range d.folders {
			if top := d.top(folder); top != "" {
				d.allowed = append(d.allowed, top, Repository(top))
			}
		}
	})
	return slices.ContainsFunc(d.allowed, func(folder string) bool { return within(folder, target) })
}

// Folder is one of a Disk's folders as a file system.
type Folder struct {
	disk           *Disk
	path, absolute string
}

// serving is the folder that a root of the environment __env__ has for one environment.
func (f Folder) serving(env string) Folder {
	f.path = strings.ReplaceAll(f.path, anyEnv, env)
	f.absolute = absolute(f.path)
	return f
}

// Admit fails unless a path of this machine leads to a file or a folder that may be read.
func (f Folder) Admit(path string) error { return f.reach(path, absolute(path)).err }

func (f Folder) locate(name string) followed {
	const longestPath = 4096
	local, err := filepath.Localize(name)
	if err != nil || len(local) > longestPath {
		return followed{err: &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}}
	}
	return f.reach(filepath.Join(f.path, local), filepath.Join(f.absolute, local))
}

func (f Folder) reach(written, path string) followed {
	to := f.disk.follow(path)
	switch {
	case to.err != nil:
	case (to.path != path || !within(f.absolute, path)) && !f.disk.allows(to.path) && !within(f.disk.top(f.absolute), to.path):
		to.err = &EscapeError{Link: written, Target: to.path}
	case !to.info.Mode().IsRegular() && !to.info.IsDir():
		// Reading a pipe or a device could block for ever.
		to.err = &fs.PathError{Op: "open", Path: written, Err: fs.ErrNotExist}
	}
	return to
}

// Open implements fs.FS.
func (f Folder) Open(name string) (fs.File, error) {
	to := f.locate(name)
	if to.err != nil {
		return nil, to.err
	}
	return os.Open(to.path)
}

// Stat implements fs.StatFS.
func (f Folder) Stat(name string) (fs.FileInfo, error) {
	to := f.locate(name)
	if to.err != nil {
		return nil, to.err
	}
	return to.info, nil
}

// Lstat implements fs.ReadLinkFS.
func (f Folder) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(os.DirFS(f.path), name) }

// ReadLink implements fs.ReadLinkFS.
func (f Folder) ReadLink(name string) (string, error) { return fs.ReadLink(os.DirFS(f.path), name) }
