package renderer

import (
	"context"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Func is a filter, whose input is its first argument, or a function of the salt object.
// Sessions may call it concurrently, and templates may change what it returns. A nil result is None.
type Func func(ctx context.Context, args Args) (Value, error)

func builtins(functions map[string]Func) map[string]*value.Builtin {
	byName := make(map[string]*value.Builtin, len(functions))
	for name, function := range functions {
		run := func(rt *value.Runtime, args value.Args) (value.Value, error) {
			result, err := function(rt.Budget.Context(), publicArgs(args))
			return innerValue(result), err
		}
		byName[name] = &value.Builtin{Name: name, Params: value.Params{"*", "**"}, Run: run, Impure: true}
	}
	return byName
}

// Args are the arguments of a call.
type Args struct {
	Positional []Value
	Keywords   []Keyword
}

// Keyword is one name=value argument.
type Keyword struct {
	Name  string
	Value Value
}

// At is the positional argument with this index, or nil.
func (a Args) At(index int) Value { return a.Or(index, nil) }

// Or is At with a default.
func (a Args) Or(index int, fallback Value) Value {
	if index < len(a.Positional) {
		return a.Positional[index]
	}
	return fallback
}

// Keyword is the argument of this name, or nil.
func (a Args) Keyword(name string) Value {
	if at := slices.IndexFunc(a.Keywords, func(k Keyword) bool { return k.Name == name }); at >= 0 {
		return a.Keywords[at].Value
	}
	return nil
}

func publicArgs(inner value.Args) (args Args) {
	for _, v := range inner.Positional {
		args.Positional = append(args.Positional, publicValue(v))
	}
	for _, keyword := range inner.Keywords {
		args.Keywords = append(args.Keywords, Keyword{keyword.Name, publicValue(keyword.Value)})
	}
	return args
}

func (a Args) inner() (inner value.Args) {
	for _, v := range a.Positional {
		inner.Positional = append(inner.Positional, innerValue(v))
	}
	for _, keyword := range a.Keywords {
		inner.Keywords = append(inner.Keywords, value.Keyword{Name: keyword.Name, Value: innerValue(keyword.Value)})
	}
	return inner
}
