package saltfn

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

func grainsFunctions() []function {
	get := value.Params{"key", "default?", "delimiter?", "ordered?"}
	return []function{
		{name: "grains.get", params: get, run: grainsGet},
		{name: "grains.fetch", params: get, run: grainsGet},
		{name: "grains.item", params: value.Params{"*", "**"}, run: grainsItem},
		{name: "grains.items", params: value.Params{"sanitize?"}, run: grainsItems},
		{name: "grains.ls", run: grainsLs},
		{name: "grains.has_value", params: value.Params{"key"}, run: grainsHasValue},
		{name: "grains.equals", params: value.Params{"key", "value"}, run: grainsEquals},
		{
			name: "grains.filter_by", params: value.Params{"lookup_dict", "grain?", "merge?", "default?", "base?"},
			run: func(m *Minion, args value.Args) (value.Value, error) { return m.filterBy(m.Grains, args) },
		},
	}
}

func grainsGet(m *Minion, args value.Args) (value.Value, error) {
	var grains value.Value = m.Grains
	if args.Or(3, value.Bool(true)) != value.Bool(true) {
		if m.Runtime.Functions.GrainsResistJSON {
			return nil, value.TypeError.New("grains.get with ordered=False fails in Salt %s, which cannot write its grains as JSON", m.Runtime.Release.Salt)
		}
		var err error
		if grains, err = m.throughJSON(grains); err != nil {
			return nil, err
		}
	}
	found, err := m.lookUp(grains, args.At(0), args.At(1), args.At(2))
	switch found.(type) {
	case *value.Dict, *value.List:
		if m.BorrowsGrains {
			m.Grains, m.BorrowsGrains = value.Clone(m.Grains).(*value.Dict), false
			return grainsGet(m, args)
		}
	}
	return found, err
}

func grainsItem(m *Minion, args value.Args) (value.Value, error) {
	picked, err := m.pick(m.Grains, args.Positional, args.Keyword("default"), args.Keyword("delimiter"))
	if err != nil {
		return nil, err
	}
	return m.sanitized(picked, args.Keyword("sanitize"))
}

func grainsItems(m *Minion, args value.Args) (value.Value, error) {
	return m.sanitized(m.topLevel(m.Grains), args.At(0))
}

// sanitized hides, if it is asked to, the grains that identify a machine.
func (m *Minion) sanitized(grains *value.Dict, asked value.Value) (value.Value, error) {
	if asked == nil {
		return grains, nil
	}
	if sanitize, err := convert.IsTrue(m.Runtime, asked); !sanitize {
		return grains, err
	}
	grains = plainCopy(grains)
	for key, v := range grains.All() {
		switch name, _ := value.AsString(key); name {
		case "domain":
			grains.Set(key, m.literal("DOMAINNAME"))
		case "fqdn", "id":
			grains.Set(key, m.literal("MINION.DOMAINNAME"))
		case "host", "localhost", "nodename":
			grains.Set(key, m.literal("MINION"))
		case "serialnumber":
			text, err := convert.Text(v, "the serialnumber grain")
			if err != nil {
				return nil, err
			}
			serial := []rune(text)
			shown := len(serial) * 3 / 4
			grains.Set(key, m.literal(string(serial[:shown])+strings.Repeat("X", len(serial)-shown)))
		}
	}
	return grains, nil
}

func grainsLs(m *Minion, _ value.Args) (value.Value, error) {
	names := m.Grains.Keys()
	return value.NewList(names...), m.Runtime.Sort(names, nil, false)
}

func grainsHasValue(m *Minion, args value.Args) (value.Value, error) {
	found, err := saltdata.Traverse(m.Runtime, m.Grains, args.At(0), nil)
	return value.Bool(found != nil), err
}

func grainsEquals(m *Minion, args value.Args) (value.Value, error) {
	wanted, err := convert.Stringify(m.Runtime, args.At(1))
	if err != nil {
		return nil, err
	}
	found, err := m.lookUp(m.Grains, args.At(0), nil, nil)
	if err != nil {
		return nil, err
	}
	actual, err := convert.Stringify(m.Runtime, found)
	return value.Bool(actual == wanted), err
}
