package rules

import (
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// WipedPillar is a key with nothing below it, in the place of a map that an earlier file gave.
var WipedPillar = &check.Rule{
	Name:        "wiped-pillar",
	Severity:    check.Warning,
	Explanation: "A key with nothing below it is null, which replaces an earlier file's map instead of merging with it.",
	Run:         func(r *check.Run) { findWiped(r, r.Pillar, nil) },
	Unreached:   check.Never,
}

func findWiped(r *check.Run, data *value.Dict, path []string) {
	if len(path) > deepestKey {
		return
	}
	for entry := range data.Entries() {
		key, _ := value.AsString(entry.Key)
		if inner, isMap := entry.Value.(*value.Dict); isMap {
			findWiped(r, inner, append(path, key))
		} else if entry.Value == value.None && isLeftEmpty(entry.Origin) {
			reportWiped(r, entry.Origin, append(path, key))
		}
	}
}

// deepestKey ends the search of a map that holds itself.
const deepestKey = 16

// isLeftEmpty tells a key with no value from a null that was meant.
func isLeftEmpty(key source.Origin) bool {
	if !key.Known() {
		return false
	}
	line, _, _ := strings.Cut(key.Text.String[key.Offset:], "\n")
	line, _, _ = strings.Cut(line, " #")
	return strings.HasSuffix(strings.TrimSpace(line), ":")
}

func reportWiped(r *check.Run, key source.Origin, path []string) {
	for _, other := range r.Loaded {
		file := other.Text.PosAt(0).File
		if !strings.Contains(other.Text.String, path[len(path)-1]) || file == nil || !check.IsSLS(file) || check.EnvOf(r.PillarRoots, file) == "" {
			continue
		}
		data, _ := other.Load(other.Text) // one that does not load gave nothing
		for _, part := range path {
			parent, _ := data.(*value.Dict)
			data = parent.Get(part)
		}
		if wiped, _ := data.(*value.Dict); wiped.Len() > 0 {
			r.Report(key.Pos(), fmt.Sprintf("%s is left empty, which wipes the map that %s gave it; write {} or leave the key out", strings.Join(path, ":"), file.Path))
			return
		}
	}
}
