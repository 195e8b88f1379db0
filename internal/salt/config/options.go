package config

import (
	"embed"
	"fmt"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// defaults holds the options of an unconfigured salt-call --local and of an unconfigured master, recorded from each release.
//
//go:embed defaults
var defaults embed.FS

// Options is a minion's options: the release's defaults under those that are configured.
func Options(rt *value.Runtime, configured *value.Dict) (*value.Dict, error) {
	return overDefaults(rt, "minion", configured)
}

func overDefaults(rt *value.Runtime, role string, configured *value.Dict) (*value.Dict, error) {
	recorded, err := defaults.ReadFile("defaults/" + role + "/" + rt.Release.Line + ".json")
	if err != nil {
		return nil, fmt.Errorf("no default options for Salt %s: %w", rt.Release.Salt, err)
	}
	data, err := jsonio.LoadOrdered(rt, &source.Text{String: string(recorded)})
	if err != nil {
		return nil, err
	}
	options := Import(rt, data).(*value.Dict)
	if err := refuse(configured); err != nil {
		return nil, err
	}
	if _, err := lookUp(rt, configured, configured); err != nil {
		return nil, err
	}
	options.Update(configured)
	derive(rt, options, configured)
	return options, nil
}

// RootsOption is roots as the file_roots and pillar_roots options hold them.
func RootsOption(rt *value.Runtime, tree *fileroots.Tree) *value.Dict {
	envs := rt.NewDict(value.Plain)
	for _, env := range tree.Envs() {
		folders := value.NewList()
		for _, root := range tree.Roots(env) {
			folders.Append(Text(rt, root.Path))
		}
		envs.Set(Text(rt, env), folders)
	}
	return envs
}

// Import copies data into the types that the release has for grains and options.
func Import(rt *value.Runtime, data value.Value) value.Value {
	return rt.Adopt(data, value.Adoption{Unicode: rt.Rendering.UnicodeData})
}

// Text is Import for one string.
func Text(rt *value.Runtime, text string) value.Value { return Import(rt, value.Str(text)) }
