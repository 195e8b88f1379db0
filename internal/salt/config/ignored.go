package config

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

// IgnoredFiles is the file_ignore_glob and file_ignore_regex options as one test.
func IgnoredFiles(rt *value.Runtime, opts *value.Dict) (func(name string) bool, error) {
	globs := Strings(opts.Get("file_ignore_glob"))
	var patterns []*pyre.Regexp
	for _, text := range Strings(opts.Get("file_ignore_regex")) {
		pattern, err := pyre.Compile(rt, text, 0)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, pattern)
	}
	matches := func(name string) bool {
		return slices.ContainsFunc(globs, func(glob string) bool { return pyre.Fnmatch(name, glob) }) ||
			slices.ContainsFunc(patterns, func(pattern *pyre.Regexp) bool {
				match, _ := pattern.Search(name)
				return match != nil
			})
	}
	// Salt tries both the path below the root and the whole path.
	return func(name string) bool { return len(globs)+len(patterns) > 0 && (matches(name) || matches("/"+name)) }, nil
}
