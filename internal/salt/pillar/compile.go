package pillar

import (
	"cmp"
	"errors"
	"slices"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
)

const (
	baseEnv = "base"
	anyEnv  = "__env__"
)

// compiler is one compilation. A minion compiles its pillar when it starts, and again for pillar.items.
type compiler struct {
	pipeline *render.Pipeline
	rt       *value.Runtime
	files    *fileroots.Tree
	minion   saltfn.Minion // as a pillar file sees it
	earlier  *value.Dict   // the pillar compiled at the start; nil while that is under way
	strategy saltdata.Strategy
	onMaster bool

	pillarenv, saltenv string
	envs               []string // those that have roots
	optional           map[slsName]bool
	rendered           map[slsName]*value.Dict

	messages []value.Value // Salt's _errors
	refusals []error       // what we could not do, where Salt might have
}

type slsName struct{ env, name string }

func newCompiler(p *render.Pipeline, caller *saltfn.Minion, earlier *value.Dict, request saltfn.PillarRequest) (*compiler, error) {
	c := &compiler{
		pipeline: p, rt: p.Runtime(), files: p.PillarInputs().Files, minion: *caller, strategy: saltdata.StrategyOf(caller.Opts),
		optional: map[slsName]bool{}, rendered: map[slsName]*value.Dict{},
	}
	c.minion.Behind, c.minion.Files, c.minion.Opts = caller, c.files, caller.Opts.Clone()
	c.nameMinion()
	c.chooseEnvironments(request)
	return c, c.startFrom(earlier)
}

func compile(p *render.Pipeline, caller *saltfn.Minion, earlier *value.Dict, request saltfn.PillarRequest) (*value.Dict, error) {
	rt := p.Runtime()
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	if python := caller.OwnPython(); python != nil {
		defer python.LoadAfresh(true)()
	}
	c, err := newCompiler(p, caller, earlier, request)
	if err != nil {
		return nil, err
	}
	data, err := c.compile(cmp.Or(request.Override, rt.NewDict(value.Plain)))
	return data, errors.Join(append(c.refusals, err)...)
}

// nameMinion puts the minion's ID in the options of its pillar files.
func (c *compiler) nameMinion() {
	defer c.rt.Watch.Pause().Resume()
	if role, _ := value.AsString(c.option("__role")); role == "master" {
		c.onMaster = true
		c.setOption("id", c.minion.Grains.Get("id"))
	}
	if c.rt.Pillar.NamesMinion {
		c.setOption("minion_id", c.option("id"))
	}
}

func (c *compiler) chooseEnvironments(request saltfn.PillarRequest) {
	saltenv := c.rt.Rendering.EnvOption
	if !value.IsNone(request.Saltenv) {
		c.setOption(saltenv, request.Saltenv)
	}
	if !value.IsNone(request.Pillarenv) {
		c.setOption("pillarenv", request.Pillarenv)
	} else if (c.onMaster || value.IsNone(c.option("pillarenv"))) && c.enabled("pillarenv_from_saltenv") {
		c.setOption("pillarenv", c.option(saltenv))
	}
	c.saltenv, _ = value.AsString(c.option(saltenv))
	c.pillarenv, _ = value.AsString(c.option("pillarenv"))

	c.envs = c.files.Envs()
	if at := slices.Index(c.envs, anyEnv); at >= 0 {
		c.envs = slices.Delete(c.envs, at, at+1)
		if env := cmp.Or(c.pillarenv, c.saltenv, baseEnv); !slices.Contains(c.envs, env) {
			c.envs = append(c.envs, env)
		}
	}
	if c.rt.Pillar.RootsReplaceFileRoots {
		c.setOption("file_roots", c.option("pillar_roots"))
	}
}

