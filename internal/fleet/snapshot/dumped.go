package snapshot

import (
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	dumpedKey = "(taken from the dump)"
	// deepestDumped cuts off a dump that holds itself.
	deepestDumped = 12
)

// noteDumped lists in an outcome's pillar the paths that a dump laid over the pillar files. The dump
// still has the old value of a key that was edited in those files, so only this list shows the edit.
func noteDumped(o *fleet.Outcome, dumped *value.Dict) {
	if paths := leaves(dumped, "", deepestDumped); len(paths) > 0 && o.Pillar != nil {
		slices.Sort(paths)
		o.Pillar.Set(value.Str(dumpedKey), textList(paths))
	}
}

func leaves(data *value.Dict, prefix string, depth int) (paths []string) {
	for key, v := range data.All() {
		if inner, isMap := v.(*value.Dict); isMap && depth > 0 {
			paths = append(paths, leaves(inner, prefix+textOf(key)+":", depth-1)...)
		} else {
			paths = append(paths, prefix+textOf(key))
		}
	}
	return paths
}
