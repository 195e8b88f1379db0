package saltfn

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

func pillarFunctions(d *dialect.Dialect) []function {
	get := value.Params{"key", "default?", "merge?", "merge_nested_lists?", "delimiter?", "pillarenv?", "saltenv?"}
	raw, keys := value.Params{"key?"}, value.Params{"key", "delimiter?"}
	open := value.Params{"*", "**"}
	ls, obfuscate := value.Params{"*"}, value.Params{"*"}
	if d.Functions.NamedPillarOptions {
		ls = open
	}
	if d.Functions.ObfuscateTakesOptions {
		obfuscate = open
	}
	if d.Functions.MasksPillar {
		get = append(get, "unmask?")
	}
	if d.Functions.UnmaskEverywhere {
		raw, keys = append(raw, "unmask?"), append(keys, "unmask?")
	}
	return []function{
		{name: "pillar.get", params: get, run: pillarGet},
		{name: "pillar.fetch", params: get, run: pillarGet},
		{name: "pillar.item", params: open, run: pillarItem},
		{name: "pillar.items", params: open, run: pillarItems},
		{name: "pillar.data", params: open, run: pillarItems},
		{name: "pillar.ls", params: ls, run: pillarLs},
		{name: "pillar.obfuscate", params: obfuscate, run: pillarObfuscate},
		{name: "pillar.raw", params: raw, run: pillarRaw},
		{name: "pillar.keys", params: keys, run: pillarKeys},
		{
			name: "pillar.filter_by", params: value.Params{"lookup_dict", "pillar", "merge?", "default?", "base?"},
			run: func(m *Minion, args value.Args) (value.Value, error) { return m.filterBy(m.Pillar, args) },
		},
	}
}

// masked is pillar data as a function with this unmask argument gives it. By default only templates see its strings.
func (m *Minion) masked(data, unmask value.Value) (value.Value, error) {
	if !m.Runtime.Functions.MasksPillar {
		return data, nil
	}
	if value.IsNone(unmask) {
		unmask = value.Bool(m.calledByTemplate)
	}
	if shown, err := value.Truth(unmask); shown || err != nil {
		return saltdata.Expose(data), err
	}
	return saltdata.Mask(m.Runtime, data)
}

// checkPillarOptions checks the keywords of a function that takes both its own and those that choose a pillar.
func (m *Minion) checkPillarOptions(function string, args value.Args, hasUnmask bool, own ...string) error {
	if !m.Runtime.Functions.NamedPillarOptions {
		return nil
	}
	if hasUnmask {
		own = append(own, "unmask")
	}
	return onlyKeywords(function, args, append(own, "pillarenv", "saltenv")...)
}

func pillarGet(m *Minion, args value.Args) (value.Value, error) {
	found, err := m.pillarValue(args)
	if err != nil {
		return nil, err
	}
	return m.masked(found, args.At(7))
}

func (m *Minion) pillarValue(args value.Args) (value.Value, error) {
	rt, path, fallback := m.Runtime, args.At(0), args.At(1)
	if undefined, ok := fallback.(*value.Undefined); ok && rt.Functions.ComparesDefault && !undefined.Lenient {
		return nil, undefined.Fail()
	}
	data, err := m.pillarOf(args.At(5), args.At(6))
	if err != nil {
		return nil, err
	}
	merge, err := args.Flag(2, false)
	if err != nil {
		return nil, err
	}
	found, err := saltdata.Traverse(rt, data, path, args.At(4))
	switch {
	case err != nil:
		return nil, err
	case merge && fallback != nil:
		return m.overDefault(fallback, found, args.At(3))
	case found != nil:
		return found, nil
	case fallback == nil && value.Truthy(m.Opts.Get("pillar_raise_on_missing")):
		return nil, m.missingPillarKey(path)
	}
	return m.orEmpty(fallback), nil
}

// overDefault merges what was found, if anything, over a copy of a default of the same type.
func (m *Minion) overDefault(fallback, found, mergeLists value.Value) (value.Value, error) {
	rt := m.Runtime
	switch fallback := fallback.(type) {
	case *value.Dict:
		if found == nil {
			return rt.DeepCopy(fallback)
		}
		if _, ok := found.(*value.Dict); ok {
			if value.IsNone(mergeLists) {
				mergeLists = m.Opts.Get("pillar_merge_lists")
			}
			return saltdata.Merge(rt, fallback, found, saltdata.Strategy{Name: "recurse", MergeLists: value.Truthy(mergeLists)})
		}
	case *value.List:
		if found == nil {
			return rt.DeepCopy(fallback)
		}
		if list, ok := found.(*value.List); ok {
			return saltdata.Union(rt, fallback, list)
		}
	}
	if found == nil {
		return fallback, nil
	}
	return found, nil
}

func (m *Minion) missingPillarKey(path value.Value) error {
	text, err := m.Runtime.PyStr(path)
	if err != nil {
		return err
	}
	return value.KeyError.New("pillar key not found: %s", text).WithKind(source.MissingPillarKey)
}

