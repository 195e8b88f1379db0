package worker

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/source"
)

// kind is a sort of module that Salt's loader has.
type kind struct {
	tag, folder string
	option      string // that names more folders
}

var (
	executionModules = kind{"module", "modules", "module_dirs"}
	utilities        = kind{"utils", "utils", "utils_dirs"}
	grainModules     = kind{"grains", "grains", "grains_dirs"}
	pillarModules    = kind{"pillar", "pillar", "pillar_dirs"}
)

// loaded is a set of modules with their globals and their __context__. Salt has one for the minion,
// and another for each time that it compiles pillar.
type loaded struct {
	number    int
	forPillar bool
	modules   map[kind][]*module
}

// module is a file or a package of the tree.
type module struct {
	kind         kind
	folder, name string
	file         *source.File

	tried     bool
	functions value.Args // by their full names, in Salt's order
	err       error
}

// foldersOf lists where modules of a kind may lie, as paths of the host. The earlier wins.
func (r *Run) foldersOf(k kind) (folders []string) {
	options := r.minion.Opts
	for _, folder := range config.Strings(options.Get("module_dirs")) {
		folders = append(folders, path.Join(folder, k.folder), path.Join(folder, "_"+k.folder))
	}
	folders = append(folders, config.Strings(options.Get(k.option))...)
	folders = append(folders, path.Join(text(options.Get("extension_modules")), k.folder), path.Join(r.cacheOf("base"), "_"+k.folder))
	for _, env := range r.pipeline.Minion().Files.Envs() {
		if env != "base" {
			folders = append(folders, path.Join(r.cacheOf(env), "_"+k.folder))
		}
	}
	return slices.DeleteFunc(folders, func(folder string) bool {
		at, found := r.locate(folder)
		return !found || !at.isFolder()
	})
}

// modulesOf lists the tree's modules of a kind, without loading any.
func (r *Run) modulesOf(k kind) []*module {
	modules, listed := r.loaded.modules[k]
	if listed {
		return modules
	}
	for _, folder := range r.foldersOf(k) {
		at, _ := r.locate(folder)
		for _, entry := range at.entries() {
			name := strings.TrimSuffix(entry, ".py")
			file, _ := r.sourceOf(folder + "/" + name)
			if file != nil && !strings.HasPrefix(name, "_") && !strings.Contains(name, ".") && named(modules, name) == nil {
				modules = append(modules, &module{kind: k, folder: folder, name: name, file: file})
			}
		}
	}
	r.loaded.modules[k] = modules
	return modules
}

func named(modules []*module, name string) *module {
	if at := slices.IndexFunc(modules, func(m *module) bool { return m.name == name }); at >= 0 {
		return modules[at]
	}
	return nil
}

// mayLoadAs reports whether the module could take a name that is not its file's.
// Salt loads them all to find out, but that would start Python for every call to the host.
func (m *module) mayLoadAs(name string) bool {
	text := m.file.Text
	return strings.Contains(text, "__virtual__") && (strings.Contains(text, `"`+name+`"`) || strings.Contains(text, `'`+name+`'`))
}

func (r *Run) load(m *module) error {
	if !m.tried {
		m.tried = true
		functions, err := r.connection().ask("load", value.Str(m.kind.tag), value.Str(m.folder), value.Str(m.name))
		m.functions, m.err = unpacked(nil, functions), err
	}
	return m.err
}

// find is the function of a full name, or nil. The error is that of a module which might have had it.
func (r *Run) find(k kind, name string) (_ value.Value, err error) {
	moduleName, _, _ := strings.Cut(name, ".")
	modules := r.modulesOf(k)
	var candidates []*module
	if own := named(modules, moduleName); own != nil {
		candidates = append(candidates, own)
	}
	for _, m := range modules {
		if m.name != moduleName && m.mayLoadAs(moduleName) {
			candidates = append(candidates, m)
		}
	}
	for _, m := range candidates {
		err = cmp.Or(err, r.load(m))
		if function := m.functions.Keyword(name); function != nil {
			return function, nil
		}
	}
	return nil, err
}
