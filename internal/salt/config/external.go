package config

import (
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// ExternalFolders opens, once each, the folders that ext_pillar names. It is safe for concurrent use.
type ExternalFolders struct {
	Layout
	// ConfigDir tells a folder that is missing from the repository from one that only the real host has.
	ConfigDir string

	opened  memo.Map[string, openedFolder]
	twin    *ExternalFolders
	strayed *atomic.Bool
}

// Pair pairs each folder, as it is next opened, with that of another revision.
func (e *ExternalFolders) Pair(other *ExternalFolders, strayed *atomic.Bool) {
	e.opened.Clear()
	e.twin, e.strayed = other, strayed
}

type openedFolder struct {
	files *fileroots.Tree
	err   error
}

// Open is a folder's files, in the environment base. Its error is fs.ErrNotExist for a folder of another host.
func (e *ExternalFolders) Open(written string) (*fileroots.Tree, error) {
	folder := e.opened.Get(filepath.Clean(written), e.openPaired)
	return folder.files, folder.err
}

func (e *ExternalFolders) openPaired(written string) openedFolder {
	folder := e.open(written)
	if e.twin == nil {
		return folder
	}
	if other, _ := e.twin.Open(written); folder.files != nil && other != nil {
		folder.files.Pair(other, e.strayed)
	} else if folder.files != other {
		e.strayed.Store(true)
	}
	return folder
}

func (e *ExternalFolders) open(written string) openedFolder {
	path, err := e.Resolve(source.Pos{}, written)
	if err != nil {
		return openedFolder{err: err}
	}
	if _, err := os.Stat(e.located(path)); err != nil && !fileroots.Contains(fileroots.Repository(e.ConfigDir), path) {
		return openedFolder{err: err}
	}
	files := (&fileroots.Disk{Locate: e.Locate}).Tree([]fileroots.Root{{Path: path}})
	files.StandIns = e.StandIns
	return openedFolder{files: files}
}

// Named lists the folders that an ext_pillar option has stack and file_tree read, and that are here.
func (e *ExternalFolders) Named(rules dialect.Master, option value.Value, pillarRoots []fileroots.Root) (trees []*fileroots.Tree) {
	var folders []string
	for _, item := range value.OneOrMany(option) {
		entry, _ := item.(*value.Dict)
		for _, path := range stackConfigs(entry.Get("stack"), 2) {
			folders = append(folders, filepath.Dir(path))
		}
		fileTree, _ := entry.Get("file_tree").(*value.Dict)
		for _, root := range Strings(fileTree.Get("root_dir")) {
			folders = append(folders, FileTreeFolders(rules, root, pillarRoots)...)
		}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if files, err := e.Open(folder); err == nil {
			trees = append(trees, files)
		}
	}
	return trees
}

// FileTreeFolders is where a root_dir lies.
func FileTreeFolders(rules dialect.Master, rootDir string, pillarRoots []fileroots.Root) (folders []string) {
	if !rules.FileTreeIsRelative || filepath.IsAbs(rootDir) {
		return []string{rootDir}
	}
	for _, root := range pillarRoots {
		folders = append(folders, filepath.Join(root.Path, rootDir))
	}
	return folders
}

// stackConfigs lists the paths in a stack's arguments, where they may lie below a selector and its value.
func stackConfigs(arguments value.Value, depth int) []string {
	paths := Strings(arguments)
	if choices, isMap := arguments.(*value.Dict); isMap && depth > 0 {
		for _, chosen := range choices.All() {
			paths = append(paths, stackConfigs(chosen, depth-1)...)
		}
	}
	return paths
}
