package config

import (
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// Roots lists the folders in the file_roots or pillar_roots option, not yet opened.
// As in Salt, a relative one starts from the current folder.
func (f Folder) Roots(rt *value.Runtime, option string) ([]fileroots.Root, error) {
	envs, ok := f.Options.Get(option).(*value.Dict)
	if !ok && !value.IsNone(f.Options.Get(option)) {
		return nil, source.Errorf(f.Options.PosOf(value.Str(option)), "%s must map each environment to a list of folders", option)
	}
	var roots []fileroots.Root
	for key, folders := range envs.All() {
		env, err := rt.PyStr(key)
		if err != nil {
			return nil, err
		}
		if _, ok := folders.(*value.List); !ok {
			return nil, source.Errorf(envs.PosOf(key), "the %s of %q must be a list of folders", option, env)
		}
		for _, folder := range Strings(folders) {
			paths, err := f.expandRoot(envs.PosOf(key), folder)
			if err != nil {
				return nil, err
			}
			for _, path := range paths {
				roots = append(roots, fileroots.Root{Env: env, Path: path})
			}
		}
	}
	return roots, nil
}

func (f Folder) expandRoot(pos source.Pos, folder string) ([]string, error) {
	path, err := f.Resolve(pos, folder)
	if err != nil || !isGlob(path) {
		return []string{path}, err
	}
	paths := f.Glob(path)
	for _, match := range paths {
		if _, err := f.Resolve(pos, match); err != nil {
			return nil, err
		}
	}
	return paths, nil
}
