// Package revision lays out a Git revision in a temporary folder, leaving the user's checkout as it is.
package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// Revision is one revision of a repository. It also lays out any other repository that the tree reaches.
type Revision struct {
	ctx  context.Context
	name Name

	mu        sync.Mutex  // minions on their own releases each open the roots
	checkouts []*checkout // each after those that hold it
	elsewhere []Other
	err       error
}

// Open lays out a revision of the repository that holds a folder. The caller must Close it.
func Open(ctx context.Context, folder string, name Name) (*Revision, error) {
	top, err := git{ctx: ctx, dir: folder}.run("rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("comparing revisions needs a Git repository: %w", err)
	}
	name.Own = cmp.Or(name.Others[fileroots.RealPath(top)], name.Own, "HEAD")
	tree, err := treeOf(ctx, top, name.Own)
	if err != nil {
		return nil, noRevision(top, name.Own)
	}
	r := &Revision{ctx: ctx, name: name}
	if err := r.checkOut(filepath.Clean(top), tree); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func treeOf(ctx context.Context, repository, name string) (string, error) {
	return git{ctx: ctx, dir: repository}.run("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{tree}")
}

func (r *Revision) checkOut(workTree, tree string) error {
	scratch, err := os.MkdirTemp("", "saltrender-")
	if err != nil {
		return err
	}
	c := &checkout{ctx: r.ctx, workTree: workTree, scratch: scratch, missing: map[string]error{}}
	r.checkouts = append(r.checkouts, c)
	return c.fill(tree)
}

// Locate is where a path of this machine lies in the revision. What no repository keeps stays where it is.
func (r *Revision) Locate(path string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.meet(fileroots.Repository(fileroots.RealPath(path)))
	for _, c := range slices.Backward(r.checkouts) {
		if name, holds := c.nameOf(path); holds {
			r.err = cmp.Or(r.err, c.lacks(name))
			return filepath.Join(c.copy(), name)
		}
	}
	return path
}

// meet checks out a repository that is new, unless it has no commit.
func (r *Revision) meet(repository string) {
	if _, err := os.Lstat(filepath.Join(repository, ".git")); err != nil ||
		slices.ContainsFunc(r.checkouts, func(c *checkout) bool { return c.covers(repository) }) {
		return
	}
	other, err := r.choose(repository)
	r.err = cmp.Or(r.err, err)
	if other.Tree != "" {
		r.elsewhere = append(r.elsewhere, other)
		r.err = cmp.Or(r.err, r.checkOut(repository, other.Tree))
		slices.SortStableFunc(r.checkouts, func(a, b *checkout) int { return len(a.workTree) - len(b.workTree) })
	}
}

// Met is the other repositories that Locate has met, and why something that it was asked for is not whole.
func (r *Revision) Met() ([]Other, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.elsewhere), r.err
}

// Close removes the copies.
func (r *Revision) Close() (err error) {
	for _, c := range r.checkouts {
		err = errors.Join(err, os.RemoveAll(c.scratch))
	}
	return err
}