func pillarItem(m *Minion, args value.Args) (value.Value, error) {
	if err := m.checkPillarOptions("pillar.item", args, m.Runtime.Functions.MasksPillar, "default", "delimiter"); err != nil {
		return nil, err
	}
	fallback, delimiter := args.Keyword("default"), args.Keyword("delimiter")
	if m.Runtime.Functions.NamedPillarOptions {
		fallback, delimiter = unlessNone(fallback), unlessNone(delimiter)
	}
	data, err := m.pillarOf(args.Keyword("pillarenv"), args.Keyword("saltenv"))
	if err != nil {
		return nil, err
	}
	picked, err := m.pick(data, args.Positional, fallback, delimiter)
	if err != nil {
		return nil, err
	}
	return m.masked(picked, args.Keyword("unmask"))
}

func pillarItems(m *Minion, args value.Args) (value.Value, error) {
	return m.pillarItems("pillar.items", args, m.Runtime.Functions.MasksPillar)
}

func (m *Minion) pillarItems(function string, args value.Args, hasUnmask bool) (value.Value, error) {
	if err := m.checkPillarOptions(function, args, hasUnmask, "pillar", "pillar_enc"); err != nil {
		return nil, err
	}
	if len(args.Positional) > 0 {
		// Only the choice of environments is passed on, so unmask is lost.
		passed := slices.DeleteFunc(slices.Clone(args.Keywords), func(k value.Keyword) bool {
			return !m.Runtime.Functions.NamedPillarOptions || k.Name != "pillarenv" && k.Name != "saltenv"
		})
		return pillarItem(m, value.Args{Positional: args.Positional, Keywords: passed})
	}
	if value.Truthy(args.Keyword("pillar")) && value.Truthy(args.Keyword("pillar_enc")) {
		return nil, value.Unsupported.New("pillar_enc needs the host's keys").WithAdvice("pass the decrypted data as pillar=")
	}
	override, _ := args.Keyword("pillar").(*value.Dict)
	data, err := m.freshPillar(args.Keyword("pillarenv"), args.Keyword("saltenv"), override)
	if err != nil {
		return nil, err
	}
	return m.masked(data, args.Keyword("unmask"))
}

func pillarLs(m *Minion, args value.Args) (value.Value, error) {
	data, err := m.pillarItems("pillar.ls", args, m.Runtime.Functions.UnmaskEverywhere)
	if err != nil {
		return nil, err
	}
	return value.NewList(data.(*value.Dict).Keys()...), nil
}

func pillarObfuscate(m *Minion, args value.Args) (value.Value, error) {
	data, err := m.pillarItems("pillar.obfuscate", args, m.Runtime.Functions.UnmaskEverywhere)
	if err != nil {
		return nil, err
	}
	return m.obfuscate(data)
}

// obfuscate replaces each scalar by the name of its type.
func (m *Minion) obfuscate(data value.Value) (result value.Value, err error) {
	if err := m.Runtime.Budget.Enter(); err != nil {
		return nil, err
	}
	defer m.Runtime.Budget.Leave()
	if dict, ok := data.(*value.Dict); ok {
		hidden := dict.Empty(dict.Kind)
		for key, v := range dict.All() {
			if v, err = m.obfuscate(v); err != nil {
				return nil, err
			}
			hidden.Set(key, v)
		}
		return hidden, nil
	}
	items, ok := value.AsSequence(data)
	if !ok {
		return m.literal("<" + m.Runtime.TypeName(data) + ">"), nil
	}
	hidden := make([]value.Value, len(items))
	for i, item := range items {
		if hidden[i], err = m.obfuscate(item); err != nil {
			return nil, err
		}
	}
	if _, isTuple := data.(*value.Tuple); isTuple {
		return value.NewTuple(hidden...), nil
	}
	return value.NewList(hidden...), nil
}

func pillarRaw(m *Minion, args value.Args) (value.Value, error) {
	named, err := args.Flag(0, false)
	if err != nil {
		return nil, err
	}
	unmask := cmp.Or(unlessNone(args.At(1)), value.Value(value.Bool(true)))
	if !named {
		return m.masked(m.topLevel(m.Pillar), unmask)
	}
	found, err := saltdata.Lookup(m.Pillar, args.At(0))
	if found == nil {
		return m.Runtime.NewDict(value.Plain), err
	}
	return m.masked(found, unmask)
}

func pillarKeys(m *Minion, args value.Args) (value.Value, error) {
	found, err := saltdata.Traverse(m.Runtime, m.Pillar, args.At(0), args.At(1))
	if err != nil {
		return nil, err
	}
	if found == nil {
		return nil, m.missingPillarKey(args.At(0))
	}
	dict, ok := found.(*value.Dict)
	if !ok {
		return nil, value.ValueError.New("pillar.keys needs a map, but the key holds a %s", found.Type()).About(found)
	}
	return value.NewList(dict.Keys()...), nil
}
