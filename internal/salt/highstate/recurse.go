package highstate

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// folder is the source of a file.recurse.
type folder struct{ env, name string }

// recurse is file.recurse: a file.managed for each file below its source.
func (f *fileState) recurse() []File {
	folders, err := f.chooseFolders()
	if err != nil {
		return []File{f.file(nil, err)}
	}
	var files []File
	var taken globIndex // a path that one folder has, as a file or as a folder, is not taken from a later one
	for _, from := range folders {
		names, links, err := f.membersOf(from)
		if err != nil {
			return []File{f.file(nil, err)}
		}
		start := len(files)
		for i, name := range slices.Concat(links, names) {
			member := f.member(from, name)
			switch err := f.rt.Budget.Step(); {
			case err != nil:
				return append(files, member.file(nil, err))
			case taken.overlaps(path.Clean(member.name)):
			case i < len(links):
				files = append(files, member.file(nil, skip("it is a symbolic link")))
			default:
				files = append(files, member.file(member.managed()))
			}
		}
		for i, file := range files[start:] {
			taken.add(file.Path, start+i)
		}
	}
	return files
}

// overlaps reports whether a path is one of the labels, or lies above or below one.
func (g *globIndex) overlaps(file string) bool {
	for range g.withPrefix(file + "/") {
		return true
	}
	for ; len(g.labels) > 0 && file != path.Dir(file); file = path.Dir(file) {
		if len(g.exactly(file)) > 0 {
			return true
		}
	}
	return false
}

// membersOf lists the files and the symbolic links that the state takes from a folder.
func (f *fileState) membersOf(from folder) (names, links []string, err error) {
	if value.Truthy(f.arg("keep_symlinks")) {
		if links, err = f.wanted(from, slices.Sorted(maps.Keys(f.minion.Files.Symlinks(from.env, from.name)))); err != nil {
			return nil, nil, err
		}
	}
	names, err = f.wanted(from, f.withoutLinked(f.minion.Files.Files(from.env, from.name), links))
	return names, links, err
}

// chooseFolders is the first source that exists, or with merge all that do.
func (f *fileState) chooseFolders() ([]folder, error) {
	urls, err := f.folderURLs()
	if err != nil {
		return nil, err
	}
	var folders []folder
	for _, url := range urls {
		name, env := f.minion.Files.Parse(url)
		from := folder{cmp.Or(env, f.env), name}
		switch {
		case !f.listed(from.env, name):
		case f.minion.Files.Stat(from.env, name).IsFolder:
			folders = append(folders, from)
		case len(folders) == 0 && !f.rt.States.Files.MergesFolders:
			return nil, f.failAt("source", "the source %s is a file, not a folder", url).WithKind(source.MissingSource)
		}
	}
	if len(folders) == 0 {
		return nil, f.placed("source", &MissingSourceError{URL: strings.Join(urls, " or "), Env: f.env})
	}
	if f.rt.States.Files.MergesFolders && value.Truthy(f.arg("merge")) {
		return folders, nil
	}
	return folders[:1], nil
}

func (f *fileState) folderURLs() ([]string, error) {
	if f.args.Get("source") == nil {
		return nil, source.Errorf(f.chunk.Pos, "file.recurse needs a source")
	}
	if f.args.Get("mode") != nil {
		return nil, f.failAt("mode", "mode is not allowed in file.recurse").WithHint("use file_mode and dir_mode")
	}
	if err := f.checkAbsolute(); err != nil {
		return nil, err
	}
	var urls []string
	for _, given := range oneOrMany(f.args.Get("source")) {
		url := strings.TrimRight(f.show(given), "/")
		if !strings.HasPrefix(url, "salt://") {
			return nil, f.failAt("source", "the source '%s' is not the salt:// URL of a folder", f.show(given))
		}
		urls = append(urls, url)
	}
	return urls, nil
}

// passOnArguments leaves the arguments that each file's file.managed is given.
func (f *fileState) passOnArguments() {
	f.args.Set(f.text("mode"), cmp.Or(f.args.Get("file_mode"), value.None))
	for _, own := range []string{
		"clean", "file_mode", "sym_mode", "include_empty", "include_pat", "exclude_pat", "maxdepth", "keep_symlinks", "force_symlinks",
	} {
		f.args.Delete(value.Str(own))
	}
	if f.rt.States.Files.MergesFolders {
		f.args.Delete(value.Str("merge"))
	}
}

// member is the file.managed for one file. The files share their context, as in Salt.
func (f *fileState) member(from folder, name string) *fileState {
	member := *f
	member.name, member.args = strings.TrimSuffix(f.name, "/")+name[len(from.name):], f.args.Clone()
	member.passOnArguments()
	member.args.Set(f.text("name"), value.Str(member.name))
	member.args.Set(f.text("source"), value.Str("salt://"+name+"?saltenv="+from.env))
	return &member
}

// withoutLinked drops the files that the links stand for.
func (f *fileState) withoutLinked(names, links []string) []string {
	if len(links) == 0 {
		return names
	}
	var index globIndex
	for i, name := range names {
		index.add(name, i)
	}
	for _, link := range links {
		if !f.rt.States.Files.LinksHideByPrefix {
			link += "/"
		}
		for hidden := range index.withPrefix(link) {
			names[hidden.number] = ""
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// wanted keeps the paths below the folder that pass maxdepth, include_pat and exclude_pat.
func (f *fileState) wanted(from folder, names []string) ([]string, error) {
	var kept []string
	for _, name := range names {
		relative, below := strings.CutPrefix(name, from.name+"/")
		if !below {
			continue
		}
		passes, err := f.passes(path.Clean(relative))
		if err != nil {
			return nil, err
		}
		if passes {
			kept = append(kept, name)
		}
	}
	return kept, nil
}

func (f *fileState) passes(relative string) (bool, error) {
	if limit := f.arg("maxdepth"); limit != nil {
		if tooDeep, err := f.rt.Compare(value.Gt, value.Int(strings.Count(relative, "/")), limit); tooDeep || err != nil {
			return false, f.placed("maxdepth", err)
		}
	}
	included, includeErr := f.matchesAny("include_pat", relative)
	excluded, excludeErr := f.matchesAny("exclude_pat", relative)
	return (included || !value.Truthy(f.arg("include_pat"))) && !excluded, cmp.Or(includeErr, excludeErr)
}

// matchesAny tries the globs of an argument, and the regular expressions that begin with E@.
func (f *fileState) matchesAny(argument, relative string) (bool, error) {
	if !value.Truthy(f.arg(argument)) {
		return false, nil
	}
	patterns := []value.Value{f.arg(argument)}
	if f.rt.States.Files.PatternLists {
		patterns = oneOrMany(f.arg(argument))
	}
	for _, pattern := range patterns {
		if !isText(pattern) {
			return false, f.failAt(argument, "%s must be a string, not a %s", argument, pattern.Type())
		}
		if matched, err := f.matches(textOf(pattern), relative); matched || err != nil {
			return matched, f.placed(argument, err)
		}
	}
	return false, nil
}

func (f *fileState) matches(pattern, relative string) (bool, error) {
	expression, isRegex := strings.CutPrefix(pattern, "E@")
	if !isRegex {
		return pyre.Fnmatch(relative, pattern), nil
	}
	compiled, err := pyre.Compile(f.rt, expression, 0)
	if err != nil {
		return false, err
	}
	found, err := compiled.Search(relative)
	return found != nil, err
}
