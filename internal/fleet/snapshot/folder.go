package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/atomicfile"
)

// An update writes the files that it changes below pending, the index last, and then moves them into
// place, the index last again. So a pending index means that the update is complete but for the
// moving, and its files are then read from where they are. Without one, nothing has changed yet.
const pending = ".saltrender-pending"

const folderMode = 0o755

// header is the first line of a file that an update wrote. Only such a file is ever replaced or
// removed, and since the line has its name, a user's copy of one is not.
func header(name string) string { return "# saltrender snapshot: " + name + "\n" }

// folder is where a snapshot is kept. Nothing outside it can be reached, not even by a link.
type folder struct {
	root   *os.Root
	moving bool // there is a pending index
}

func openFolder(dir string) (*folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	_, err = root.Stat(path.Join(pending, indexName))
	return &folder{root: root, moving: err == nil}, nil
}

func (f *folder) path(name string) string { return filepath.Join(f.root.Name(), name) }

// read undoes what Git may do to line ends. A file never has a carriage return of its own.
func (f *folder) read(name string) (*source.File, error) {
	data, err := []byte(nil), fs.ErrNotExist
	if f.moving {
		data, err = f.root.ReadFile(path.Join(pending, name))
	}
	if errors.Is(err, fs.ErrNotExist) {
		data, err = f.root.ReadFile(name)
	}
	return &source.File{Path: f.path(name), Text: strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")}, err
}

// stage prepares a file unless it already has this body, and reports whether it had to.
func (f *folder) stage(name, body string, mode fs.FileMode) (bool, error) {
	if changes, err := f.changes(name, body); !changes || err != nil {
		return false, err
	}
	if err := f.root.MkdirAll(path.Join(pending, path.Dir(name)), folderMode); err != nil {
		return false, err
	}
	return true, f.root.WriteFile(path.Join(pending, name), []byte(header(name)+body), mode)
}

// changes fails if the name is taken by a file of the user's.
func (f *folder) changes(name, body string) (bool, error) {
	file, err := f.read(name)
	old, own := strings.CutPrefix(file.Text, header(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return true, nil
	case err == nil && !own:
		err = source.Errorf(source.Pos{}, "%s is in the way: saltrender did not write it", file.Path).
			WithHint("move it, or keep the snapshot elsewhere with --snapshot-dir")
	}
	return old != body, err
}

// commit makes the staged files and this index the snapshot. An interrupt waits until it has.
func (f *folder) commit(ctx context.Context, index string, mode fs.FileMode) error {
	guarded, err := atomicfile.Open(ctx, f.root.Name(), folderMode)
	if err != nil {
		return err
	}
	if err = guarded.Write(path.Join(pending, indexName), header(indexName)+index, mode); err == nil {
		f.moving = true
		err = f.settle()
	}
	return errors.Join(err, guarded.Close())
}

// settle ends an update: it moves the files of a complete one into place, and drops those of any other.
func (f *folder) settle() error {
	if f.moving {
		names, err := f.list(pending)
		if err != nil {
			return err
		}
		for _, name := range append(names, indexName) {
			if err := f.root.MkdirAll(path.Dir(name), folderMode); err != nil {
				return err
			}
			if err := f.root.Rename(path.Join(pending, name), name); err != nil {
				return err
			}
		}
		f.moving = false
	}
	return f.root.RemoveAll(pending)
}

// list names the files below dir that could be parts.
func (f *folder) list(dir string) (names []string, err error) {
	for _, kind := range folders {
		entries, err := fs.ReadDir(f.root.FS(), path.Join(dir, kind))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", f.root.Name(), err)
		}
		for _, entry := range entries {
			if name := path.Join(kind, entry.Name()); entry.Type().IsRegular() && isPartName(name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}

// sweep removes the parts that updates wrote and that are no longer wanted.
func (f *folder) sweep(wanted map[string]bool) (removed int, err error) {
	names, err := f.list(".")
	for _, name := range names {
		if wanted[name] {
			continue
		}
		if file, _ := f.read(name); strings.HasPrefix(file.Text, header(name)) {
			if err := f.root.Remove(name); err != nil {
				return removed, err
			}
			removed++
		}
	}
	return removed, err
}