// startFrom gives pillar files a copy of an earlier result to read.
func (c *compiler) startFrom(earlier *value.Dict) error {
	if earlier == nil {
		c.minion.Pillar = c.rt.NewDict(value.Plain)
		c.minion.Opts.Delete(value.Str("pillar"))
		return nil
	}
	copied, err := c.rt.DeepCopy(earlier)
	if err == nil {
		c.show(copied.(*value.Dict))
	}
	return err
}

// show makes data the pillar that pillar files read.
func (c *compiler) show(data *value.Dict) {
	c.earlier, c.minion.Pillar = data, data
	c.setOption("pillar", data)
}

func (c *compiler) compile(override *value.Dict) (*value.Dict, error) {
	top, err := c.readTop()
	if err != nil {
		return nil, err
	}
	topMessages := c.messages
	c.messages = nil
	data, err := c.withSelected(top, override)
	if err != nil {
		return nil, err
	}
	if c.enabled("pillar_opts") {
		master := c.minion.Opts.Copy()
		master.Delete(value.Str(c.rt.Pillar.OptionLeftOut))
		master.Set(c.literal("saltversion"), c.literal(c.rt.Release.Salt))
		data.Set(c.literal("master"), master)
	}
	if c.earlier != nil && c.enabled("ssh_merge_pillar") {
		if data, err = c.merge(c.earlier, data); err != nil {
			return nil, err
		}
	}
	if messages := slices.Concat(c.messages, topMessages); len(messages) > 0 {
		data.Set(c.literal("_errors"), value.NewList(messages...))
	}
	if c.enabled("decrypt_pillar") {
		c.rt.Host.SkipDecryption("decrypt_pillar")
	}
	if override.Len() > 0 {
		return c.merge(data, override)
	}
	return data, nil
}

// withSelected merges the pillar that the top file selects and the external one, in the configured order.
func (c *compiler) withSelected(top *byEnv[[]stanza], override *value.Dict) (*value.Dict, error) {
	externalFirst := c.enabled("ext_pillar_first")
	if externalFirst {
		first, err := c.withExternals(override.Copy(), nil, override)
		if err != nil {
			return nil, err
		}
		c.show(first)
		c.share(first)
	}
	layers, err := c.renderSelected(top)
	if err != nil {
		return nil, err
	}
	if !externalFirst {
		return c.withExternals(override.Copy(), layers, override)
	}
	data, err := saltdata.MergeAll(c.rt, override.Copy(), layers, c.strategy)
	if err != nil {
		return nil, err
	}
	return c.merge(c.earlier, data)
}

// overlayData is a private copy of an overlay, in the types of the dialect's pillar.
func (c *compiler) overlayData(overlay render.Overlay) (*value.Dict, error) {
	switch {
	case overlay.File != nil:
		return c.renderFile(overlay.File, slsName{cmp.Or(c.pillarenv, baseEnv), fileroots.SLSName(overlay.File.Name)}, nil)
	case overlay.Data == nil:
		return nil, nil
	}
	return c.rt.Adopt(overlay.Data, value.Adoption{Kind: value.Ordered, Unicode: c.rt.Rendering.UnicodeData}).(*value.Dict), nil
}

func (c *compiler) merge(under, over *value.Dict) (*value.Dict, error) {
	merged, err := saltdata.Merge(c.rt, under, over, c.strategy)
	data, _ := merged.(*value.Dict)
	return data, err
}

// fail lists a failure under _errors in Salt's words, which templates can read, and keeps its real cause.
func (c *compiler) fail(message string, cause error) {
	if convert.Refused(cause) {
		c.refusals = append(c.refusals, cause)
		return
	}
	c.messages = append(c.messages, c.literal(message))
	c.minion.PillarCauses[message] = cause
}

func (c *compiler) option(name string) value.Value { return c.minion.Opts.Get(name) }

func (c *compiler) enabled(name string) bool { return value.Truthy(c.option(name)) }

func (c *compiler) setOption(name string, v value.Value) { c.minion.Opts.Set(c.literal(name), v) }

func (c *compiler) literal(text string) value.Value { return convert.Literal(c.rt, text) }
