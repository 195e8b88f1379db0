package pillar

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/match"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// fileTree is the external pillar of that name: below hosts/ID and nodegroups/NAME, folders are maps and files are values.
type fileTree struct {
	*compiler
	followLinks, template bool
	keepNewline           value.Value // a boolean, or a list of globs
	pipe                  string
}

var fileTreeParams = value.Params{
	"root_dir?", "follow_dir_links?", "debug?", "keep_newline?", "render_default?", "renderer_blacklist?", "renderer_whitelist?", "template?",
}

func (c *compiler) fileTree(_ *value.Dict, args value.Args) (*value.Dict, error) {
	read := func(_ *value.Runtime, args value.Args) (value.Value, error) {
		if value.Truthy(args.At(5)) || value.Truthy(args.At(6)) {
			return nil, value.Unsupported.New("file_tree's renderer_blacklist and renderer_whitelist are not supported")
		}
		t := fileTree{compiler: c, followLinks: value.Truthy(args.At(1)), keepNewline: args.Or(3, value.Bool(false)), template: args.At(7) == value.Bool(true)}
		t.pipe, _ = value.AsString(args.At(4))
		root, _ := value.AsString(args.At(0))
		return t.readAll(root)
	}
	data, err := (&value.Builtin{Name: "file_tree", Params: fileTreeParams, Run: read}).Call(c.rt, args)
	dict, _ := data.(*value.Dict)
	return dict, err
}

func (t fileTree) readAll(root string) (*value.Dict, error) {
	data := t.rt.NewDict(value.Plain)
	_, isList := t.keepNewline.(*value.List)
	if _, isBool := t.keepNewline.(value.Bool); root == "" || !isList && !isBool {
		return data, nil
	}
	for _, folder := range config.FileTreeFolders(t.rt.Master, root, t.files.Roots(t.pillarenv)) {
		files, err := t.externalFolder(folder)
		if files != nil {
			data, err = t.addRoot(data, files)
		}
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}

func (t fileTree) addRoot(earlier *value.Dict, files *fileroots.Tree) (*value.Dict, error) {
	data := t.rt.NewDict(value.Plain)
	groups, _ := t.option("nodegroups").(*value.Dict)
	// Only a master knows which minions a nodegroup has.
	for _, name := range slices.Sorted(groups.Names()) {
		if !t.onMaster || !slices.Contains(files.Dirs(baseEnv, "nodegroups/"+name), "nodegroups/"+name) {
			continue
		}
		member, err := match.Target(t.rt, t.minion.Subject(), "compound", groups.Get(name))
		if member {
			data, err = t.addFolder(data, files, "nodegroups/"+name, t.rt.Master.FileTreeMergesGroups)
		}
		if err != nil {
			return nil, err
		}
	}
	data, err := t.addFolder(data, files, "hosts/"+t.minion.ID(), true)
	if err != nil {
		return nil, err
	}
	return saltdata.Update(t.rt, earlier, data, saltdata.UpdateOptions{})
}

func (t fileTree) addFolder(data *value.Dict, files *fileroots.Tree, top string, merges bool) (*value.Dict, error) {
	maps := map[string]*value.Dict{top: t.rt.NewDict(value.Plain)}
	links := files.Symlinks(baseEnv, top)
	for _, name := range files.Dirs(baseEnv, top) {
		if parent := maps[path.Dir(name)]; parent != nil {
			folder := t.rt.NewDict(value.Plain)
			parent.Set(t.literal(path.Base(name)), folder)
			if t.followLinks || links[name] == "" {
				maps[name] = folder
			}
		}
	}
	for _, name := range files.Files(baseEnv, top) {
		parent := maps[path.Dir(name)]
		file, err := files.Read(baseEnv, name)
		if parent == nil || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var content value.Value
		if err == nil {
			content, err = t.contentOf(file, strings.TrimPrefix(name, top+"/"))
		}
		if err != nil {
			return nil, err
		}
		parent.SetAt(t.literal(path.Base(name)), content, source.Verbatim(file).At(0))
	}
	if !merges {
		data.Update(maps[top])
		return data, nil
	}
	return saltdata.Update(t.rt, data, maps[top], saltdata.UpdateOptions{})
}

func (t fileTree) contentOf(file *source.File, name string) (value.Value, error) {
	if !strings.Contains(name, "/") {
		name = "./" + name
	}
	keeps := func(glob value.Value) bool { return pyre.Fnmatch(name, value.Show(glob)) }
	text := file.Text
	if globs, _ := value.AsSequence(t.keepNewline); t.keepNewline != value.Bool(true) && !slices.ContainsFunc(globs, keeps) {
		text = strings.TrimSuffix(text, "\n")
	}
	if !t.template {
		return t.rt.Binary(text), nil
	}
	if _, named := render.NamedPipe(text); !named && t.pipe == "" {
		return nil, source.Place(file.At(0), value.AttributeError.New("with template on, file_tree needs render_default for a file with no #! line"))
	}
	loaded, err := t.pipeline.Load(saltfn.Document{File: &source.File{Path: file.Path, Text: text}, Pipe: t.pipe, Minion: &t.minion})
	return loaded.Data, err
}
