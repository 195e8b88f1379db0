package saltfn

import (
	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

func pillarFunctions(d *dialect.Dialect) []function {
	get := value.Params{"key", "default?", "merge?", "merge_nested_lists?", "delimiter?", "pillarenv?", "saltenv?"}
	open := value.Params{"*", "**"}
	derived := value.Params{"*"}
	if d.Functions.NamedPillarOptions {
		derived = open
	}
	return []function{
		{name: "pillar.get", params: get, run: pillarGet},
		{name: "pillar.fetch", params: get, run: pillarGet},
		{name: "pillar.item", params: open, run: pillarItem},
		{name: "pillar.items", params: open, run: pillarItems},
		{name: "pillar.data", params: open, run: pillarItems},
		{name: "pillar.ls", params: derived, run: pillarLs},
		{name: "pillar.obfuscate", params: derived, run: pillarObfuscate},
		{name: "pillar.raw", params: value.Params{"key?"}, run: pillarRaw},
		{name: "pillar.keys", params: value.Params{"key", "delimiter?"}, run: pillarKeys},
		{
			name: "pillar.filter_by", params: value.Params{"lookup_dict", "pillar", "merge?", "default?", "base?"},
			run: func(m *Minion, args value.Args) (value.Value, error) { return m.filterBy(m.Pillar, args) },
		},
	}
}

func pillarGet(m *Minion, args value.Args) (value.Value, error) {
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
	fallback, delimiter := args.Keyword("default"), args.Keyword("delimiter")
	if m.Runtime.Functions.NamedPillarOptions {
		if err := onlyKeywords("pillar.item", args, "default", "delimiter", "pillarenv", "saltenv"); err != nil {
			return nil, err
		}
		fallback, delimiter = unlessNone(fallback), unlessNone(delimiter)
	}
	data, err := m.pillarOf(args.Keyword("pillarenv"), args.Keyword("saltenv"))
	if err != nil {
		return nil, err
	}
	return m.pick(data, args.Positional, fallback, delimiter)
}

func pillarItems(m *Minion, args value.Args) (value.Value, error) { return m.pillarItems(args) }

func (m *Minion) pillarItems(args value.Args) (data *value.Dict, err error) {
	pillarenv, saltenv := args.Keyword("pillarenv"), args.Keyword("saltenv")
	named := m.Runtime.Functions.NamedPillarOptions
	if named {
		if err := onlyKeywords("pillar.items", args, "pillar", "pillar_enc", "pillarenv", "saltenv"); err != nil {
			return nil, err
		}
	}
	if len(args.Positional) > 0 {
		data = m.Pillar
		if named {
			if data, err = m.pillarOf(pillarenv, saltenv); err != nil {
				return nil, err
			}
		}
		return m.pick(data, args.Positional, nil, nil)
	}
	if value.Truthy(args.Keyword("pillar")) && value.Truthy(args.Keyword("pillar_enc")) {
		return nil, value.Unsupported.New("pillar_enc needs the host's keys").WithAdvice("pass the decrypted data as pillar=")
	}
	override, _ := args.Keyword("pillar").(*value.Dict)
	return m.freshPillar(pillarenv, saltenv, override)
}

func pillarLs(m *Minion, args value.Args) (value.Value, error) {
	data, err := m.pillarItems(args)
	if err != nil {
		return nil, err
	}
	return value.NewList(data.Keys()...), nil
}

func pillarObfuscate(m *Minion, args value.Args) (value.Value, error) {
	data, err := m.pillarItems(args)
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
	if named, err := args.Flag(0, false); !named {
		return m.topLevel(m.Pillar), err
	}
	found, err := saltdata.Lookup(m.Pillar, args.At(0))
	if found == nil {
		return m.Runtime.NewDict(value.Plain), err
	}
	return found, nil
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
		return nil, value.ValueError.New("pillar.keys needs a map, but the key holds a %s", found.Type())
	}
	return value.NewList(dict.Keys()...), nil
}
