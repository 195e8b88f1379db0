package project

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// Boundary is the folder that the project file may not lead out of: its Git repository, or else its own folder.
// Anyone who can open a pull request can change the file.
func (p Project) Boundary() string { return fileroots.Repository(fileroots.RealPath(p.Dir)) }

// Path is the path from the current folder for one that the project file names.
func (p Project) Path(written string) (string, error) {
	path := filepath.Clean(written)
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.Dir, path)
	}
	return path, p.admit(path)
}

// Dump is Path for a file, or for a folder of which every file is read.
func (p Project) Dump(written string) (string, error) {
	path, err := p.Path(written)
	entries, _ := os.ReadDir(path) // a file has none
	for i := 0; i < len(entries) && err == nil; i++ {
		if !entries[i].IsDir() {
			err = p.admit(filepath.Join(path, entries[i].Name()))
		}
	}
	return path, err
}

func (p Project) admit(path string) error {
	if !fileroots.Contains(p.Boundary(), path) {
		return fmt.Errorf("%s leads outside the repository's files, which only the command line may name", path)
	}
	return nil
}

func (p Project) parsePaths(pos source.Pos, v value.Value) (map[string]string, error) {
	entries, isMap := v.(*value.Dict)
	if !isMap {
		return nil, source.Errorf(pos, "expected a map, such as {/srv/salt: salt}")
	}
	paths := map[string]string{}
	for key, folder := range entries.All() {
		onHost, _ := scalar(key)
		written, isScalar := scalar(folder)
		if !isScalar || !filepath.IsAbs(onHost) {
			return nil, source.Errorf(entries.PosOf(key), "expected an absolute path on the host, and the one path here that stands for it")
		}
		here, err := p.Path(written)
		if err != nil {
			return nil, source.Place(entries.PosOf(key), err)
		}
		paths[filepath.Clean(onHost)] = here
	}
	return paths, nil
}
