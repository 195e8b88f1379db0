package worker

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/source"
)

// location is what a path of the host stands for.
type location struct {
	tree      *fileroots.Tree
	env, name string
}

// cacheOf is the folder in which the minion keeps the files of an environment.
func (r *Run) cacheOf(env string) string {
	return path.Join(filepath.ToSlash(text(r.pipeline.Minion().Opts.Get("cachedir"))), "files", env)
}

// locate finds a path in the minion's cache, in a folder that paths: maps, or in a root.
func (r *Run) locate(onHost string) (_ location, found bool) {
	states := r.pipeline.Minion().Files
	onHost = path.Clean(filepath.ToSlash(onHost))
	if below, cached := strings.CutPrefix(onHost, r.cacheOf("")+"/"); cached {
		env, name, _ := strings.Cut(below, "/")
		return location{states, env, path.Clean(name)}, true
	}
	if tree, name := states.OnHost(onHost); tree != nil {
		return location{tree, "base", name}, true
	}
	for _, root := range slices.Concat(r.pipeline.PillarInputs().Files.AllRoots(), states.AllRoots()) {
		if name, inside := nameIn(root.Path, onHost); inside {
			if account := r.pipeline.Runtime().Account; account != nil {
				account.MeetChange() // since no other revision is asked what this tree answers
			}
			alone := fileroots.New([]fileroots.Root{root})
			alone.StandIns = states.StandIns
			return location{alone.Accounting(r.pipeline.Runtime().Account), root.Env, name}, true
		}
	}
	return location{}, false
}

// nameIn is a path's name in a folder here. Either may be relative, as the roots in the options are.
func nameIn(folder, file string) (name string, inside bool) {
	folder, folderErr := filepath.Abs(folder)
	file, fileErr := filepath.Abs(file)
	name, err := filepath.Rel(folder, file)
	return filepath.ToSlash(name), cmp.Or(folderErr, fileErr, err) == nil && filepath.IsLocal(name)
}

// leadsToTree reports whether a path is a folder above one that locate knows, as os.path.realpath asks.
func (r *Run) leadsToTree(onHost string) bool {
	prefix := strings.TrimSuffix(path.Clean(onHost), "/") + "/"
	known := slices.AppendSeq([]string{r.cacheOf("base")}, maps.Keys(r.pipeline.Minion().Files.Host))
	return slices.ContainsFunc(known, func(folder string) bool {
		return strings.HasPrefix(folder, prefix)
	})
}

// read is nil, with no error, if there is no such file.
func (at location) read() (*source.File, error) {
	file, err := at.tree.Read(at.env, at.name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file, err
}

// uncounted is for a file of which only the lines that run go into a result.
func (at location) uncounted() location {
	at.tree = at.tree.Accounting(nil)
	return at
}

func (at location) isFolder() bool {
	return at.name == "." || slices.Contains(at.tree.Dirs(at.env, at.name), at.name)
}

// entries lists, sorted, the names in a folder.
func (at location) entries() (names []string) {
	prefix := strings.TrimPrefix(at.name+"/", "./")
	for _, name := range slices.Concat(at.tree.Files(at.env, prefix), at.tree.Dirs(at.env, prefix)) {
		if rest, inside := strings.CutPrefix(name, prefix); inside && !strings.Contains(rest, "/") {
			names = append(names, rest)
		}
	}
	slices.Sort(names)
	return names
}

// sourceOf is the file that Python would import for a path without its extension, and that file's path. It may be nil.
func (r *Run) sourceOf(stem string) (*source.File, string) {
	for _, onHost := range []string{stem + "/__init__.py", stem + ".py"} {
		if at, found := r.locate(onHost); found {
			if file, _ := at.uncounted().read(); file != nil {
				return file, onHost
			}
		}
	}
	return nil, ""
}

// serveFile answers a question about a path. None means that nothing is there.
func (l *link) serveFile(operation, onHost string) (value.Value, error) {
	at, found := l.run.locate(onHost)
	switch {
	case operation == "find":
		if file, path := l.run.sourceOf(onHost); file != nil {
			return value.Str(path), nil
		}
		if found && at.isFolder() {
			return value.Str(onHost), nil
		}
		return value.None, nil
	case !found && operation == "stat" && l.run.leadsToTree(onHost):
		return value.Pair(value.Bool(true), value.Int(0)), nil
	case !found:
		return nil, stopped{"reads " + onHost}
	case operation == "list" && at.isFolder():
		return texts(at.entries()), nil
	case operation == "stat" && at.isFolder():
		return value.Pair(value.Bool(true), value.Int(0)), nil
	case operation != "read":
		at = at.uncounted()
	}
	file, err := at.read()
	switch {
	case file == nil || operation == "list":
		return value.None, err
	case operation == "stat":
		return value.Pair(value.Bool(false), value.Int(len(file.Text))), nil
	case operation == "source":
		l.files[onHost] = file
	}
	return value.Bytes(file.Text), nil
}
