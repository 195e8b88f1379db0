package fileroots

import (
	"path/filepath"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// StandIns maps the absolute paths of files to those that are read in their place.
// A nil one is empty, and applies only while its file is absent.
type StandIns map[string]*source.File

// Holds reports whether a file that was read is a stand-in.
func (all StandIns) Holds(file *source.File) bool {
	for _, standIn := range all {
		if standIn != nil && standIn.Path == file.Path {
			return true
		}
	}
	return false
}

// standIn is what is read for a file of a root, or nil if that is the file itself or nothing.
func (all StandIns) standIn(root Root, name string, present bool) *source.File {
	if len(all) == 0 {
		return nil
	}
	path := filepath.Join(root.Path, name)
	switch standIn, listed := all[absolute(path)]; {
	case standIn != nil:
		return &source.File{Path: standIn.Path, Name: name, Text: standIn.Text}
	case listed && !present:
		return &source.File{Path: path, Name: name}
	}
	return nil
}

// namesIn lists the files of a root that have a stand-in and a prefix, whether or not they exist.
func (all StandIns) namesIn(root Root, prefix string) (names []string) {
	for path := range all {
		name, err := filepath.Rel(absolute(root.Path), path)
		if err == nil && filepath.IsLocal(name) && strings.HasPrefix(filepath.ToSlash(name), prefix) {
			names = append(names, filepath.ToSlash(name))
		}
	}
	return names
}

// Replaced is the file for which Read gives a stand-in, or nil. No run reads it.
func (t *Tree) Replaced(env, name string) *source.File {
	if len(t.StandIns) == 0 {
		return nil
	}
	if file, err := t.Read(env, name); err != nil || !t.StandIns.Holds(file) {
		return nil
	}
	bare := *t
	bare.StandIns = nil
	return bare.find(location{env, name}).file
}
