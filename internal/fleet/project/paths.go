package project

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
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
	for _, match := range (config.Layout{}).Glob(path) {
		if err := p.admit(match); err != nil {
			return path, err
		}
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

func (p Project) parseStandIns(pos source.Pos, v value.Value) (map[string]string, error) {
	entries, isMap := v.(*value.Dict)
	if !isMap {
		return nil, source.Errorf(pos, "expected a map, such as {salt/dns.sls: stand-ins/dns.sls}")
	}
	standIns := map[string]string{}
	for key, written := range entries.All() {
		name, _ := scalar(key)
		original, err := p.Path(name)
		if text, isText := value.AsString(written); err == nil && isText {
			standIns[original], err = p.Path(text)
		} else if err == nil && value.IsNone(written) {
			standIns[original] = ""
		} else if err == nil {
			err = fmt.Errorf("expected the one file that stands in for %s", name)
		}
		if err != nil {
			return nil, source.Place(entries.PosOf(key), err)
		}
	}
	return standIns, nil
}

// ReadStandIns reads the stand-ins as Salt's own files are read.
func (p Project) ReadStandIns() (fileroots.StandIns, error) {
	all := fileroots.StandIns{}
	for _, original := range slices.Sorted(maps.Keys(p.StandIns)) {
		whole, err := filepath.Abs(original)
		if err != nil {
			return nil, err
		}
		all[whole] = nil
		if path := p.StandIns[original]; path != "" {
			data, err := os.ReadFile(path)
			if err != nil {
				return nil, fmt.Errorf("the stand-in for %s: %w", original, err)
			}
			all[whole] = &source.File{Path: path, Text: string(data)}
		}
	}
	return all, nil
}
