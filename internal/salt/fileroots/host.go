package fileroots

import (
	"path"
	"strings"
)

// Holding finds the longest of some folders of the host that holds a path, and the path's name below it.
func Holding[T any](folders map[string]T, onHost string) (_ T, name string, found bool) {
	onHost = path.Clean(onHost)
	for folder := onHost; ; folder = path.Dir(folder) {
		if held, found := folders[folder]; found || folder == path.Dir(folder) {
			return held, path.Clean(strings.TrimPrefix(strings.TrimPrefix(onHost, folder), "/")), found
		}
	}
}

// OnHost is the tree that stands for an absolute path of the host, and the path's name in its environment base.
// The tree is nil if none of t.Host does.
func (t *Tree) OnHost(absolute string) (_ *Tree, name string) {
	if len(t.Host) == 0 {
		return nil, ""
	}
	held, name, found := Holding(t.Host, absolute)
	if !found {
		return nil, ""
	}
	view := *t
	view.envs, view.roots, view.memory, view.Ignored = held.envs, held.roots, held.memory, held.Ignored
	return &view, name
}
