package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/renderer"
)

// readMap reads the JSON or YAML file that a flag names, if it names one.
func readMap(path string) (*renderer.Dict, error) {
	if path == "" {
		return nil, nil
	}
	file, err := source.ReadAsSaved(path)
	if err != nil {
		return nil, err
	}
	data, err := renderer.ParseMap(file)
	if inner, wrapped := unwrapLocal(data); wrapped {
		return inner, err
	}
	return data, err
}

// unwrapLocal removes the key under which salt-call prints every result.
func unwrapLocal(data *renderer.Dict) (*renderer.Dict, bool) {
	inner, ok := data.Get("local").(*renderer.Dict)
	return inner, ok && data.Len() == 1
}

// readOverlay reads a --pillar file. Data is taken as it is, since a value may hold "{{".
// Anything else, such as pillar.example, is a pillar SLS.
func readOverlay(path string, locate func(string) string) (renderer.Overlay, error) {
	file, err := source.ReadAsSaved(locate(path))
	if err != nil {
		return renderer.Overlay{}, err
	}
	file.Path = path
	isData := slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
	if isData || strings.Contains(file.Text, "local") {
		data, err := renderer.ParseMap(file)
		if inner, wrapped := unwrapLocal(data); wrapped {
			return renderer.Overlay{Data: inner}, nil
		}
		if isData {
			return renderer.Overlay{Data: data}, err
		}
	}
	file.Name = filepath.Base(path)
	return renderer.Overlay{File: file}, nil
}
