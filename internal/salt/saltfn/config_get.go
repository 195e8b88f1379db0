package saltfn

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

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
	case config.InDatabase(found, m.Opts, m.Pillar):
		return m.Runtime.Host.Call("sdb.get", value.ArgsOf(found))
	}
	// Salt's test for an sdb:// URL has Python 2 decode bytes, such as those of a master's pillar.
	if bytes, isBytes := found.(value.ByteStr); isBytes && m.Runtime.Functions.UnicodeLiterals {
		_, err = m.Runtime.Decode(string(bytes), "ascii", "strict")
	}
	return found, err
}

func (m *Minion) firstSetting(args value.Args) (value.Value, error) {
	r := reader{Args: args}
	places := [...]*value.Dict{r.unless(4, m.Opts), r.unless(7, m.Grains), r.unless(5, m.Pillar), r.unless(6, m.masterOptions())}
	if _, readsOnce := args.At(0).(*value.Generator); readsOnce {
		r.keep(value.Unsupported.New("the key to look up cannot be a generator").WithAdvice("add |list"))
	}
	if r.err != nil {
		return nil, r.err
	}
	for _, settings := range places {
		if found, err := m.settingIn(settings, args); found != nil || err != nil {
			return found, err
		}
	}
	if !m.Runtime.Functions.GetReadsDefaults {
		return nil, nil
	}
	return m.settingIn(m.builtInSettings(), args)
}

// settingIn is what the path of config.get leads to in one place, or nil.
func (m *Minion) settingIn(settings *value.Dict, args value.Args) (value.Value, error) {
	const missing = "_|-" // Salt's own mark for no value
	if settings == nil {
		return nil, nil
	}
	found, err := saltdata.Traverse(m.Runtime, settings, args.At(0), args.At(2))
	if text, _ := value.AsString(found); text == missing {
		return nil, err
	}
	return found, err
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
	if rt.Functions.GetReadsDefaults {
		places = slices.Insert(places, 0, m.builtInSettings())
	}
	var merged value.Value = rt.NewDict(value.Plain)
	for _, settings := range places {
		layer := rt.NewDict(value.Plain)
		for e := range settings.Entries() {
			if name, isText := value.AsString(e.Key); !isText || name == head {
				layer.Put(e)
			}
		}
		var err error
		if merged, err = saltdata.Merge(rt, merged, layer, strategy); err != nil {
			return nil, err
		}
	}
	return m.settingIn(merged.(*value.Dict), args)
}
