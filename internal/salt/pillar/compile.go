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
	"github.com/saltrender/saltrender/internal/source"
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
	c.chooseEnvironments(request)
	return c, c.startFrom(earlier)
}

func compile(p *render.Pipeline, caller *saltfn.Minion, earlier *value.Dict, request saltfn.PillarRequest) (*value.Dict, error) {
	rt := p.Runtime()
	if err := rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer rt.Budget.Leave()
	c, err := newCompiler(p, caller, earlier, request)
	if err != nil {
		return nil, err
	}
	data, err := c.compile(cmp.Or(request.Override, rt.NewDict(value.Plain)))
	return data, errors.Join(append(c.refusals, err)...)
}

func (c *compiler) chooseEnvironments(request saltfn.PillarRequest) {
	saltenv := c.rt.Rendering.EnvOption
	if !value.IsNone(request.Saltenv) {
		c.setOption(saltenv, request.Saltenv)
	}
	if !value.IsNone(request.Pillarenv) {
		c.setOption("pillarenv", request.Pillarenv)
	} else if value.IsNone(c.option("pillarenv")) && c.enabled("pillarenv_from_saltenv") {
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
	if c.rt.Pillar.NamesMinion {
		c.setOption("minion_id", c.option("id"))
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
		c.earlier = copied.(*value.Dict)
		c.minion.Pillar = c.earlier
		c.setOption("pillar", c.earlier)
	}
	return err
}

func (c *compiler) compile(override *value.Dict) (*value.Dict, error) {
	top, err := c.readTop()
	if err != nil {
		return nil, err
	}
	topMessages := c.messages
	c.messages = nil
	data, err := c.withOverlays(top, override)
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
		c.rt.Host.Warn("decrypt_pillar is never run, so encrypted values stay as ciphertext")
	}
	if override.Len() > 0 {
		return c.merge(data, override)
	}
	return data, nil
}

// withOverlays merges the top file's pillar and Minion.Pillar, which stands in for any external pillar.
func (c *compiler) withOverlays(top *byEnv[[]stanza], override *value.Dict) (*value.Dict, error) {
	overlays, external := c.pipeline.PillarInputs().Overlays, c.enabled("ext_pillar")
	if external && len(overlays) == 0 && !c.pipeline.PillarInputs().WaiveExternal {
		return nil, source.Place(c.minion.Opts.PosOf(value.Str("ext_pillar")), value.Unsupported.New("an ext_pillar is configured, and only Salt can run it")).
			WithHint("supply its data with --pillar FILE or --minion-pillars FILE, or go on without it with --no-ext-pillar")
	}
	if external && c.enabled("ext_pillar_first") {
		first, err := c.mergeOverlays(override.Copy(), nil, overlays)
		if err == nil {
			err = c.startFrom(first)
		}
		if err != nil {
			return nil, err
		}
		overlays = nil
	}
	layers, err := c.renderSelected(top)
	if err != nil {
		return nil, err
	}
	data, err := c.mergeOverlays(override.Copy(), layers, overlays)
	if err == nil && external && c.enabled("ext_pillar_first") {
		return c.merge(c.earlier, data)
	}
	return data, err
}

func (c *compiler) mergeOverlays(base *value.Dict, layers []*value.Dict, overlays []render.Overlay) (*value.Dict, error) {
	for _, overlay := range overlays {
		layer, err := c.overlayData(overlay)
		if err != nil {
			return nil, err
		}
		if layer != nil {
			layers = append(layers, layer)
		}
	}
	return saltdata.MergeAll(c.rt, base, layers, c.strategy)
}

// overlayData is a private copy of an overlay, in the types of the dialect's pillar.
func (c *compiler) overlayData(overlay render.Overlay) (*value.Dict, error) {
	switch {
	case overlay.File != nil:
		return c.renderFile(overlay.File, overlayName(overlay.File, cmp.Or(c.pillarenv, baseEnv)), nil)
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
