// Package project reads .saltrender.yaml, in which a repository pins its flags and lists what it has reviewed.
package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// FileName is the project file's name.
const FileName = ".saltrender.yaml"

// Project is a project file. The zero Project sets nothing.
type Project struct {
	Dir        string // the file's folder, from which its paths start
	Settings   []Setting
	Paths      map[string]string // the folders of the repository that stand for those of the host
	StandIns   map[string]string // the file to read in place of each; empty for one that is empty while it is absent
	Accept     Patterns          // findings of diff that were reviewed
	Ignore     Patterns          // findings of lint to leave out
	Extensions []string          // what the minions have beside Salt's own modules
}

// Setting is one flag.
type Setting struct {
	Flag   string
	Values []string
	Pos    source.Pos
}

// Find reads the nearest project file, from the current folder up to the top of its Git repository.
// Besides accept, ignore, extensions, paths and stand-ins, the file may have the keys in flags.
func Find(flags []string) (Project, error) {
	file, err := nearest()
	if file == nil || err != nil {
		return Project{}, err
	}
	data, err := config.ParseMap(file)
	if err != nil {
		return Project{}, err
	}
	p := Project{Dir: filepath.Dir(file.Path)}
	for key, v := range data.All() {
		pos := data.PosOf(key)
		name, _ := scalar(key)
		name = strings.ReplaceAll(name, "_", "-")
		switch {
		case name == "accept":
			p.Accept, err = parsePatterns(pos, v, acceptFields)
		case name == "ignore":
			p.Ignore, err = parsePatterns(pos, v, ignoreFields)
		case name == "extensions":
			p.Extensions, err = scalars(pos, v)
		case name == "paths":
			p.Paths, err = p.parsePaths(pos, v)
		case name == "stand-ins":
			p.StandIns, err = p.parseStandIns(pos, v)
		case slices.Contains(flags, name):
			setting := Setting{Flag: name, Pos: pos}
			setting.Values, err = scalars(pos, v)
			p.Settings = append(p.Settings, setting)
		default:
			err = unknownKey(pos, name, append(slices.Clone(flags), "accept", "ignore", "extensions", "paths", "stand-ins"))
		}
		if err != nil {
			return Project{}, err
		}
	}
	return p, nil
}

func nearest() (*source.File, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	top := fileroots.Repository(here)
	for dir := "."; ; dir, here = filepath.Join(dir, ".."), filepath.Dir(here) {
		path, err := Project{Dir: dir}.Path(FileName)
		if err != nil {
			return nil, err
		}
		file, err := source.ReadAsSaved(path)
		if !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
		if here == top {
			return nil, nil
		}
	}
}

func unknownKey(pos source.Pos, name string, known []string) error {
	hint := source.DidYouMean(name, slices.Values(known))
	if hint == "" {
		hint = "the keys are " + strings.Join(known, ", ")
	}
	return source.Errorf(pos, "unknown key '%s'", name).WithHint(hint)
}

// scalars reads one value, or a list of them, as they would be typed.
func scalars(pos source.Pos, v value.Value) ([]string, error) {
	items := value.OneOrMany(v)
	texts := make([]string, len(items))
	for i, item := range items {
		var ok bool
		if texts[i], ok = scalar(item); !ok {
			return nil, source.Errorf(pos, "expected a value or a list of values, not a %s", item.Type())
		}
	}
	return texts, nil
}

func scalar(v value.Value) (string, bool) {
	if text, isText := value.AsString(v); isText {
		return text, true
	}
	_, isCollection := v.(value.Sized)
	text, err := value.PlainRuntime().PyStr(v)
	return text, err == nil && !isCollection
}
