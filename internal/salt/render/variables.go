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
	doc.Minion.Pillar.Wrapped = vars.rt.Rendering.WrapsMinionData
	doc.Minion.Grains.Wrapped = vars.rt.Rendering.WrapsMinionData && alone
	vars.set("salt", doc.Minion.Object())
	vars.set("grains", doc.Minion.Grains)
	vars.set("opts", doc.Minion.Opts)
	if alone && vars.rt.Rendering.ModulesCopyOptions {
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
	for name, v := range doc.Context.All() {
		vars.Set(name, v)
	}
	sls, ok := value.AsString(vars.Get("sls"))
	if !ok {
		return vars.Dict
	}
	folder := strings.ReplaceAll(sls, ".", "/")
	if filePath != "" {
		locate := locateBySuffix
		if vars.rt.Rendering.PathsBySearch {
			locate = locateBySearch
		}
		var file string
		file, folder = locate(filePath, folder)
		dir := dirname(file)
		vars.set("tplpath", value.Str(filePath))
		vars.set("tplfile", value.Str(file))
		vars.set("tpldir", value.Str(cmp.Or(dir, ".")))
		vars.set("tpldot", value.Str(strings.ReplaceAll(dir, "/", ".")))
	}
	vars.set("slspath", value.Str(folder))
	vars.set("slsdotpath", value.Str(strings.ReplaceAll(folder, "/", ".")))
	vars.set("slscolonpath", value.Str(strings.ReplaceAll(folder, "/", ":")))
	vars.set("sls_path", value.Str(strings.ReplaceAll(folder, "/", "_")))
	return vars.Dict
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

// locateBySuffix finds an SLS's file and folder below its root, given the SLS's name as a path.
func locateBySuffix(filePath, sls string) (file, folder string) {
	switch {
	case sls == "":
		file = path.Base(filePath)
	case strings.HasSuffix(filePath, sls+".sls"):
		file = sls + ".sls"
	case strings.HasSuffix(filePath, sls+"/init.sls"):
		file = sls + "/init.sls"
	default:
		file = filePath
	}
	return file, dirname(file)
}

// locateBySearch is locateBySuffix with a fault: the file starts wherever the folder's name last appears.
func locateBySearch(filePath, sls string) (file, folder string) {
	folder = sls
	if !strings.HasSuffix(strings.ToLower(filePath), "/init.sls") {
		folder = dirname(sls)
	}
	return filePath[max(strings.LastIndex(filePath, folder), 0):], folder
}

func dirname(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }
