package filters

import (
	"context"
	"errors"
	"sync"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/govalue"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltfilters"
)

// RegisterPongo2 adds Salt's json, yaml, tojson and load_yaml filters, as Salt 3007 has them, to pongo2.
//
// A filter's argument is its first in Salt: yaml:false gives block style. As in Salt, the text of
// json, yaml and tojson is not escaped; only that of tojson is fit for an HTML script element.
//
// pongo2 does not lock its registry, so call this before rendering. Further calls do nothing.
// A name that is already taken keeps its filter, and is reported in the error.
func RegisterPongo2() error { return register() }

var register = sync.OnceValue(func() (err error) {
	for _, name := range builtins.SharedWithPongo2 {
		err = errors.Join(err, pongo2.RegisterFilter(name, exportedFilter(name)))
	}
	return err
})

func exportedFilter(name string) pongo2.FilterFunction {
	return func(input, argument *pongo2.Value) (*pongo2.Value, *pongo2.Error) {
		given := []*pongo2.Value{input, argument}
		if argument == nil || argument.IsNil() {
			given = given[:1]
		}
		result, err := callFromPongo2(name, given)
		if err != nil {
			return nil, &pongo2.Error{Sender: "filter:" + name, OrigError: err}
		}
		return result, nil
	}
}

func callFromPongo2(name string, given []*pongo2.Value) (*pongo2.Value, error) {
	rt := value.NewRuntime(context.Background(), dialect.Salt3007)
	rt.Env.Library = saltfilters.For(rt.Dialect)
	var args value.Args
	for _, argument := range given {
		v, err := govalue.From(rt, argument.Interface())
		if err != nil {
			return nil, err
		}
		args.Positional = append(args.Positional, v)
	}
	result, err := rt.Env.Library.Filters[name].Call(rt, args)
	if err != nil {
		return nil, err
	}
	converted, err := govalue.To(rt, result)
	if _, isMarkup := result.(value.Markup); isMarkup || name == "tojson" {
		return pongo2.AsSafeValue(converted), err
	}
	return pongo2.AsValue(converted), err
}
