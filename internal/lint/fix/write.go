package fix

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/atomicfile"
)

// Roots is the real paths of the folders in which files may be changed.
type Roots []string

// RootsOf is the folders of some trees.
func RootsOf(trees ...*fileroots.Tree) (roots Roots) {
	for _, tree := range trees {
		for _, root := range tree.AllRoots() {
			roots = append(roots, fileroots.RealPath(root.Path))
		}
	}
	return roots
}

// Holding is the root in which a file really lies, and its path from there. A link may lead out of them all.
func (roots Roots) Holding(file trial.FileID) (root, name string, found bool) {
	for _, root := range roots {
		if name, err := filepath.Rel(root, string(file)); err == nil && filepath.IsLocal(name) {
			return root, name, true
		}
	}
	return "", "", false
}

// Write replaces the files by their drafts, each whole or not at all. It writes none if any has changed since it was read.
func (roots Roots) Write(ctx context.Context, drafts []*trial.Draft) error {
	for _, draft := range drafts {
		if text, err := os.ReadFile(string(draft.ID)); err != nil {
			return err
		} else if string(text) != draft.Before {
			return fmt.Errorf("%s changed while its repairs were being proved, so nothing was written", draft.Path)
		}
	}
	for i, draft := range drafts {
		if err := roots.write(ctx, draft); err != nil {
			return fmt.Errorf("cannot repair %s, after repairing %d of %d files: %w", draft.Path, i, len(drafts), err)
		}
	}
	return nil
}

func (roots Roots) write(ctx context.Context, draft *trial.Draft) (err error) {
	root, name, found := roots.Holding(draft.ID)
	if !found {
		return errors.New("it lies outside the roots")
	}
	folder, err := atomicfile.Open(ctx, root, fs.ModePerm)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	info, err := folder.Stat(name)
	if err != nil {
		return err
	}
	if err := folder.Write(name, draft.After, info.Mode().Perm()); err != nil {
		return err
	}
	keepOwner(folder.Root, name, info)
	if info.Mode() == info.Mode().Perm() {
		return nil
	}
	return folder.Chmod(name, info.Mode())
}
