package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/source"
)

// readMap reads the JSON or YAML file that a flag names, if it names one.
func readMap(path string) (*value.Dict, error) {
	if path == "" {
		return nil, nil
	}
	file, err := source.ReadAsSaved(path)
	if err != nil {
		return nil, err
	}
	data, err := config.ParseMap(file)
	if inner, wrapped := unwrapLocal(data); wrapped {
		return inner, err
	}
	return data, err
}

// readIfMade is readMap for a file that the project may pin before mocks --update has made it.
func (a *app) readIfMade(flag, path string) (*value.Dict, error) {
	if a.pinned[flag] && !exists(path) {
		return nil, nil
	}
	return readMap(path)
}

func (a *app) readDefaults(flag, path string) (*value.Dict, error) {
	written, err := a.readIfMade(flag, path)
	defaults, blanks := mocks.WithoutBlanks(written)
	if blanks > 0 && !slices.Contains(a.warnedOfBlanks, flag) {
		a.warnedOfBlanks = append(a.warnedOfBlanks, flag)
		a.warn(fmt.Sprintf("%s: entries that give nothing, since they still have a %s: %d", path, mocks.Blank, blanks))
	}
	return defaults, err
}

// readGrains also takes what salt prints for one minion: its grains under its ID.
func (a *app) readGrains() (*value.Dict, error) {
	grains, err := readMap(a.tree.grains)
	if err == nil && a.tree.grains != "" && grains.Len() == 0 {
		a.warn(a.tree.grains + " holds no grains")
	}
	for key, entry := range grains.All() {
		if inner, _ := entry.(*value.Dict); inner.Get("id") == key && inner.Get("os") != nil {
			if grains.Len() > 1 {
				return nil, source.Errorf(grains.PosOf(key), "these are the grains of several minions: pass the file with --minions")
			}
			return inner, err
		}
	}
	return grains, err
}

// unwrapLocal removes the key under which salt-call prints every result.
func unwrapLocal(data *value.Dict) (*value.Dict, bool) {
	inner, ok := data.Get("local").(*value.Dict)
	return inner, ok && data.Len() == 1
}

// readOverlay reads a --pillar file. Data is taken as it is, since a value may hold "{{".
// Anything else, such as pillar.example, is a pillar SLS.
func readOverlay(path string, locate func(string) string) (render.Overlay, error) {
	file, err := source.ReadAsSaved(locate(path))
	if err != nil {
		return render.Overlay{}, err
	}
	file.Path = path
	isData := slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
	if isData || strings.Contains(file.Text, "local") {
		data, err := config.ParseMap(file)
		if inner, wrapped := unwrapLocal(data); wrapped {
			return render.Overlay{Data: inner}, nil
		}
		if isData {
			return render.Overlay{Data: data}, err
		}
	}
	file.Name = filepath.Base(path)
	return render.Overlay{File: file}, nil
}
