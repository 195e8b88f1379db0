package pillar

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// renderSelected renders the files that the top file gives the minion, in the order that they merge.
func (c *compiler) renderSelected(top *byEnv[[]stanza]) (layers []*value.Dict, err error) {
	selected, err := c.selected(top)
	if err != nil {
		return nil, err
	}
	for _, env := range c.mergeOrder(selected) {
		for _, wanted := range selected.items[env] {
			var names []string
			if c.rt.Pillar.TopGlobs {
				names = c.matching(env, wanted.name, wanted)
			}
			if len(names) == 0 {
				names = []string{wanted.name}
			}
			for _, name := range names {
				layer, err := c.renderSLS(slsName{env, name}, wanted, nil)
				if err != nil {
					return nil, err
				}
				if layer != nil {
					layers = append(layers, layer)
				}
			}
		}
	}
	return layers, nil
}

// matching lists the SLS names that a glob matches. A plain name needs no walk of the roots.
func (c *compiler) matching(env, glob string, from reference) []string {
	if env != baseEnv && !slices.Contains(c.envs, env) {
		c.fail(fmt.Sprintf("No matching pillar environment for environment '%s' found", env),
			source.Errorf(from.pos(), "pillar_roots has no environment '%s'", env))
		return nil
	}
	if strings.ContainsAny(glob, fileroots.GlobCharacters) {
		return fileroots.Names(c.files.MatchingStates(env, glob))
	}
	if file, err := c.files.ReadSLS(env, glob); err != nil || fileroots.SLSName(file.Name) != glob {
		return nil
	}
	return []string{glob}
}

// renderSLS is the data of an SLS and its includes, or nil. Its error is one that Salt does not survive.
func (c *compiler) renderSLS(sls slsName, from reference, defaults *value.Dict) (*value.Dict, error) {
	if !slices.Contains(c.envs, sls.env) && len(c.files.Envs()) > 0 {
		return nil, nil
	}
	file, err := c.files.ReadSLS(sls.env, sls.name)
	switch {
	case err == nil:
		return c.renderFile(file, sls, defaults)
	case !errors.Is(err, fs.ErrNotExist):
		return nil, source.Place(from.pos(), err)
	case !c.optional[sls]:
		c.rendered[sls] = nil // so that it is reported once, however often it is included
		c.fail(fmt.Sprintf("Specified SLS '%s' in environment '%s' is not available on the salt master", sls.name, sls.env),
			source.Errorf(from.pos(), "no pillar SLS matches '%s' in the environment '%s'", sls.name, sls.env).
				WithKind(source.MissingSLS).WithHint(c.whyMissing(sls, from)))
	}
	return nil, nil
}

func (c *compiler) whyMissing(sls slsName, from reference) string {
	switch {
	case c.rt.Pillar.IncludeGlobs:
	case strings.HasPrefix(sls.name, "."):
		return "Salt " + c.rt.Release.Salt + " has no relative includes in pillar: give the whole name"
	case len(c.matching(sls.env, sls.name, from)) > 0:
		return "Salt " + c.rt.Release.Salt + " does not expand a glob here: list the names"
	}
	return cmp.Or(source.DidYouMean(sls.name, slices.Values(c.files.States(sls.env))),
		"if it is private, add its folder with --pillar-root, or list its file under stand-ins: in .saltrender.yaml")
}

func (c *compiler) renderFile(file *source.File, sls slsName, defaults *value.Dict) (*value.Dict, error) {
	loaded, err := c.load(file, sls, defaults)
	data, isMap := loaded.(*value.Dict)
	c.rendered[sls] = data
	switch {
	case err != nil && (c.option("pillar_safe_render_error") == nil || c.enabled("pillar_safe_render_error")):
		c.fail(fmt.Sprintf("Rendering SLS '%s' failed. Please see master log for details.", sls.name), err)
	case err != nil:
		c.fail(fmt.Sprintf("Rendering SLS '%s' failed, render error:\n%s", sls.name, err), err)
	case !isMap && value.Truthy(loaded):
		c.fail(fmt.Sprintf("SLS '%s' does not render to a dictionary", sls.name),
			source.Errorf(file.At(0), "a pillar file must be a map, but this one is a %s", loaded.Type()))
	case data.Get("include") != nil:
		return c.withIncludes(includer{file, sls, data}, defaults)
	}
	return data, nil
}

func (c *compiler) load(file *source.File, sls slsName, defaults *value.Dict) (value.Value, error) {
	loaded, err := c.pipeline.Load(saltfn.Document{File: file, Env: sls.env, SLS: sls.name, Context: defaults, Minion: &c.minion})
	if err != nil {
		return nil, err
	}
	return loaded.Data, nil
}
