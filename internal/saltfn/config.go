package saltfn

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/pyre"
	"github.com/saltrender/saltrender/internal/saltdata"
	"github.com/saltrender/saltrender/internal/value"
)

func configFunctions(d *dialect.Dialect) []function {
	get := value.Params{"key", "default?", "delimiter?", "merge?"}
	if d.Functions.ConfigOmits {
		get = append(get, "omit_opts?", "omit_pillar?", "omit_master?", "omit_grains?")
	}
	flat := value.Params{"value", "default?", "omit_opts?", "omit_master?", "omit_pillar?"}
	option := function{name: "config.option", params: flat, run: configOption}
	if d.Functions.ConfigReadsAll {
		option.params = value.Params{"value", "default?", "omit_opts?", "omit_grains?", "omit_pillar?", "omit_master?", "omit_all?", "wildcard?"}
		option.run = configOptionOfAll
	}
	return []function{
		option,
		{name: "config.get", params: get, run: configGet},
		{name: "config.merge", params: flat, run: configMerge},
		{name: "config.dot_vals", params: value.Params{"value"}, run: configDotVals},
		{name: "config.items", run: func(m *Minion, _ value.Args) (value.Value, error) { return m.Opts, nil }},
		{name: "config.manage_mode", params: value.Params{"mode"}, run: configManageMode},
		{name: "config.valid_fileproto", params: value.Params{"uri"}, run: configValidFileproto},
	}
}

// masterOptions is the master's configuration as pillar_opts puts it in pillar, or nil.
func (m *Minion) masterOptions() *value.Dict {
	master, _ := m.Pillar.Get("master").(*value.Dict)
	return master
}

// unless is a place to look for a setting, or nil if the argument with this index omits it.
func (r *reader) unless(index int, settings *value.Dict) *value.Dict {
	if r.flag(index, false) {
		return nil
	}
	return settings
}

func configGet(m *Minion, args value.Args) (value.Value, error) {
	find := m.firstSetting
	if !value.IsNone(args.At(3)) {
		find = m.mergedSetting
	}
	found, err := find(args)
	switch {
	case err != nil:
		return nil, err
	case found == nil:
		return m.orEmpty(args.At(1)), nil
	case m.inDatabase(found):
		return m.Runtime.Host("sdb.get", value.ArgsOf(found))
	}
	return found, nil
}

func (m *Minion) firstSetting(args value.Args) (value.Value, error) {
	r := reader{Args: args}
	places := [...]*value.Dict{r.unless(4, m.Opts), r.unless(7, m.Grains), r.unless(5, m.Pillar), r.unless(6, m.masterOptions())}
	if r.err != nil {
		return nil, r.err
	}
	for _, settings := range places {
		if settings == nil {
			continue
		}
		if found, err := saltdata.Traverse(m.Runtime, settings, args.At(0), args.At(2)); found != nil || err != nil {
			return found, err
		}
	}
	if !m.Runtime.Functions.ConfigReadsAll {
		return nil, nil
	}
	head := firstKey(args.At(0), args.At(2))
	return saltdata.Traverse(m.Runtime, m.builtInSettings(func(name string) bool { return name == head }), args.At(0), args.At(2))
}

// firstKey is the first part of a path.
func firstKey(path, delimiter value.Value) string {
	if keys, ok := value.AsSequence(path); ok && len(keys) > 0 {
		head, _ := value.AsString(keys[0])
		return head
	}
	text, _ := value.AsString(path)
	separator, chosen := value.AsString(delimiter)
	if !chosen {
		separator = saltdata.Delimiter
	}
	head, _, _ := strings.Cut(text, separator)
	return head
}

// mergedSetting merges only the top-level key that the path starts with, where Salt copies all of every source.
func (m *Minion) mergedSetting(args value.Args) (value.Value, error) {
	rt := m.Runtime
	strategy := saltdata.Strategy{Name: "recurse"}
	if name, _ := value.AsString(args.At(3)); name == "overwrite" {
		strategy.Name = name
	}
	head := firstKey(args.At(0), args.At(2))
	places := []*value.Dict{m.masterOptions(), m.Pillar, m.Grains, m.Opts}
	if rt.Functions.ConfigReadsAll {
		places = slices.Insert(places, 0, m.builtInSettings(func(name string) bool { return name == head }))
	}
	var merged value.Value = rt.NewDict(value.Plain)
	for _, settings := range places {
		layer := rt.NewDict(value.Plain)
		for key, v := range settings.All() {
			if name, isText := value.AsString(key); !isText || name == head {
				layer.Set(key, v)
			}
		}
		var err error
		if merged, err = saltdata.Merge(rt, merged, layer, strategy); err != nil {
			return nil, err
		}
	}
	return saltdata.Traverse(rt, merged, args.At(0), args.At(2))
}

// inDatabase reports whether a setting is an sdb:// URL whose profile is configured.
func (m *Minion) inDatabase(setting value.Value) bool {
	text, _ := value.AsString(setting)
	rest, isURL := strings.CutPrefix(text, "sdb://")
	name, query, _ := strings.Cut(rest, "/")
	if !isURL || query == "" {
		return false
	}
	profile, _ := m.Opts.Get(name).(*value.Dict)
	if profile.Len() == 0 {
		profile, _ = m.Pillar.Get(name).(*value.Dict)
	}
	return profile.Get("driver") != nil
}

