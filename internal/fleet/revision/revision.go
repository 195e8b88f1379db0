// Package revision lays out a Git revision in a temporary folder, leaving the user's checkout as it is.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// The modes of entries in Git's index.
const (
	submoduleMode = "160000"
	linkMode      = "120000"
)

// Checkout is one revision of the repository that holds a folder.
type Checkout struct {
	ctx               context.Context
	workTree, scratch string
	links             []string // below the top of the work tree
}

// Open lays out a revision, with its submodules. The caller must Close it.
func Open(ctx context.Context, folder, revision string) (*Checkout, error) {
	top, err := git(ctx, folder, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("comparing revisions needs a Git repository: %w", err)
	}
	tree, err := git(ctx, top, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("%s has no revision %q; a shallow clone may need to fetch it", top, revision)
	}
	c := &Checkout{ctx: ctx, workTree: filepath.Clean(top)}
	if c.scratch, err = os.MkdirTemp("", "saltrender-"); err != nil {
		return nil, err
	}
	// The empty .git marks how far a link may lead, as it does in the work tree.
	if err := errors.Join(os.MkdirAll(filepath.Join(c.copy(), ".git"), 0o700), c.export(".", tree), c.mendLinks()); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Checkout) copy() string { return filepath.Join(c.scratch, "tree") }

// export checks out through an index of its own. Unlike git archive, that keeps export-ignore files,
// and converts line ends as the work tree does.
func (c *Checkout) export(module, tree string) error {
	repository, index := filepath.Join(c.workTree, module), filepath.Join(c.scratch, "index")
	env := []string{"GIT_INDEX_FILE=" + index}
	var listing string
	for _, step := range [][]string{
		{"-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", "--no-recurse-submodules", tree},
		{"checkout-index", "--all", "--prefix", filepath.Join(c.copy(), module) + "/"},
		{"ls-files", "--stage", "-z"},
	} {
		var err error
		if listing, err = git(c.ctx, repository, env, step...); err != nil {
			return fmt.Errorf("%s: %w", repository, err)
		}
	}
	if err := os.Remove(index); err != nil {
		return err
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		details, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(details); len(fields) > 1 && fields[0] == linkMode {
			c.links = append(c.links, filepath.Join(module, name))
		} else if len(fields) > 1 && fields[0] == submoduleMode {
			// One that is not checked out is empty in the work tree too.
			if _, err := os.Stat(filepath.Join(repository, name, ".git")); err != nil {
				continue
			}
			if err := c.export(filepath.Join(module, name), fields[1]); err != nil {
				return err
			}
		}
	}
	return nil
}

// mendLinks makes each link lead where it would in a checkout of the revision: to a formula that Git
// does not keep, or by an absolute path to the revision's own file.
func (c *Checkout) mendLinks() error {
	for _, name := range c.links {
		link := filepath.Join(c.copy(), name)
		target, err := os.Readlink(link)
		if _, dangles := os.Stat(link); err != nil || dangles == nil && !filepath.IsAbs(target) {
			continue
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(c.workTree, filepath.Dir(name), target)
		}
		if err := errors.Join(os.Remove(link), os.Symlink(c.Locate(target), link)); err != nil {
			return err
		}
	}
	return nil
}

// Locate is where a path of the work tree lies in the revision. What Git does not keep, such as
// a formula in an ignored folder or outside the repository, stays where it is.
func (c *Checkout) Locate(path string) string {
	inside, err := filepath.Rel(c.workTree, fileroots.RealPath(path))
	if err != nil || !filepath.IsLocal(inside) {
		return path
	}
	located := filepath.Join(c.copy(), inside)
	if _, err := os.Lstat(located); err != nil {
		if _, err := git(c.ctx, c.workTree, nil, "check-ignore", "--quiet", "--", inside); err == nil {
			return path
		}
	}
	return located
}

// Close removes the copy.
func (c *Checkout) Close() error { return os.RemoveAll(c.scratch) }

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...)
	command.Env = append(os.Environ(), env...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git: %w: %s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
