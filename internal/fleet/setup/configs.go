package setup

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// renderOption matches the options that show a file to be a configuration which changes a render.
var renderOption = memo.Regexp(`(?m)^(file_roots|pillar_roots|ext_pillar|nodegroups|gitfs_remotes|renderer|state_top|` +
	`top_file_merging_strategy|pillar_merge_lists|pillar_source_merging_strategy|jinja_[a-z_]+)\s*:`)

// configuration is the files that configure a master or a minion.
type configuration struct {
	role    string
	folder  string   // the one that Salt would be given, or else the one that holds the files
	files   []string // in the order that Salt reads them
	usual   bool     // they have the names that Salt looks for
	options *value.Dict
}

// configurationOf is the likeliest one for a role. It has no files if there is none.
func (c *checkout) configurationOf(role string, formulas []string) configuration {
	found := configuration{role: role, options: &value.Dict{}}
	for _, name := range c.files {
		folder, usual := configFolder(name, role)
		switch {
		case !usual && path.Ext(name) != ".conf", roleOf(name) != role, found.files != nil && (folder != found.folder || usual != found.usual):
		case sample().MatchString(name), slices.ContainsFunc(formulas, func(formula string) bool { return holds(formula, name) }):
		default:
			// A template of a configuration does not load, or has Jinja in its values.
			text := c.text(name)
			if !renderOption().MatchString(text) || strings.Contains(text, "{{") || strings.Contains(text, "{%") {
				continue
			}
			if options, err := config.ParseMap(&source.File{Path: name, Text: text}); err == nil {
				found.folder, found.usual, found.files = folder, usual, append(found.files, name)
				found.options.Update(options)
			}
		}
	}
	return found
}

func configFolder(name, role string) (folder string, usual bool) {
	folder = path.Dir(name)
	if path.Base(folder) == role+".d" {
		return path.Dir(folder), path.Ext(name) == ".conf"
	}
	return folder, path.Base(name) == role
}

// roleOf goes by the last word in a path that names one.
func roleOf(name string) string {
	if strings.LastIndex(name, "minion") > strings.LastIndex(name, "master") {
		return "minion"
	}
	return "master"
}

// roots lists the folders of every environment in the file_roots or pillar_roots option.
func (f configuration) roots(option string) (folders []string) {
	envs, _ := f.options.Get(option).(*value.Dict)
	for _, listed := range envs.All() {
		folders = append(folders, config.Strings(listed)...)
	}
	return folders
}

// absolutePaths lists those in an option, at any depth.
func absolutePaths(option value.Value) (paths []string) {
	if text, _ := value.AsString(option); path.IsAbs(text) {
		return []string{text}
	}
	items, _ := value.AsSequence(option)
	mapping, _ := option.(*value.Dict)
	for _, inner := range mapping.All() {
		items = append(items, inner)
	}
	for _, item := range items {
		paths = append(paths, absolutePaths(item)...)
	}
	return paths
}

// counterpart finds what a path of the host is here, by the longest end that they share.
// It answers for the folder in which that end starts, such as /srv/pillar for /srv/pillar/dev.
func (c *checkout) counterpart(onHost string) (hostFolder, here string) {
	parts := strings.Split(path.Clean(onHost), "/")
	for i := 1; i < len(parts); i++ {
		if matches, _ := fs.Glob(c, strings.ReplaceAll(path.Join(parts[i:]...), "__env__", "*")); len(matches) > 0 && !strings.ContainsAny(parts[i], "*?[") {
			return strings.Join(parts[:i+1], "/"), parts[i]
		}
	}
	return "", ""
}
