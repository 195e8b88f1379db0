package fileroots

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/python/value"
)

// listing is what has one prefix in all the roots of an environment.
type listing struct {
	files, dirs []string
	links       map[string]string

	named  sync.Once
	states []SLS
}

// Files lists, sorted, the files whose path starts with prefix.
func (t *Tree) Files(env, prefix string) []string {
	return slices.Clone(t.list(env, prefix).files)
}

// Dirs lists, sorted, the folders whose path starts with prefix.
func (t *Tree) Dirs(env, prefix string) []string { return slices.Clone(t.list(env, prefix).dirs) }

// Symlinks maps each link whose path starts with prefix to its target as written.
func (t *Tree) Symlinks(env, prefix string) map[string]string {
	return maps.Clone(t.list(env, prefix).links)
}

// startingWith is the part of a sorted slice whose keys have a prefix.
func startingWith[T any](sorted []T, prefix string, key func(T) string) []T {
	start := sort.Search(len(sorted), func(i int) bool { return key(sorted[i]) >= prefix })
	sorted = sorted[start:]
	return sorted[:sort.Search(len(sorted), func(i int) bool { return !strings.HasPrefix(key(sorted[i]), prefix) })]
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// list walks only the paths that start with prefix.
func (t *Tree) list(env, prefix string) *listing {
	at := location{env, strings.Trim(prefix, "/")}
	t.askTwin(askListing, at)
	return t.listings.Get(at, t.gather)
}

func (t *Tree) gather(at location) *listing {
	found := &listing{links: map[string]string{}}
	dir, stem := path.Split(at.name)
	dir = cmp.Or(strings.TrimSuffix(dir, "/"), ".")
	if !fs.ValidPath(dir) || inGitFolder(dir) || strings.HasPrefix(at.name, "./") {
		return found
	}
	for i, root := range t.Roots(at.env) {
		found.files = append(found.files, t.StandIns.namesIn(root, at.name)...)
		if info, err := fs.Stat(root.FS, dir); err == nil {
			entries := startingWith(t.entries(at.env, i, dir), stem, fs.DirEntry.Name)
			t.walk(found, root.FS, dir, entries, []fs.FileInfo{info}, false)
		}
	}
	found.files, found.dirs = sortedSet(found.files), sortedSet(found.dirs)
	return found
}

// rootFolder is a folder in one of the roots of its environment.
type rootFolder struct {
	location
	root int
}

// entries reads a folder once, since many prefixes can lie in it.
func (t *Tree) entries(env string, root int, dir string) []fs.DirEntry {
	return t.folders.Get(rootFolder{location{env, dir}, root}, func(rootFolder) []fs.DirEntry {
		entries, _ := fs.ReadDir(t.Roots(env)[root].FS, dir)
		return entries
	})
}

// mostLinked stops links to folders of links, which can make a few files seem to be billions.
const mostLinked = 200_000

// Err is why the tree's listings are incomplete, if they are. Every later read then fails with it.
func (t *Tree) Err() error {
	if t.linked.Load() <= mostLinked {
		return nil
	}
	return value.LimitExceeded.New("links to folders in the roots lead to more than %d paths", mostLinked).
		WithAdvice("if a link leads to a folder that large, name the folder as a root instead")
}

// walk follows links, except back into one of the open folders. Like Salt, it skips what it cannot read.
func (t *Tree) walk(found *listing, fsys fs.FS, dir string, entries []fs.DirEntry, open []fs.FileInfo, linked bool) {
	if linked && t.linked.Add(int64(len(entries))) > mostLinked {
		return
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if t.hides(name) {
			continue
		}
		var info fs.FileInfo
		if !entry.Type().IsRegular() {
			info, _ = fs.Stat(fsys, name)
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			found.addLink(fsys, name)
		}
		if info == nil || !info.IsDir() {
			found.files = append(found.files, name)
			continue
		}
		found.dirs = append(found.dirs, name)
		if slices.ContainsFunc(open, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
			continue
		}
		below, _ := fs.ReadDir(fsys, name)
		t.walk(found, fsys, name, below, append(open, info), linked || !entry.IsDir())
	}
}

// addLink records a link that Salt judges to stay within its root.
func (l *listing) addLink(fsys fs.FS, name string) {
	target, err := fs.ReadLink(fsys, name)
	if err != nil || path.IsAbs(target) {
		return
	}
	// Salt resolves a leading ".." from the link itself, not from its folder.
	from := path.Dir(name)
	if strings.HasPrefix(target, "..") {
		from = name
	}
	if fs.ValidPath(path.Join(from, target)) {
		l.links[name] = target
	}
}
