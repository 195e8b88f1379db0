package project

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// The fields that a pattern may test. The first is the one that a bare string stands for.
var (
	acceptFields = []string{"fingerprint", "kind", "rule", "sls", "state", "file", "cause", "minion"}
	ignoreFields = []string{"rule", "file"}
)

// Patterns select findings. One matches if, for each field that it names, one of its globs does.
type Patterns []map[string][]string

// Match reports whether any pattern selects the finding whose fields are given.
func (all Patterns) Match(field func(name string) string) bool {
	return slices.ContainsFunc(all, func(pattern map[string][]string) bool {
		for name, globs := range pattern {
			text := field(name)
			if !slices.ContainsFunc(globs, func(glob string) bool { return glob == text || pyre.Fnmatch(text, glob) }) {
				return false
			}
		}
		return true
	})
}

// Name reports whether any pattern tests a field.
func (all Patterns) Name(field string) bool {
	return slices.ContainsFunc(all, func(pattern map[string][]string) bool { return pattern[field] != nil })
}

func parsePatterns(pos source.Pos, v value.Value, fields []string) (all Patterns, err error) {
	entries, isList := value.AsSequence(v)
	if !isList && !value.IsNone(v) {
		return nil, source.Errorf(pos, "expected a list, each entry of which is a %s or a map", fields[0])
	}
	for _, entry := range entries {
		pattern := map[string][]string{}
		if text, isScalar := scalar(entry); isScalar {
			pattern[fields[0]] = []string{text}
		}
		tests, _ := entry.(*value.Dict)
		for key, globs := range tests.All() {
			pos = tests.PosOf(key)
			switch name, _ := scalar(key); {
			case name == "reason":
			case slices.Contains(fields, name):
				pattern[name], err = scalars(pos, globs)
			default:
				err = unknownKey(pos, name, append(slices.Clone(fields), "reason"))
			}
			if err != nil {
				return nil, err
			}
		}
		if len(pattern) == 0 {
			return nil, source.Errorf(pos, "this entry tests nothing, so it would match every finding")
		}
		all = append(all, pattern)
	}
	return all, nil
}
