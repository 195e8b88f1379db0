// Package fileroots is Salt's file server: the files that salt:// URLs and SLS names refer to.
package fileroots

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// anyEnv is the environment whose roots serve every environment that has none of its own.
// In their paths, it stands for the environment's name.
const anyEnv = "__env__"

// Root is one folder of one environment.
type Root struct {
	Env  string // the Salt environment; empty means "base"
	FS   fs.FS
	Path string // how messages name the folder
}

// Tree is the roots of every environment. It reads each file once, and is safe for concurrent use.
type Tree struct {
	// Ignored hides files by their path below a root. Set it before the first use.
	Ignored func(name string) bool
	// Host has the trees that stand for folders of the host, and StandIns the files that stand for others. Set them first, too.
	Host     map[string]*Tree
	StandIns StandIns
	// Rules are those of the release. Set them before the first use.
	Rules dialect.FileServer

	envs    []string
	roots   map[string][]Root
	swap    func(*source.File) *source.File
	account *account.Account
	*memory
}

// memory is what a tree has read, which it shares with its substitutes.
type memory struct {
	files    memo.Map[location, reading]
	listings memo.Map[location, *listing]
	folders  memo.Map[rootFolder, []fs.DirEntry]
	stats    memo.Map[location, Entry]
	twin     *twin        // nil unless the tree is paired
	linked   atomic.Int64 // counts the entries that listings have reached through links
}

type reading struct {
	file *source.File
	err  error
}

type location struct{ env, name string }

// New makes a tree. Where two roots of an environment hold the same file, the earlier wins.
func New(roots []Root) *Tree {
	t := &Tree{roots: map[string][]Root{}, memory: &memory{}, Ignored: func(string) bool { return false }}
	for _, root := range roots {
		if root.Env == "" {
			root.Env = "base"
		}
		if t.roots[root.Env] == nil {
			t.envs = append(t.envs, root.Env)
		}
		t.roots[root.Env] = append(t.roots[root.Env], root)
	}
	return t
}

// Envs lists the environments in the order they were given.
func (t *Tree) Envs() []string { return slices.Clone(t.envs) }

// Roots lists the roots that serve an environment.
func (t *Tree) Roots(env string) []Root {
	if roots, ok := t.roots[env]; ok {
		return roots
	}
	roots := slices.Clone(t.roots[anyEnv])
	if t.Rules.LiteralEnvFolders {
		return roots
	}
	for i, root := range roots {
		// A template can choose the environment, so its name must not lead to another folder.
		if folder, onDisk := root.FS.(Folder); onDisk && fs.ValidPath(env) && filepath.IsLocal(env) && !inGitFolder(env) {
			roots[i].FS, roots[i].Path = folder.serving(env), strings.ReplaceAll(root.Path, anyEnv, env)
		}
	}
	return roots
}

// AllRoots lists the roots of every environment, in order.
func (t *Tree) AllRoots() (all []Root) {
	for _, env := range t.envs {
		all = append(all, t.roots[env]...)
	}
	return all
}

// NotFoundError is a file that no root holds. It is an fs.ErrNotExist.
type NotFoundError struct{ Env, Name string }

func (e *NotFoundError) Error() string {
	return fmt.Sprintf("no file %q in the roots of environment %q", e.Name, e.Env)
}

// Is makes the error an fs.ErrNotExist.
func (*NotFoundError) Is(target error) bool { return target == fs.ErrNotExist }

// Read is the file at a path below the roots.
func (t *Tree) Read(env, name string) (*source.File, error) {
	if err := t.Err(); err != nil {
		return nil, err
	}
	at := location{env, path.Clean(name)}
	t.askTwin(askFile, at)
	read := t.files.Get(at, t.find)
	if read.err != nil {
		return nil, read.err
	}
	if t.swap != nil {
		read.file = t.swap(read.file)
	}
	t.account.Read(read.file)
	return read.file, nil
}

// Accounting is the same tree for one run, whose account is told of each file that Read gives.
func (t *Tree) Accounting(a *account.Account) *Tree {
	view := *t
	view.account = a
	return &view
}

// Substituting is the same tree, except that Read gives what swap makes of each file.
func (t *Tree) Substituting(swap func(*source.File) *source.File) *Tree {
	view := *t
	view.swap = swap
	return &view
}

// Opened lists the files that have been read so far, in order of path.
func (t *Tree) Opened() []*source.File {
	var files []*source.File
	for at := range t.files.Keys() {
		if file, err := t.Read(at.env, at.name); err == nil {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b *source.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// ReadSLS is the file that a dotted SLS name refers to.
func (t *Tree) ReadSLS(env, sls string) (*source.File, error) {
	name := strings.TrimPrefix(strings.ReplaceAll(sls, ".", "/"), "/")
	file, err := t.Read(env, name+".sls")
	if errors.Is(err, fs.ErrNotExist) {
		return t.Read(env, name+"/init.sls")
	}
	return file, err
}

func (t *Tree) find(at location) reading {
	if !fs.ValidPath(at.name) || t.hides(at.name) {
		return reading{err: &NotFoundError{at.env, at.name}}
	}
	for _, root := range t.Roots(at.env) {
		data, err := fs.ReadFile(root.FS, at.name)
		if standIn := t.StandIns.standIn(root, at.name, !errors.Is(err, fs.ErrNotExist)); standIn != nil {
			return reading{file: standIn}
		}
		if err == nil {
			return reading{file: &source.File{Path: filepath.Join(root.Path, at.name), Name: at.name, Text: string(data)}}
		}
		if !absent(root.FS, at.name, err) {
			return reading{err: err}
		}
	}
	return reading{err: &NotFoundError{at.env, at.name}}
}

// hides also keeps out Git's own folder, which can hold a CI job's credentials.
func (t *Tree) hides(name string) bool { return inGitFolder(name) || t.Ignored(name) }

func inGitFolder(name string) bool { return strings.Contains("/"+strings.ToLower(name)+"/", "/.git/") }

// absent reports whether a failed read means only that there is no such file.
func absent(fsys fs.FS, name string, err error) bool {
	for _, reason := range []error{fs.ErrNotExist, syscall.ENOTDIR, syscall.ENAMETOOLONG, syscall.EINVAL} {
		if errors.Is(err, reason) {
			return true
		}
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}
