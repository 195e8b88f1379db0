// Package config reads the configuration of a minion and of its master, and builds their options and grains.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

// Folder is what a Salt configuration folder sets. The zero Folder sets nothing.
type Folder struct {
	Options *value.Dict // from minion and the files it includes
	Grains  *value.Dict // from grains, under those of the options
	Layout
}

// ReadFolder reads minion, minion.d/*.conf and grains as the dialect's Salt does.
// Salt skips a file that it cannot read; here that is an error, since the result would be wrong.
func ReadFolder(rt *value.Runtime, dir string, layout Layout) (Folder, error) {
	folder, err := readRole(rt, dir, "minion", layout)
	if err == nil && dir != "" {
		folder.Grains, err = newReader(rt, dir, layout).readFile(filepath.Join(dir, "grains"))
	}
	if err == nil {
		err = folder.addGrains(rt, folder.Options)
	}
	return folder, err
}

// readRole reads the options of the master or the minion: those in a folder, if one is named, and then the layout's files.
func readRole(rt *value.Runtime, dir, role string, layout Layout) (folder Folder, err error) {
	folder = Folder{Options: rt.NewDict(value.Plain), Layout: layout}
	if dir != "" {
		if _, err := os.ReadDir(layout.located(dir)); err != nil {
			return folder, fmt.Errorf("configuration folder: %w", err)
		}
		if folder.Options, err = newReader(rt, dir, layout).readConfig(dir, role); err != nil {
			return folder, err
		}
	}
	for _, file := range layout.Files[role] {
		if !layout.exists(file) {
			return folder, fmt.Errorf("the %s's configuration %s: %w", role, file, fs.ErrNotExist)
		}
		more, err := newReader(rt, filepath.Dir(file), layout).readIncludes(filepath.Dir(file), value.Str(filepath.Base(file)))
		if err == nil {
			err = mergeOptions(rt, folder.Options, more, true)
		}
		if err != nil {
			return folder, err
		}
	}
	return folder, nil
}

// Override lays more options over the folder's.
func (f *Folder) Override(rt *value.Runtime, options *value.Dict) error {
	options = Import(rt, options).(*value.Dict)
	f.Options = cmp.Or(f.Options, rt.NewDict(value.Plain))
	f.Options.Update(options)
	return f.addGrains(rt, options)
}

// addGrains takes in the grains that some options set.
func (f *Folder) addGrains(rt *value.Runtime, options *value.Dict) error {
	switch given, ok := options.Get("grains").(*value.Dict); {
	case !ok:
	case f.Grains.Len() == 0:
		f.Grains = given
	case value.Truthy(f.Options.Get("grains_deep_merge")):
		return mergeOptions(rt, f.Grains, given, false)
	default:
		f.Grains.Update(given)
	}
	return nil
}

// reader reads the files of one configuration folder, and nothing beyond its repository.
type reader struct {
	rt     *value.Runtime
	folder fileroots.Folder
	Layout
}

func newReader(rt *value.Runtime, dir string, layout Layout) reader {
	return reader{rt, (&fileroots.Disk{Locate: layout.Locate}).Open(dir), layout}
}

// readConfig reads the file of a role, minion or master, and those that it includes.
func (r reader) readConfig(dir, role string) (*value.Dict, error) {
	options, err := r.readFile(filepath.Join(dir, role))
	if err != nil {
		return nil, err
	}
	patterns := options.Get("default_include")
	if patterns == nil {
		patterns = value.Str(role + ".d/*.conf")
	}
	for _, include := range []value.Value{patterns, options.Get("include")} {
		included, err := r.readIncludes(dir, include)
		if err != nil {
			return nil, err
		}
		options.Update(included)
	}
	return options, nil
}

// readIncludes merges the files that patterns match, each with those that it includes in turn.
func (r reader) readIncludes(dir string, patterns value.Value) (*value.Dict, error) {
	rt := r.rt
	if err := rt.Budget.Enter(); err != nil {
		return nil, fmt.Errorf("the includes in %s: %w", dir, err)
	}
	defer rt.Budget.Leave()
	merged := rt.NewDict(value.Plain)
	for _, path := range r.expand(dir, patterns) {
		options, err := r.readFile(path)
		if err != nil {
			return nil, err
		}
		included, err := r.readIncludes(filepath.Dir(path), options.Get("include"))
		if err != nil {
			return nil, err
		}
		options.Update(included)
		if err := mergeOptions(rt, merged, options, true); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

// expand lists the paths that one glob, or a list of them, matches from dir.
func (r reader) expand(dir string, patterns value.Value) (paths []string) {
	for _, pattern := range Strings(patterns) {
		switch mapped, found := r.Mapped(pattern); {
		case found, filepath.IsAbs(pattern):
			pattern = mapped
		default:
			pattern = filepath.Join(dir, pattern)
		}
		paths = append(paths, r.Glob(pattern)...)
	}
	return paths
}

func mergeOptions(rt *value.Runtime, into, from *value.Dict, mergeLists bool) error {
	_, err := saltdata.Update(rt, into, from, saltdata.UpdateOptions{MergeLists: mergeLists})
	return err
}

// Strings is the text in an option that holds one string or a list of them.
func Strings(option value.Value) []string {
	var texts []string
	for _, item := range value.OneOrMany(option) {
		if text, ok := value.AsString(item); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// readFile is the map in a file, which is empty if the file is empty or absent.
func (r reader) readFile(path string) (*value.Dict, error) {
	var escape *fileroots.EscapeError
	switch err := r.folder.Admit(r.located(path)); {
	case errors.Is(err, fs.ErrNotExist):
		return r.rt.NewDict(value.Plain), nil
	case errors.As(err, &escape):
		return nil, source.Errorf(source.Pos{}, "the configuration reads %s, which is outside its folder and its repository", escape.Target).
			WithHint("if you trust it, copy it into minion.d")
	}
	file, err := source.ReadAsSaved(r.located(path))
	if err != nil {
		return nil, err
	}
	file.Path = path
	data, err := yamlio.Load(r.rt, source.Verbatim(file), yamlio.Config)
	if err != nil {
		return nil, err
	}
	return AsMap(r.rt, file, data)
}

// AsMap is a file's data, which must be a map or nothing.
func AsMap(rt *value.Runtime, file *source.File, data value.Value) (*value.Dict, error) {
	if value.IsNone(data) {
		return rt.NewDict(value.Plain), nil
	}
	mapping, ok := data.(*value.Dict)
	if !ok {
		return nil, source.Errorf(file.At(0), "the file must hold a map, not a %s", data.Type())
	}
	return mapping, nil
}

// ParseMap reads a map, such as grains or mocks, from JSON or YAML.
func ParseMap(file *source.File) (*value.Dict, error) {
	rt := value.PlainRuntime()
	data, err := yamlio.ReadInput(rt, file)
	if err != nil {
		return nil, err
	}
	return AsMap(rt, file, data)
}
