package pillar

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/match"
	"github.com/saltrender/saltrender/internal/source"
)

// stanza is one target of a top file, with what it gives the minions that it matches.
type stanza struct {
	targets *value.Dict // the map that has the target as a key
	target  value.Value
	entries []value.Value // the choice of matcher, then the SLS names
	names   []reference
	order   int
}

// reference is an SLS name or glob, and where it was written.
type reference struct {
	name   string
	origin source.Origin
}

func (r reference) pos() source.Pos { return r.origin.Pos() }

// topFile is what a top file rendered to.
type topFile struct {
	file *source.File
	data value.Value
}

// readTop merges the top files into the stanzas of each environment.
func (c *compiler) readTop() (*byEnv[[]stanza], error) {
	tops := c.renderTops()
	merged := newByEnv[[]stanza](c.rt)
	for env, own := range tops.all() {
		included, err := c.includedTops(env, own)
		if err != nil {
			return nil, err
		}
		for _, top := range append([]topFile{own}, included...) {
			sections, isMap := top.data.(*value.Dict)
			if !isMap {
				return nil, source.Errorf(top.file.At(0), "the pillar top file is not a map of environments")
			}
			if err := c.addSections(merged, sections); err != nil {
				c.fail(c.rt.Pillar.MalformedTop, err)
				return newByEnv[[]stanza](c.rt), nil
			}
		}
	}
	sorted := newByEnv[[]stanza](c.rt)
	for env, stanzas := range merged.all() {
		slices.SortStableFunc(stanzas, func(a, b stanza) int { return cmp.Compare(a.order, b.order) })
		sorted.set(env, stanzas)
	}
	return sorted, nil
}

func (c *compiler) renderTops() *byEnv[topFile] {
	name, _ := value.AsString(c.option("state_top"))
	name = strings.TrimPrefix(strings.TrimPrefix(name, "salt://"), "/")
	c.setOption("state_top", value.Str("salt://"+name))
	tops := newByEnv[topFile](c.rt)
	if c.rt.Pillar.NoneStrategyFails && c.strategy.Name == "none" && c.pillarenv == "" {
		c.fail("Rendering Primary Top file failed, render error:\nunsupported operand type(s) for &=: 'list' and 'set'",
			value.TypeError.New("Salt %s cannot read a pillar top file while pillar_source_merging_strategy is none", c.rt.Release.Salt).
				WithAdvice("set pillarenv"))
		return tops
	}
	for _, env := range c.topEnvs() {
		file, err := c.files.Read(env, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var data value.Value
		if err == nil {
			data, err = c.load(file, slsName{env: env}, nil)
		}
		if err != nil {
			c.fail("Rendering Primary Top file failed, render error:\n"+err.Error(), err)
			break
		}
		tops.set(env, topFile{file, data})
	}
	return tops
}

// includedTops renders the top files that one includes. Salt passes over any that is missing.
func (c *compiler) includedTops(env string, top topFile) (included []topFile, err error) {
	sections, _ := top.data.(*value.Dict)
	if sections.Get("include") == nil {
		return nil, nil
	}
	items, err := c.rt.Collect(sections.Get("include"))
	done := map[string]bool{}
	for _, item := range items {
		name, isText := value.AsString(item)
		if !isText {
			err = errors.New("the top file's include is not a list of SLS names")
			break
		}
		file, err := c.files.ReadSLS(env, name)
		if done[name] || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		done[name] = true
		var data value.Value
		if err == nil {
			data, err = c.load(file, slsName{env: env}, nil)
		}
		if err != nil {
			c.fail("Rendering Top file "+name+" failed, render error:\n"+err.Error(), err)
			continue
		}
		included = append(included, topFile{file, data})
	}
	if err != nil {
		return nil, source.Place(sections.PosOf(value.Str("include")), err)
	}
	return included, nil
}

// addSections lets a target replace the same target of an earlier top file, in its place.
func (c *compiler) addSections(merged *byEnv[[]stanza], sections *value.Dict) error {
	for key, section := range sections.All() {
		env, err := c.rt.PyStr(value.Bare(key))
		if env == "include" {
			continue
		}
		targets, isMap := section.(*value.Dict)
		if sized, ok := section.(value.Sized); err != nil || !isMap && (!ok || sized.Len() > 0) {
			return source.Errorf(sections.PosOf(key), "malformed pillar top file: the environment '%s' is not followed by a map of targets", env)
		}
		stanzas := merged.items[env]
		earlier := &value.Dict{}
		for i, known := range stanzas {
			earlier.Set(known.target, value.Int(i))
		}
		for target := range targets.All() {
			parsed, err := c.parseStanza(env, targets, target)
			if err != nil {
				return source.Place(targets.PosOf(target), err)
			}
			if at, known := earlier.Find(target).(value.Int); known {
				stanzas[at] = parsed
			} else {
				stanzas = append(stanzas, parsed)
			}
			merged.set(env, stanzas)
		}
	}
	return nil
}

func (c *compiler) parseStanza(env string, targets *value.Dict, target value.Value) (stanza, error) {
	parsed := stanza{targets: targets, target: target}
	entries, err := c.rt.Collect(targets.Find(target))
	if err != nil {
		return parsed, errors.New("malformed pillar top file: the target is not followed by a list of SLS names")
	}
	var names []value.Value
	optional := false
	listed, _ := targets.Find(target).(*value.List)
	for i, entry := range entries {
		if name, isText := value.AsString(entry); isText {
			names = append(names, entry)
			parsed.names = append(parsed.names, reference{name, cmp.Or(listed.OriginAt(i), targets.OriginOf(target))})
		}
		options, _ := entry.(*value.Dict)
		if options.Get("match") != nil {
			parsed.entries = append(parsed.entries, options)
		}
		if order := options.Get("order"); order != nil {
			number, err := c.rt.ToInt(order)
			if err != nil && !value.Caught(err, value.ValueError) {
				return parsed, errors.New("malformed pillar top file: the target's order is not a number")
			}
			parsed.order, _ = value.AsInt(number)
		}
		optional = optional || value.Truthy(options.Get("ignore_missing"))
	}
	for _, named := range parsed.names {
		if optional {
			c.optional[slsName{env, named.name}] = true
		}
	}
	parsed.entries = append(parsed.entries, names...)
	return parsed, nil
}

// selected lists, for each environment, the SLS names of the stanzas that match the minion.
func (c *compiler) selected(top *byEnv[[]stanza]) (*byEnv[[]reference], error) {
	minion := c.minion.Subject()
	minion.Pillar = c.earlier
	selected := newByEnv[[]reference](c.rt)
	for env, stanzas := range top.all() {
		if c.pillarenv != "" && env != c.pillarenv {
			continue
		}
		seen := map[string]bool{}
		for _, s := range stanzas {
			matched, err := match.Confirm(c.rt, minion, s.targets, s.target, s.entries)
			if err != nil {
				return nil, source.Place(s.targets.PosOf(s.target), err)
			}
			if !matched {
				continue
			}
			references := selected.items[env]
			for _, named := range s.names {
				if !seen[named.name] {
					seen[named.name], references = true, append(references, named)
				}
			}
			selected.set(env, references)
		}
	}
	return selected, nil
}
