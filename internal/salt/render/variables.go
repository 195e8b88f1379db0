package render

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

// variables is the context of one template.
type variables struct {
	*value.Dict
	rt *value.Runtime
}

func (v variables) set(name string, to value.Value) { v.Set(v.rt.Native(name), to) }

// templateVariables is the context of a managed file, or of a template rendered by itself.
func (p *Pipeline) templateVariables(doc saltfn.Document, alone bool) *value.Dict {
	return p.finish(p.minionVariables(doc, alone), doc, "")
}

// pipeVariables is the context of a file in a render pipe, which always has a name and a path.
func (p *Pipeline) pipeVariables(doc saltfn.Document) *value.Dict {
	vars := p.minionVariables(doc, false)
	vars.set("sls", value.Str(doc.SLS))
	vars.set("proxy", vars.rt.NewDict(value.Plain))
	if doc.Minion.Files == p.pillar.Files {
		vars.set("_pillar_rend", value.Bool(true))
	}
	return p.finish(vars, doc, p.pathOnMinion(doc))
}

func (p *Pipeline) minionVariables(doc saltfn.Document, alone bool) variables {
	vars := variables{p.Runtime().NewDict(value.Plain), p.Runtime()}
	vars.Reserve(16 + doc.Context.Len())
	wrapsBoth := alone && vars.rt.Rendering.WrapsDataWhenAlone
	doc.Minion.Pillar.Wrapped = wrapsBoth || vars.rt.Rendering.WrapsMinionData
	doc.Minion.Grains.Wrapped = wrapsBoth || vars.rt.Rendering.WrapsGrains
	vars.set("salt", doc.Minion.Object())
	vars.set("grains", doc.Minion.Grains)
	vars.set("opts", doc.Minion.Opts)
	switch {
	case !alone || !vars.rt.Rendering.ModulesCopyOptions:
	case vars.rt.Rendering.ModulesShareValues:
		vars.set("opts", doc.Minion.Opts.Clone())
	default:
		vars.set("opts", value.Clone(doc.Minion.Opts))
	}
	vars.set("pillar", doc.Minion.Pillar)
	vars.set("saltenv", value.Str(doc.Env))
	return vars
}

// CheckVariables fails on those of a document's own variables that Salt's Jinja renderer trips over.
func CheckVariables(own *value.Dict) error {
	for key, v := range own.All() {
		name, named := value.AsString(key)
		_, isText := value.AsString(v)
		options, _ := v.(*value.Dict)
		switch {
		case !named:
			return value.TypeError.New("a variable's name must be a string, not a %s", key.Type()).WithAdvice("put it in quotes")
		case name == "sls" && !isText, name == "opts" && options.Get("file_roots") == nil:
			return value.TypeError.New("Salt needs the variable '%s' for itself, and fails if it is replaced", name).WithAdvice("give yours another name")
		}
	}
	return nil
}

// finish adds the document's own variables, then those that describe the SLS's place.
func (p *Pipeline) finish(vars variables, doc saltfn.Document, filePath string) *value.Dict {
	for e := range doc.Context.Entries() {
		vars.Put(e)
	}
	if sls, ok := value.AsString(vars.Get("sls")); ok {
		vars.describeSLS(sls, filePath, searchesPaths(vars.rt, doc.Minion.Opts))
	}
	return vars.Dict
}

// searchesPaths reports whether the release finds tplfile by a search, and is not configured to stop that.
func searchesPaths(rt *value.Runtime, opts *value.Dict) bool {
	features, _ := opts.Get("features").(*value.Dict)
	fixed := rt.Rendering.PathFixesOption && value.Truthy(features.Get("enable_slsvars_fixes"))
	return rt.Rendering.PathsBySearch && !fixed
}

// describeSLS sets the variables that say where an SLS is. Those for its file need the file's path.
func (v variables) describeSLS(sls, filePath string, bySearch bool) {
	folder := strings.ReplaceAll(sls, ".", "/")
	if v.rt.Rendering.PathsFromName {
		folder = strings.TrimRight(folder, "/")
	}
	if filePath != "" {
		v.setPath("tplpath", filePath)
		var file string
		if bySearch {
			file, folder = locateBySearch(filePath, folder)
		} else {
			file = locateBySuffix(filePath, folder)
			if file == "" && v.rt.Rendering.PathsFromName {
				v.setPath("tplfile", sls)
				v.setPath("tpldir", path.Dir(path.Clean(sls)))
				return
			}
			file = cmp.Or(file, filePath)
			folder = dirname(file)
		}
		v.setPath("tplfile", file)
		v.setPath("tpldir", cmp.Or(dirname(file), "."))
		v.setPath("tpldot", strings.ReplaceAll(dirname(file), "/", "."))
	}
	v.setPath("slspath", folder)
	v.setPath("slsdotpath", strings.ReplaceAll(folder, "/", "."))
	v.setPath("slscolonpath", strings.ReplaceAll(folder, "/", ":"))
	v.setPath("sls_path", strings.ReplaceAll(folder, "/", "_"))
}

func (v variables) setPath(name, to string) {
	if !v.rt.Rendering.KeepsGivenPaths || v.Get(name) == nil {
		v.set(name, value.Str(to))
	}
}

// pathOnMinion is the path from which Salt would read a file: its cache for states, the root itself for pillar.
func (p *Pipeline) pathOnMinion(doc saltfn.Document) string {
	switch {
	case doc.File.Name == "":
		return ":string:"
	case doc.Minion.Files != p.pillar.Files:
		cache, _ := value.AsString(doc.Minion.Opts.Get("cachedir"))
		return path.Join(cache, "files", doc.Env, doc.File.Name)
	case filepath.IsAbs(doc.File.Path):
		return filepath.ToSlash(doc.File.Path)
	}
	return "/srv/pillar/" + doc.File.Name
}

// locateBySuffix finds an SLS's file below its root, given the SLS's name as a path. It is empty if the two do not agree.
func locateBySuffix(filePath, sls string) string {
	if sls == "" {
		return path.Base(filePath)
	}
	for _, file := range []string{sls + ".sls", sls + "/init.sls"} {
		if strings.HasSuffix(filePath, file) {
			return file
		}
	}
	return ""
}

// locateBySearch finds an SLS's file and folder, with a fault: the file starts wherever the folder's name last appears.
func locateBySearch(filePath, sls string) (file, folder string) {
	folder = sls
	if !strings.HasSuffix(strings.ToLower(filePath), "/init.sls") {
		folder = dirname(sls)
	}
	return filePath[max(strings.LastIndex(filePath, folder), 0):], folder
}

func dirname(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }
