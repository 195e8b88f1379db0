package fileroots

import (
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
)

// Glob lists, sorted, the files and folders that Python's glob matches: no wildcard takes a slash or a leading dot.
func (t *Tree) Glob(env, glob string) []string {
	glob = path.Clean(glob)
	prefix := glob
	if at := strings.IndexAny(glob, GlobCharacters); at >= 0 {
		prefix = glob[:at]
	}
	patterns, listed := strings.Split(glob, "/"), t.list(env, prefix)
	return sortedSet(slices.DeleteFunc(slices.Concat(listed.files, listed.dirs), func(name string) bool {
		return !slices.EqualFunc(strings.Split(name, "/"), patterns, func(part, pattern string) bool {
			return pyre.Fnmatch(part, pattern) && (part[0] != '.' || pattern[0] == '.')
		})
	}))
}
