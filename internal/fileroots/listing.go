package fileroots

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/value"
)

// listing is what lies below one folder in all the roots of an environment.
type listing struct {
	files, dirs, emptyDirs []string
	links                  map[string]string

	named  sync.Once
	states []string
}

// Files lists, sorted, the files whose path starts with prefix.
func (t *Tree) Files(env, prefix string) []string {
	return withPrefix(t.list(env, prefix).files, prefix)
}

// Dirs lists, sorted, the folders whose path starts with prefix.
func (t *Tree) Dirs(env, prefix string) []string { return withPrefix(t.list(env, prefix).dirs, prefix) }

// EmptyDirs lists, sorted, the empty folders whose path starts with prefix.
func (t *Tree) EmptyDirs(env, prefix string) []string {
	return withPrefix(t.list(env, prefix).emptyDirs, prefix)
}

// Symlinks maps each link whose path starts with prefix to its target as written.
func (t *Tree) Symlinks(env, prefix string) map[string]string {
	links := maps.Clone(t.list(env, prefix).links)
	maps.DeleteFunc(links, func(name, _ string) bool { return !strings.HasPrefix(name, strings.Trim(prefix, "/")) })
	return links
}

// States lists, sorted, the name of every SLS. Callers share the slice, so none may change it.
func (t *Tree) States(env string) []string {
	all := t.list(env, "")
	all.named.Do(func() { all.states = sortedSet(t.StatesInFileOrder(env)) })
	return all.states
}

// StatesInFileOrder names each SLS file, in the order of their paths.
func (t *Tree) StatesInFileOrder(env string) []string {
	var names []string
	for _, file := range t.Files(env, "") {
		if name, ok := strings.CutSuffix(file, ".sls"); ok {
			names = append(names, strings.ReplaceAll(strings.TrimSuffix(name, "/init"), "/", "."))
		}
	}
	return names
}

func withPrefix(sorted []string, prefix string) []string {
	prefix = strings.Trim(prefix, "/")
	start, _ := slices.BinarySearch(sorted, prefix)
	end := start
	for end < len(sorted) && strings.HasPrefix(sorted[end], prefix) {
		end++
	}
	return slices.Clone(sorted[start:end])
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// list walks only the folder that holds everything with this prefix.
func (t *Tree) list(env, prefix string) *listing {
	at := location{env, path.Dir(strings.Trim(prefix, "/"))}
	list, _ := t.listings.LoadOrStore(at, sync.OnceValue(func() *listing {
		found := &listing{links: map[string]string{}}
		for _, root := range t.Roots(env) {
			if info, err := fs.Stat(root.FS, at.name); err == nil && !inGitFolder(at.name) {
				t.walk(found, root.FS, at.name, []fs.FileInfo{info}, false)
			}
		}
		found.files, found.dirs, found.emptyDirs = sortedSet(found.files), sortedSet(found.dirs), sortedSet(found.emptyDirs)
		return found
	}))
	return list.(func() *listing)()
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
func (t *Tree) walk(found *listing, fsys fs.FS, dir string, open []fs.FileInfo, linked bool) {
	entries, err := fs.ReadDir(fsys, dir)
	if linked && t.linked.Add(int64(len(entries))) > mostLinked {
		return
	}
	if err == nil && len(entries) == 0 && dir != "." {
		found.emptyDirs = append(found.emptyDirs, dir)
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
		if !slices.ContainsFunc(open, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
			t.walk(found, fsys, name, append(open, info), linked || !entry.IsDir())
		}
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
