package saltfn

import (
	"strings"

	"github.com/saltrender/saltrender/internal/value"
)

// Object is the salt object.
func (m *Minion) Object() value.Value { return loader{m} }

type loader struct{ minion *Minion }

func (loader) Type() string { return "AliasedLoader" }

func (l loader) Attr(_ *value.Runtime, name string) (value.Value, error) {
	return module{l.minion, name}, nil
}

func (l loader) Item(rt *value.Runtime, key value.Value) (value.Value, error) {
	name, ok := value.AsString(key)
	switch {
	case !ok:
		return nil, nil
	case !strings.Contains(name, "."):
		return l.Attr(rt, name)
	}
	return handle{l.minion, name}, nil
}

func (l loader) Contains(_ *value.Runtime, member value.Value) (bool, error) {
	name, _ := value.AsString(member)
	return l.minion.Has(name), nil
}

// module is salt.name.
type module struct {
	minion *Minion
	name   string
}

func (module) Type() string { return "LoadedMod" }

func (m module) Attr(_ *value.Runtime, name string) (value.Value, error) {
	return handle{m.minion, m.name + "." + name}, nil
}

// handle is a function that a template has named but not yet called.
type handle struct {
	minion *Minion
	name   string
}

func (handle) Type() string { return "function" }

func (h handle) Call(_ *value.Runtime, args value.Args) (value.Value, error) {
	return h.minion.Call(h.name, args)
}
