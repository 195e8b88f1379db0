package config

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// refusal is an option that changes what Salt renders in a way that we do not follow.
type refusal struct {
	option  string
	applies func(value.Value) bool
	instead string
}

var refusals = []refusal{
	{"pillar", value.Truthy, "move the data to a file, and pass that with --pillar"},
	{"skip_grains", value.Truthy, "leave it out, and give the grains with --grains"},
	{"grains_blacklist", value.Truthy, "leave it out, and give the grains with --grains"},
	{"disable_grains", names("core", "extra"), "leave it out, and give the grains with --grains"},
	{"whitelist_modules", value.Truthy, ""},
	{"disable_modules", names("config", "cp", "defaults", "file", "grains", "hashutil", "log", "match", "network", "pillar", "slsutil", "state", "test"), ""},
	{"disable_renderers", value.Truthy, ""},
	{"disable_serializers", value.Truthy, ""},
	{"fileserver_ignoresymlinks", value.Truthy, ""},
	{"fileserver_followsymlinks", func(v value.Value) bool { return !value.Truthy(v) }, ""},
}

func names(modules ...string) func(value.Value) bool {
	return func(option value.Value) bool {
		return slices.ContainsFunc(Strings(option), func(name string) bool { return slices.Contains(modules, name) })
	}
}

func refuse(configured *value.Dict) error {
	for _, r := range refusals {
		if setting := configured.Get(r.option); setting != nil && r.applies(setting) {
			return source.Errorf(configured.PosOf(value.Str(r.option)), "the option %s changes what Salt renders, and saltrender does not support it", r.option).
				WithHint(r.instead)
		}
	}
	return nil
}

// RequireRoots fails if Salt would ask another file server, such as gitfs, before the configured file_roots.
func (f Folder) RequireRoots() error {
	const option = "fileserver_backend"
	if backends := Strings(f.Options.Get(option)); len(backends) > 0 && backends[0] != "roots" {
		return source.Errorf(f.Options.PosOf(value.Str(option)), "%s serves files from %s first, which saltrender never reaches", option, backends[0]).
			WithHint("check those files out, and name all the folders in order with --file-root")
	}
	return nil
}