func configOption(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	places := []*value.Dict{r.unless(2, m.Opts), r.unless(3, m.masterOptions()), r.unless(4, m.Pillar)}
	if r.keep(value.CheckKey(args.At(0))); r.err != nil {
		return nil, r.err
	}
	return m.option(args.At(0), args.At(1), places), nil
}

func (m *Minion) option(name, fallback value.Value, places []*value.Dict) value.Value {
	for _, settings := range places {
		if found := settings.Find(name); found != nil {
			return found
		}
	}
	wanted, _ := value.AsString(name)
	if found := m.builtInSettings(func(name string) bool { return name == wanted }).Find(name); found != nil {
		return found
	}
	return m.orEmpty(fallback)
}

func configOptionOfAll(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	places := []*value.Dict{r.unless(2, m.Opts), r.unless(3, m.Grains), r.unless(4, m.Pillar), r.unless(5, m.masterOptions())}
	if r.flag(6, false) {
		places = nil
	}
	wildcard := r.flag(7, false)
	if r.keep(value.CheckKey(args.At(0))); r.err != nil {
		return nil, r.err
	}
	if !wildcard {
		return m.option(args.At(0), unlessNone(args.At(1)), places), nil
	}
	matching, err := m.optionsLike(args.At(0), places)
	if err == nil && matching.Len() == 0 && !value.IsNone(args.At(1)) {
		return args.At(1), nil
	}
	return matching, err
}

func (m *Minion) optionsLike(pattern value.Value, places []*value.Dict) (*value.Dict, error) {
	glob, err := saltdata.Text(pattern, "a wildcard option")
	if err != nil {
		return nil, err
	}
	matching := m.Runtime.NewDict(value.Plain)
	for _, settings := range slices.Backward(places) {
		for key, v := range settings.All() {
			name, err := saltdata.Text(key, "each key that a wildcard is matched against")
			if err != nil {
				return nil, err
			}
			if pyre.Fnmatch(name, glob) {
				matching.Set(key, v)
			}
		}
	}
	matching.Update(m.builtInSettings(func(name string) bool { return matching.Get(name) == nil && pyre.Fnmatch(name, glob) }))
	return matching, nil
}

// configMerge joins lists, and lays earlier maps over later ones, which it changes as Salt does.
func configMerge(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	places := []*value.Dict{r.unless(2, m.Opts), r.unless(3, m.masterOptions()), r.unless(4, m.Pillar)}
	if r.keep(value.CheckKey(args.At(0))); r.err != nil {
		return nil, r.err
	}
	var merged value.Value
	for _, settings := range places {
		next := settings.Find(args.At(0))
		earlierMap, wasMap := merged.(*value.Dict)
		nextMap, isMap := next.(*value.Dict)
		earlierItems, wasSequence := value.AsSequence(merged)
		nextItems, isSequence := value.AsSequence(next)
		switch {
		case value.IsNone(merged):
			merged = next
		case wasMap && isMap:
			nextMap.Update(earlierMap)
			merged = nextMap
		case wasSequence && isSequence:
			merged = value.NewList(slices.Concat(earlierItems, nextItems)...)
		}
	}
	if value.IsNone(merged) {
		return m.option(args.At(0), args.At(1), nil), nil
	}
	return merged, nil
}

func configDotVals(m *Minion, args value.Args) (value.Value, error) {
	prefix, err := m.Runtime.PyStr(args.At(0))
	if err != nil {
		return nil, err
	}
	found := m.Runtime.NewDict(value.Plain)
	for _, settings := range []*value.Dict{m.masterOptions(), m.Opts} {
		for key, v := range settings.All() {
			if name, _ := value.AsString(key); strings.HasPrefix(name, prefix+".") {
				found.Set(key, v)
			}
		}
	}
	return found, nil
}

func configManageMode(m *Minion, args value.Args) (value.Value, error) {
	rt := m.Runtime
	if args.At(0) == value.None {
		return value.None, nil
	}
	mode, err := rt.PyStr(args.At(0))
	if err != nil {
		return nil, err
	}
	if !rt.Python.ByteStrings {
		mode = strings.ReplaceAll(mode, "0o", "0")
	}
	mode = strings.TrimLeft(strings.Trim(strings.Trim(mode, `"`), "'"), "0")
	return rt.CallMethod(m.textLike(mode, args.At(0), m.literal("")), "zfill", value.Int(4))
}

func configValidFileproto(m *Minion, args value.Args) (value.Value, error) {
	url, isText := value.AsString(args.At(0))
	if !m.Runtime.Functions.ParsesFileProtocol {
		scheme, _, found := strings.Cut(url, "://")
		return value.Bool(found && slices.Contains([]string{"salt", "http", "https", "ftp"}, scheme)), nil
	}
	if given, err := value.Truth(args.At(0)); err != nil || given && !isText {
		return nil, saltdata.WrongType(args.At(0), "the URL", "a string")
	}
	scheme, _, found := strings.Cut(strings.ToLower(strings.TrimLeftFunc(url, func(r rune) bool { return r <= ' ' })), ":")
	return value.Bool(found && slices.Contains([]string{"salt", "file", "http", "https", "ftp", "swift", "s3"}, scheme)), nil
}
