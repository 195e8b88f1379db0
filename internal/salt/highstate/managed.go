package highstate

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// managed is file.managed.
func (f *fileState) managed() (*output, error) {
	inline, err := f.inlineArgument()
	if err := cmp.Or(err, f.checkSourceList()); err != nil {
		return nil, err
	}
	var contents value.Value
	if inline != "" {
		if contents, err = f.contents(inline); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(f.checkCreated(), f.checkAbsolute(), f.checkContext()); err != nil {
		return nil, err
	}
	url, err := f.chooseSource(f.arg("source"))
	switch {
	case err != nil:
		return nil, err
	case inline != "":
		return f.encoded(inline, contents)
	case !value.Truthy(url):
		return nil, skip("it has neither a source nor contents")
	}
	return f.fromSource(url)
}

// inlineArgument is the one argument that gives the file's contents, or empty.
func (f *fileState) inlineArgument() (string, error) {
	given := slices.DeleteFunc([]string{"contents", "contents_pillar", "contents_grains"}, func(name string) bool { return f.arg(name) == nil })
	switch {
	case len(given) == 0:
		return "", nil
	case value.Truthy(f.arg("source")):
		return "", f.failAt(given[0], "source cannot be used together with %s", given[0])
	case keepsMode(f.arg("mode")):
		return "", f.failAt("mode", "mode: keep cannot be used together with %s", given[0])
	case len(given) > 1:
		return "", f.failAt(given[1], "%s cannot be used together with %s", given[0], given[1])
	}
	return given[0], nil
}

func (f *fileState) checkSourceList() error {
	if f.rt.States.Files.SourcesAreText && slices.ContainsFunc(itemsOf(f.arg("source")), func(v value.Value) bool { return !isText(v) }) {
		failure := value.AttributeError.New("Salt %s fails on a list of sources that holds anything but URLs", f.rt.Release.Salt)
		return source.Place(f.chunk.PosOf("source"), failure).WithHint("a salt:// source needs no hash")
	}
	return nil
}

func keepsMode(mode value.Value) bool { return strings.EqualFold(textOf(mode), "keep") }

func (f *fileState) checkContext() error {
	const hint = "indent its keys by four spaces from the dash, and give them no dashes of their own"
	if context := f.arg("context"); context != nil && dictOf(context) == nil {
		return f.failAt("context", "context must be a map, not a %s", context.Type()).WithHint(hint)
	}
	if defaults := f.arg("defaults"); value.Truthy(defaults) && dictOf(defaults) == nil {
		return f.failAt("defaults", "defaults must be a map, not a %s", defaults.Type()).WithHint(hint)
	}
	return nil
}

// chooseSource is the first of a list of sources that exists. Any other value stands as it is.
func (f *fileState) chooseSource(given value.Value) (value.Value, error) {
	candidates, isList := given.(*value.List)
	if !isList {
		return given, nil
	}
	var tried []string
	for _, candidate := range candidates.Items {
		url, withHash := cmp.Or(placeOf(candidate).key, candidate), dictOf(candidate).Len()
		name, env := f.minion.Files.Parse(textOf(url))
		if env == "" || withHash > 0 {
			env = f.env
		}
		if mapped, name := f.onHost(textOf(url)); mapped != nil && mapped.Serves("base", "salt://"+name) {
			return url, nil
		}
		if withHash <= 1 && f.listed(env, name) {
			return url, nil
		}
		tried = append(tried, f.show(url))
	}
	return nil, f.placed("source", &MissingSourceError{URL: strings.Join(tried, " or "), Env: f.env})
}

// listed reports whether the roots hold a file or a folder by exactly this spelling.
func (f *fileState) listed(env, name string) bool {
	if !fs.ValidPath(name) {
		return false
	}
	_, err := f.minion.Files.Read(env, name)
	return !errors.Is(err, fs.ErrNotExist) || f.minion.Files.Stat(env, name).IsFolder
}

func (f *fileState) fromSource(url value.Value) (*output, error) {
	file, err := f.readSource(url)
	if err != nil {
		return nil, f.placed("source", err)
	}
	if !value.Truthy(f.arg("template")) {
		return &output{bytes: file.Text, text: source.Verbatim(file)}, nil
	}
	variables, err := f.stateVariables(url)
	if err != nil {
		return nil, err
	}
	text, err := f.template(file, variables)
	if err != nil {
		return nil, err
	}
	return outputOf(f.withOwnLineEnds(text)), nil
}

func (f *fileState) readSource(url value.Value) (*source.File, error) {
	if f.rt.States.ByteFormatting && !value.IsASCII(textOf(url)) {
		return nil, f.placed("source", value.UnicodeError.New("Salt %s cannot encode the source '%s', which is not ASCII", f.rt.Release.Salt, textOf(url)))
	}
	if mapped, name := f.onHost(textOf(url)); mapped != nil {
		return mapped.Read("base", name)
	}
	name, _, isURL := fileroots.ParseURL(textOf(url))
	if !isURL {
		return nil, f.failAt("source", "the source '%s' is neither a URL nor a list of them", f.show(url))
	}
	file, env, err := f.minion.Files.Fetch(f.env, textOf(url))
	if errors.Is(err, fs.ErrNotExist) {
		if strings.HasPrefix(name, "/") {
			return nil, source.Place(f.chunk.PosOf("source"), &MissingSourceError{URL: textOf(url), Env: env}).
				WithHint("leave out the slash after salt://; slspath is empty for an SLS at the top of a root, where tpldir is '.'")
		}
		neighbours := lazily(func() []string { return f.minion.Files.Files(env, path.Dir(name)+"/") })
		return nil, f.missing(f.chunk.PosOf("source"), &MissingSourceError{URL: textOf(url), Env: env}, name, neighbours, "")
	}
	return file, err
}

// onHost is the tree that stands for a source on the host, and the source's name in it. The tree is nil if none does.
func (f *fileState) onHost(url string) (*fileroots.Tree, string) {
	if f.chunk.Function == "recurse" {
		return nil, ""
	}
	return f.minion.Files.OnHost(strings.TrimPrefix(url, "file://"))
}

// template renders a file with the variables, then the state's defaults, then its context.
func (f *fileState) template(file *source.File, variables *value.Dict) (*source.Text, error) {
	if err := f.checkContext(); err != nil {
		return nil, err
	}
	variables.Set(f.text("saltenv"), f.text(f.env))
	own := variables
	if textOf(f.arg("template")) == "py" && !f.minion.Files.StandIns.Holds(file) {
		own = &value.Dict{} // Python gets them as one map
		variables.Set(f.text("context"), own)
	}
	own.Update(dictOf(f.arg("defaults")))
	own.Update(dictOf(f.arg("context")))
	if err := render.CheckVariables(variables); err != nil {
		return nil, f.placed("context", err)
	}
	text, err := f.pipeline.Template(saltfn.Document{File: file, Env: f.env, Context: variables, Minion: f.minion}, f.show(f.arg("template")))
	if f.sought != "" && file.Path == f.sought {
		f.made = append(f.made, f.file(outputOf(text), f.placed("template", err)))
	}
	return text, f.placed("template", err)
}

// stateVariables is what a source sees of its state: a few parameters, and any argument that is not one.
func (f *fileState) stateVariables(url value.Value) (*value.Dict, error) {
	mode, err := value.None, error(nil)
	if given := f.arg("mode"); given != nil && !keepsMode(given) {
		if mode, err = f.call("config.manage_mode", value.ArgsOf(given)); err != nil {
			return nil, f.placed("mode", err)
		}
	}
	user := cmp.Or(f.arg("user"), value.None)
	if !value.Truthy(user) {
		user = cmp.Or(f.args.Get("owner"), user)
	}
	variables := &value.Dict{}
	variables.Reserve(8 + dictOf(f.arg("defaults")).Len() + dictOf(f.arg("context")).Len())
	variables.Set(f.text("name"), f.args.Get("name"))
	variables.Set(f.text("source"), url)
	variables.Set(f.text("user"), user)
	variables.Set(f.text("group"), cmp.Or(f.arg("group"), value.None))
	variables.Set(f.text("mode"), mode)
	if f.rt.States.Files.Attrs {
		variables.Set(f.text("attrs"), value.None)
	}
	if accumulated, err := f.accumulated(); err != nil {
		return nil, err
	} else if accumulated != nil {
		variables.Set(f.text("accumulator"), accumulated)
	}
	for e := range f.args.Entries() {
		switch name := textOf(e.Key); {
		case name == "salt" || name == "pillar" || name == "grains" || name == "opts":
			return nil, f.placed(name, value.TypeError.New("the argument '%s' clashes with the template's own variable", name).WithAdvice("pass it under context"))
		case !f.isParameter(name):
			variables.Put(e)
		}
	}
	return variables, nil
}

// isParameter reports whether Salt's state system or file.managed takes an argument for itself.
func (f *fileState) isParameter(name string) bool {
	switch name {
	case "fun", "state", "check_cmd", "failhard", "onlyif", "unless", "retry", "order", "parallel", "listen_in",
		"reload_modules", "reload_grains", "reload_pillar", "runas", "runas_password", "fire_event", "saltenv", "env",
		envKey, slsKey, idKey, includersKey,
		"name", "source", "source_hash", "source_hash_name", "keep_source", "user", "group", "mode", "template",
		"makedirs", "dir_mode", "context", "replace", "defaults", "backup", "show_changes", "create", "contents",
		"tmp_ext", "contents_pillar", "contents_grains", "contents_newline", "contents_delimiter", "encoding",
		"encoding_errors", "allow_empty", "follow_symlinks", "skip_verify", "win_owner", "win_perms",
		"win_deny_perms", "win_inheritance":
		return true
	}
	return f.isRequisite(name) || slices.Contains(f.rt.States.Files.LaterParameters, name)
}
