package saltfn

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

func configFunctions(d *dialect.Dialect) []function {
	get := value.Params{"key", "default?", "delimiter?", "merge?"}
	if d.Functions.ConfigOmits {
		get = append(get, "omit_opts?", "omit_pillar?", "omit_master?", "omit_grains?")
	}
	flat := value.Params{"value", "default?", "omit_opts?", "omit_master?", "omit_pillar?"}
	option := function{name: "config.option", params: flat, run: configOption}
	if d.Functions.OptionReadsGrains {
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

// configPlaces is where config.option and config.merge look, less what their arguments omit.
func (m *Minion) configPlaces(args value.Args) ([]*value.Dict, error) {
	r := reader{Args: args}
	places := []*value.Dict{r.unless(2, m.Opts), r.unless(3, m.masterOptions()), r.unless(4, m.Pillar)}
	r.keep(value.CheckKey(args.At(0)))
	return places, r.err
}

func configOption(m *Minion, args value.Args) (value.Value, error) {
	places, err := m.configPlaces(args)
	if err != nil {
		return nil, err
	}
	return m.option(args.At(0), args.At(1), places), nil
}

func (m *Minion) option(name, fallback value.Value, places []*value.Dict) value.Value {
	for _, settings := range places {
		if found := settings.Find(name); found != nil {
			return found
		}
	}
	if found := m.builtInSettings().Find(name); found != nil {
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
	r.keep(value.CheckKey(args.At(0)))
	if r.err != nil {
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
	glob, err := convert.Text(pattern, "a wildcard option")
	if err != nil {
		return nil, err
	}
	matching := m.Runtime.NewDict(value.Plain)
	for _, settings := range slices.Backward(places) {
		for key, v := range settings.All() {
			name, err := convert.Text(key, "each key that a wildcard is matched against")
			if err != nil {
				return nil, err
			}
			if pyre.Fnmatch(name, glob) {
				matching.Set(key, v)
			}
		}
	}
	for key, v := range m.builtInSettings().All() {
		if name, _ := value.AsString(key); matching.Find(key) == nil && pyre.Fnmatch(name, glob) {
			matching.Set(key, v)
		}
	}
	return matching, nil
}

// configMerge joins lists, and lays earlier maps over later ones, which it changes as Salt does.
func configMerge(m *Minion, args value.Args) (value.Value, error) {
	places, err := m.configPlaces(args)
	if err != nil {
		return nil, err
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
	prefix, err := convert.Stringify(m.Runtime, args.At(0))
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
		return nil, convert.WrongType(args.At(0), "the URL", "a string")
	}
	scheme, rest, found := strings.Cut(strings.ToLower(strings.TrimLeftFunc(url, func(r rune) bool { return r <= ' ' })), ":")
	if host, hasHost := strings.CutPrefix(rest, "//"); hasHost {
		host = host[:strings.IndexAny(host+"/", "/?#")]
		if strings.Contains(host, "[") != strings.Contains(host, "]") {
			return nil, value.ValueError.New("invalid IPv6 URL: its brackets do not match")
		}
	}
	return value.Bool(found && slices.Contains([]string{"salt", "file", "http", "https", "ftp", "swift", "s3"}, scheme)), nil
}
