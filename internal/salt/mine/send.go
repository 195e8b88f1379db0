package mine

import (
	"cmp"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/salt/wire"
)

// sent is what one minion puts in the mine.
type sent struct {
	entries map[string]entry
	unknown bool // its mine_functions cannot be read
}

type entry struct {
	result  value.Value // nil if the function fails, and so sends nothing
	unknown bool        // the function needs the host

	allowed     value.Value // the target of allow_tgt, or nil
	allowedKind string
}

func (m *Mine) send(id string) sent {
	minion, err := m.fleet.Start(id, true)
	if err != nil {
		return sent{unknown: true}
	}
	defer minion.Close()
	functions, err := minion.Call("config.merge", value.ArgsOf(value.Str("mine_functions")))
	definitions, _ := functions.(*value.Dict)
	s := sent{entries: map[string]entry{}, unknown: err != nil}
	for alias := range definitions.Names() {
		s.entries[alias] = compute(minion, alias, definitions.Get(alias))
	}
	return s
}

func compute(minion *saltfn.Minion, alias string, definition value.Value) (e entry) {
	rt := minion.Runtime
	positional, keywords := parseDefinition(rt, definition)
	if rt.Master.MineTakesOptions {
		allowed, kind := keywords.Delete(value.Str("allow_tgt")), keywords.Delete(value.Str("allow_tgt_type"))
		if value.Truthy(allowed) {
			e.allowed = allowed
			e.allowedKind, _ = value.AsString(cmp.Or[value.Value](kind, value.Str("glob")))
		}
	}
	function, _ := value.AsString(keywords.Delete(value.Str("mine_function")))
	args := value.ArgsOf(positional...)
	for name := range keywords.Names() {
		args.Keywords = append(args.Keywords, value.Keyword{Name: name, Value: keywords.Get(name)})
	}
	result, err := minion.Call(cmp.Or(function, alias), args)
	if err == nil {
		e.result, err = wire.Carry(rt, rt.Dialect, result)
	}
	e.unknown = err != nil && !value.Caught(err)
	return e
}

// parseDefinition reads a map of keywords, or a list of arguments among which maps may hold keywords.
func parseDefinition(rt *value.Runtime, definition value.Value) (positional []value.Value, keywords *value.Dict) {
	if given, isMap := definition.(*value.Dict); isMap {
		return nil, given.Clone()
	}
	keywords = &value.Dict{}
	items, _ := value.AsSequence(definition)
	for i, item := range items {
		switch options, isMap := item.(*value.Dict); {
		case isMap && rt.Master.MineTakesOptions:
			keywords.Update(options)
		case i == 0 && options.Get("mine_function") != nil:
			keywords.Set(value.Str("mine_function"), options.Get("mine_function"))
		default:
			positional = append(positional, item)
		}
	}
	return positional, keywords
}
