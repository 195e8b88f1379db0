package config

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// ExternalFolders opens, once each, the folders that ext_pillar names. It is safe for concurrent use.
type ExternalFolders struct {
	Layout
	// ConfigDir tells a folder that is missing from the repository from one that only the real host has.
	ConfigDir string

	opened memo.Map[string, openedFolder]
}

type openedFolder struct {
	files *fileroots.Tree
	err   error
}

// Open is a folder's files, in the environment base. Its error is fs.ErrNotExist for a folder of another host.
func (e *ExternalFolders) Open(written string) (*fileroots.Tree, error) {
	folder := e.opened.Get(filepath.Clean(written), e.open)
	return folder.files, folder.err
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

// Opened lists the folders that have been opened so far, in order of path.
func (e *ExternalFolders) Opened() (trees []*fileroots.Tree) {
	for _, written := range slices.Sorted(e.opened.Keys()) {
		if files, err := e.Open(written); err == nil {
			trees = append(trees, files)
		}
	}
	return trees
}
