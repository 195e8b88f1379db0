package pillar

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

// stack is the external pillar of that name: each config is a template that lists the files to merge.
func (c *compiler) stack(pillar *value.Dict, args value.Args) (*value.Dict, error) {
	configs, err := c.stackConfigs(pillar, args)
	stack := c.rt.NewDict(value.Plain)
	for i := 0; i < len(configs) && err == nil; i++ {
		stack, err = c.addStackConfig(stack, pillar, configs[i])
	}
	return stack, err
}

// stackConfigs lists those that are named outright, then those that a selector such as grains:os chooses.
func (c *compiler) stackConfigs(pillar *value.Dict, args value.Args) ([]string, error) {
	configs, err := convert.Texts(args.Positional, "the path of a stack's config")
	if err != nil {
		return nil, err
	}
	env := anyEnv
	if c.rt.Master.StackKnowsPillarenv {
		env = cmp.Or(c.pillarenv, c.saltenv, baseEnv)
	}
	sources := map[string]*value.Dict{"pillar": pillar, "grains": c.minion.Grains, "opts": c.externalOptions()}
	for _, selector := range args.Keywords {
		from, key, _ := strings.Cut(selector.Name, ":")
		choices, isMap := selector.Value.(*value.Dict)
		if sources[from] == nil || !isMap {
			return nil, value.SaltError.New("a stack's selector begins with pillar:, grains: or opts: and holds a map, unlike %q", selector.Name)
		}
		found, err := saltdata.Traverse(c.rt, sources[from], value.Str(key), nil)
		if err != nil {
			return nil, err
		}
		if name, _ := value.AsString(found); name == env && choices.Get(anyEnv) != nil {
			found = value.Str(anyEnv)
		}
		chosen, err := saltdata.Lookup(choices, cmp.Or(found, value.None))
		if err != nil {
			return nil, err
		}
		for _, path := range config.Strings(chosen) {
			configs = append(configs, strings.ReplaceAll(path, anyEnv, env))
		}
	}
	return configs, nil
}

func (c *compiler) addStackConfig(stack, pillar *value.Dict, configPath string) (*value.Dict, error) {
	folder, name := path.Split(configPath)
	files, err := c.externalFolder(folder)
	if files == nil {
		return stack, err
	}
	file, err := files.Read(baseEnv, name)
	if errors.Is(err, fs.ErrNotExist) {
		return stack, nil
	} else if err != nil {
		return nil, err
	}
	template := render.Plain{File: file, Files: files, Globals: c.stackGlobals(pillar, configPath), Variables: map[string]value.Value{"stack": stack}}
	globs, err := c.stackGlobs(template)
	if err != nil {
		return nil, err
	}
	for _, glob := range globs {
		for _, name := range files.Glob(baseEnv, glob) {
			if template.File, err = files.Read(baseEnv, name); err != nil {
				return nil, source.Place(file.At(0), value.SaltError.New("the stack cannot read %s: %v", name, err))
			}
			template.Variables["stack"] = stack
			if c.rt.Master.StackNamesPaths {
				template.Variables["ymlpath"] = value.Str(path.Join(folder, name))
			}
			if stack, err = c.addStackFile(stack, template); err != nil {
				return nil, err
			}
		}
	}
	return stack, nil
}

// stackGlobs reads a config, which is a YAML list or else has a glob on each line.
func (c *compiler) stackGlobs(template render.Plain) ([]string, error) {
	text, err := c.pipeline.RenderPlain(template)
	if err != nil {
		return nil, err
	}
	globs := strings.FieldsFunc(text.String, func(r rune) bool { return r == '\n' || r == '\r' })
	loaded, err := yamlio.Load(c.rt, text, yamlio.Safe)
	if list, isList := loaded.(*value.List); isList && err == nil {
		if globs, err = convert.Texts(list.Items, "each item of a stack's config"); err != nil {
			return nil, source.Place(template.File.At(0), err)
		}
	}
	if at := slices.IndexFunc(globs, func(glob string) bool { return path.IsAbs(glob) || strings.HasPrefix(glob, "../") }); at >= 0 {
		return nil, source.Place(template.File.At(0), value.Unsupported.New("%s is not a path below the folder of the stack's config", globs[at]))
	}
	return globs, nil
}

func (c *compiler) addStackFile(stack *value.Dict, template render.Plain) (*value.Dict, error) {
	text, err := c.pipeline.RenderPlain(template)
	if err != nil {
		return nil, err
	}
	loaded, err := yamlio.Load(c.rt, text, yamlio.Safe)
	if layer, isMap := loaded.(*value.Dict); isMap && err == nil {
		return c.mergeStackMap(stack, layer)
	}
	return stack, err
}

func (c *compiler) stackGlobals(pillar *value.Dict, configPath string) *value.Dict {
	helpers, globals := c.rt.NewDict(value.Plain), &value.Dict{}
	helpers.Set(c.literal("traverse"), stackTraverse)
	if c.rt.Master.StackNamesPaths {
		helpers.Set(c.literal("cfg_path"), value.Str(configPath))
	}
	if c.rt.Master.StackKnowsPillarenv {
		globals.Set(value.Str("pillarenv"), c.option("pillarenv"))
	}
	globals.Set(value.Str("__opts__"), c.externalOptions())
	globals.Set(value.Str("__salt__"), c.minion.Object())
	globals.Set(value.Str("__grains__"), c.minion.Grains)
	globals.Set(value.Str("__stack__"), helpers)
	globals.Set(value.Str("minion_id"), c.option("id"))
	globals.Set(value.Str("pillar"), pillar)
	return globals
}

var stackTraverse = &value.Builtin{
	Name: "traverse", Params: value.Params{"data", "key", "default?", "delimiter?"},
	Run: func(rt *value.Runtime, args value.Args) (value.Value, error) {
		found, err := saltdata.Traverse(rt, args.At(0), args.At(1), args.At(3))
		return cmp.Or(found, args.Or(2, value.None)), err
	},
}
