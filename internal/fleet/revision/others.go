package revision

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
)

// Name is a revision of a tree, which may span repositories. As a flag it takes REVISION and FOLDER=REVISION, and may repeat.
type Name struct {
	Own    string
	Others map[string]string // by the real path of each repository
}

// Set implements pflag.Value.
func (n *Name) Set(text string) error {
	folder, name, isPair := strings.Cut(text, "=")
	if _, err := os.Stat(folder); !isPair || err != nil {
		n.Own = text
		return nil
	}
	if n.Others == nil {
		n.Others = map[string]string{}
	}
	n.Others[fileroots.Repository(fileroots.RealPath(folder))] = name
	return nil
}

// String is empty for the work tree.
func (n *Name) String() string {
	names := []string{n.Own}
	for _, repository := range slices.Sorted(maps.Keys(n.Others)) {
		names = append(names, filepath.Base(repository)+"="+n.Others[repository])
	}
	return strings.TrimSpace(strings.Join(names, " "))
}

// Type implements pflag.Value.
func (*Name) Type() string { return "stringArray" }

// Other is a further repository that the tree reaches.
type Other struct {
	Path, Name string // Name is the revision at which it is laid out
	Tree       string // the ID of that revision's files
	// Assumed says that nothing told which of its commits goes with the revision, so that it is at its HEAD.
	Assumed bool
}

// choose finds the revision of another repository. Its Tree is empty if that has no commit.
func (r *Revision) choose(repository string) (other Other, err error) {
	g := git{ctx: r.ctx, dir: repository}
	other = Other{Path: repository, Name: "HEAD"}
	if name, named := r.name.Others[repository]; named {
		other.Name = name
		if other.Tree, err = treeOf(r.ctx, repository, name); err != nil {
			return other, noRevision(repository, name)
		}
		return other, nil
	}
	if g.sharesName(r.name.Own) {
		other.Name = r.name.Own
	} else {
		other.Assumed = !g.hasOneCommit()
	}
	other.Tree, _ = treeOf(r.ctx, repository, other.Name)
	return other, nil
}

// sharesName reports whether a name is HEAD, or a branch or a tag that is here too and means the same.
// It does not in a clone that is pinned to a commit behind it, as a formula's often is.
func (g git) sharesName(name string) bool {
	if name == "HEAD" {
		return true
	}
	if ref, err := g.run("rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", name); err != nil || ref == "" {
		return false
	}
	_, detached := g.run("symbolic-ref", "--quiet", "HEAD")
	_, behind := g.run("merge-base", "--is-ancestor", "--end-of-options", name, "HEAD")
	return detached == nil || behind == nil
}

func (g git) hasOneCommit() bool {
	count, _ := g.run("rev-list", "--count", "--max-count=2", "HEAD", "--")
	shallow, _ := g.run("rev-parse", "--is-shallow-repository")
	return count == "1" && shallow == "false"
}

func noRevision(repository, name string) error {
	return fmt.Errorf("%s has no revision %q; a shallow clone may need to fetch it", repository, name)
}
