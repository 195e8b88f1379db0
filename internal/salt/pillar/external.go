package pillar

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/mocks"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

// saltsExternals are the external pillars that Salt or one of its extensions has, and that only they can run.
const saltsExternals = "azureblob cmd_json cmd_yaml cmd_yamlex cobbler confidant consul csv digicert django_orm ec2_pillar " +
	"etcd extra_minion_data_in_pillar foreman git gpg hg hiera http_json http_yaml libvirt makostack mongo mysql nacl " +
	"netbox neutron nodegroups pepa pillar_ldap postgres puppet reclass redis rethinkdb s3 saltclass sqlcipher sqlite3 " +
	"svn varstack vault venafi virtkey vmware"

// IsSalts reports whether an external pillar comes with Salt.
func IsSalts(name string) bool { return slices.Contains(strings.Fields(saltsExternals), name) }

// external computes an external pillar from the pillar so far and its arguments in the configuration.
type external func(pillar *value.Dict, args value.Args) (*value.Dict, error)

// withExternals merges the layers over data, then each external pillar, and then the overlays, which stand in for those that we cannot run.
func (c *compiler) withExternals(data *value.Dict, layers []*value.Dict, override *value.Dict) (*value.Dict, error) {
	const malformed = `The "ext_pillar" option is malformed`
	entries, isList := c.option("ext_pillar").(*value.List)
	if !isList {
		entries = value.NewList()
	}
	if !isList && c.option("ext_pillar") != nil {
		c.fail(malformed, source.Errorf(c.minion.Opts.PosOf(value.Str("ext_pillar")), "ext_pillar must be a list"))
	}
	if entries.Len() == 0 {
		return c.withOverlays(data, layers)
	}
	data, err := saltdata.MergeAll(c.rt, data, layers, c.strategy)
	if err == nil && override.Len() > 0 {
		data, err = c.merge(data, override)
	}
	for i := 0; i < entries.Len() && err == nil; i++ {
		entry, isMap := entries.Items[i].(*value.Dict)
		if !isMap {
			c.fail(malformed, source.Errorf(entries.OriginAt(i).Pos(), "each item of ext_pillar must map a name to its arguments"))
			return c.rt.NewDict(value.Plain), nil
		}
		data, err = c.withExternal(data, entry)
	}
	if err != nil {
		return nil, err
	}
	return c.withOverlays(data, nil)
}

// withExternal merges one entry of ext_pillar. Of several names in it, only the last counts.
func (c *compiler) withExternal(data, entry *value.Dict) (*value.Dict, error) {
	names := slices.Collect(entry.Names())
	if len(names) == 0 || slices.Contains(config.Strings(c.option("exclude_ext_pillar")), names[0]) {
		return data, nil
	}
	c.share(data)
	var result *value.Dict
	for _, name := range names {
		computed, err := c.externalNamed(name)(data, externalArguments(entry.Get(name)))
		if err != nil {
			cause := source.Place(entry.PosOf(value.Str(name)), err)
			c.fail(fmt.Sprintf("Failed to load ext_pillar %s: %v", name, cause.Err), cause)
		} else if computed != nil {
			result = computed
		}
	}
	if result.Len() == 0 {
		return data, nil
	}
	return c.merge(data, result)
}

// share shows the pillar so far to the functions that templates call, in the releases that do.
func (c *compiler) share(data *value.Dict) {
	if c.rt.Master.SharesPillar {
		behind := *c.minion.Behind
		behind.Pillar, c.minion.Behind = data, &behind
	}
}

func (c *compiler) externalNamed(name string) external {
	python := c.minion.OwnPython()
	if python == nil {
		return c.builtInExternal(name)
	}
	return func(pillar *value.Dict, args value.Args) (*value.Dict, error) {
		result, err := python.ExternalPillar(&c.minion, name, pillar, args)
		if result == nil && err == nil {
			return c.builtInExternal(name)(pillar, args)
		}
		if _, unanswered := errors.AsType[*mocks.Unanswered](err); unanswered && c.waivesExternal() {
			return nil, nil
		}
		data, _ := result.(*value.Dict)
		return data, err
	}
}

func (c *compiler) builtInExternal(name string) external {
	switch name {
	case "stack":
		return c.stack
	case "file_tree":
		return c.fileTree
	}
	return func(*value.Dict, value.Args) (*value.Dict, error) {
		hasOwn := c.enabled("pillar_dirs") || c.enabled("module_dirs") || c.minion.Opts.PosOf(value.Str("extension_modules")).Known() ||
			len(c.minion.Behind.Files.Files(baseEnv, "_pillar/")) > 0
		if hasOwn && c.minion.OwnPython() == nil && !IsSalts(name) {
			return nil, c.needsData(value.Unsupported.New("the ext_pillar %s is configured, and only --python can run it", name))
		}
		if hasOwn || IsSalts(name) {
			return nil, c.needsData(value.Unsupported.New("the ext_pillar %s is configured, and only Salt can run it", name))
		}
		c.rt.Host.Warn("neither Salt nor the tree has an ext_pillar named '" + name + "', so it is skipped")
		return nil, nil
	}
}

// needsData is the refusal of an external pillar that we lack, unless the user has stood in for it or waived it.
func (c *compiler) needsData(refusal *value.Exception) error {
	if c.waivesExternal() {
		return nil
	}
	return refusal.WithAdvice("supply its data with --pillar FILE or --minion-pillars FILE, or go on without it with --no-ext-pillar")
}

func (c *compiler) waivesExternal() bool {
	inputs := c.pipeline.PillarInputs()
	return inputs.WaiveExternal || len(inputs.Overlays) > 0
}

// externalFolder opens a folder that the configuration names. It is nil for one that only the real host has.
func (c *compiler) externalFolder(folder string) (*fileroots.Tree, error) {
	files, err := c.pipeline.PillarInputs().External.Open(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, c.needsData(value.Unsupported.New("an ext_pillar reads %s, which is not on this machine: map it under paths: in .saltrender.yaml", folder))
	}
	if err != nil {
		placed := source.Place(source.Pos{}, err)
		return nil, value.Unsupported.New("%v", placed.Err).WithAdvice(placed.Hint)
	}
	if c.rt.Account != nil {
		files = files.Accounting(c.rt.Account)
	}
	return files, nil
}

// externalOptions is those of the compilation, but with the ID of the machine that runs it.
func (c *compiler) externalOptions() *value.Dict {
	options := c.minion.Opts.Clone()
	options.Set(value.Str("id"), c.minion.Behind.Opts.Get("id"))
	return options
}

func externalArguments(configured value.Value) (args value.Args) {
	switch configured := configured.(type) {
	case *value.List:
		args.Positional = slices.Clone(configured.Items)
	case *value.Dict:
		for name := range configured.Names() {
			args.Keywords = append(args.Keywords, value.Keyword{Name: name, Value: configured.Get(name)})
		}
	default:
		args.Positional = []value.Value{configured}
	}
	return args
}

func (c *compiler) withOverlays(data *value.Dict, layers []*value.Dict) (*value.Dict, error) {
	for _, overlay := range c.pipeline.PillarInputs().Overlays {
		layer, err := c.overlayData(overlay)
		if err != nil {
			return nil, err
		}
		if layer != nil {
			layers = append(layers, layer)
		}
	}
	return saltdata.MergeAll(c.rt, data, layers, c.strategy)
}
