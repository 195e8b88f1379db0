package saltfn

import (
	"errors"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Object is the salt object.
func (m *Minion) Object() value.Value {
	if m.Behind != nil {
		return m.Behind.Object()
	}
	return loader{m}
}

// loader is the salt object. Any name may be a module of the real minion's, so a function
// that we know nothing about is defined, and fails only if it is called without a mock.
type loader struct{ minion *Minion }

func (loader) Type() string { return "AliasedLoader" }

func (l loader) Attr(_ *value.Runtime, name string) (value.Value, error) {
	switch name {
	case "get":
		return &value.Builtin{Name: "salt.get", Params: value.Params{"key", "default?"}, Run: l.get}, nil
	case "keys", "items", "values", "iterkeys", "iteritems", "itervalues":
		return nil, value.Unsupported.New("salt.%s would list every function installed on the minion", name).
			WithAdvice("test for one function instead: 'pkg.version' in salt")
	}
	if strings.HasPrefix(name, "_") {
		return nil, nil
	}
	if strings.Contains(name, ".") {
		return l.minion.function(name), nil
	}
	return module{l.minion, name}, nil
}

func (l loader) get(rt *value.Runtime, args value.Args) (value.Value, error) {
	if known, err := l.Contains(rt, args.At(0)); !known {
		return args.Or(1, value.None), err
	}
	return l.Item(rt, args.At(0))
}

func (l loader) Item(rt *value.Runtime, key value.Value) (value.Value, error) {
	if name, ok := value.AsString(key); ok {
		return l.Attr(rt, name)
	}
	return nil, value.CheckKey(key)
}

func (l loader) Contains(_ *value.Runtime, member value.Value) (bool, error) {
	if name, ok := value.AsString(member); ok {
		_, err := l.minion.InTree(name)
		return l.minion.Has(name), err
	}
	return false, value.CheckKey(member)
}

// module is salt.name.
type module struct {
	minion *Minion
	name   string
}

func (module) Type() string { return "LoadedMod" }

func (m module) Attr(_ *value.Runtime, name string) (value.Value, error) {
	if strings.HasPrefix(name, "_") {
		return nil, nil
	}
	return m.minion.function(m.name + "." + name), nil
}

func (m *Minion) function(name string) value.Value {
	if err := m.nonexistent(name); err != nil {
		missing := m.Runtime.Env.MissingBecause(strings.TrimSuffix(err.Message+"; "+err.Advice, "; "))
		missing.Kind = err.Kind
		return missing
	}
	return handle{m, name}
}

// handle is a function that a template has named but not yet called.
type handle struct {
	minion *Minion
	name   string
}

func (handle) Type() string { return "function" }

func (h handle) Call(_ *value.Runtime, args value.Args) (value.Value, error) {
	outer := h.minion.calledByTemplate
	h.minion.calledByTemplate = true
	result, err := h.minion.Call(h.name, args)
	h.minion.calledByTemplate = outer
	if listed, ok := err.(ListedErrors); ok { //nolint:errorlint // wrapped, it is another call's failure
		messages := value.NewList()
		for _, failure := range listed {
			messages.Append(value.Str(failure.Error()))
		}
		return messages, nil
	}
	return result, err
}

// ListedErrors is failures that Salt's function returns instead of raising. A template gets a list of their messages.
type ListedErrors []error

func (e ListedErrors) Error() string { return errors.Join(e...).Error() }

func (e ListedErrors) Unwrap() []error { return e }
