package filters

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/govalue"
	"github.com/saltrender/saltrender/internal/value"
)

// RegisterPongo2 adds Salt's json, yaml, tojson and load_yaml filters, as Salt 3007 has them, to pongo2.
//
// A filter's argument is its first in Salt: yaml:false gives block style. As in Salt, the text of
// json, yaml and tojson is not escaped; only that of tojson is fit for an HTML script element.
//
// pongo2 does not lock its registry, so call this before rendering. Further calls do nothing.
// A name that is already taken keeps its filter, and is reported in the error.
func RegisterPongo2() error {
	exports.once.Do(func() {
		for _, name := range []string{"json", "yaml", "tojson", "load_yaml"} {
			if err := pongo2.RegisterFilter(name, exportedFilter(name)); err != nil {
				exports.err = errors.Join(exports.err, err)
			} else {
				exports.names = append(exports.names, name)
			}
		}
	})
	return exports.err
}

// exports is what RegisterPongo2 did.
var exports struct {
	once  sync.Once
	names []string
	err   error
}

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
	rt.Library = For(rt.Dialect)
	var args value.Args
	for _, argument := range given {
		v, err := govalue.From(rt, argument.Interface())
		if err != nil {
			return nil, err
		}
		args.Positional = append(args.Positional, v)
	}
	result, err := rt.Library.Filters[name].Call(rt, args)
	if err != nil {
		return nil, err
	}
	converted, err := govalue.To(rt, result)
	if isEscaped(result) || name == "tojson" {
		return pongo2.AsSafeValue(converted), err
	}
	return pongo2.AsValue(converted), err
}

// djangoFilters are those that pongo2 comes with. It has no way to tell them from a program's.
const djangoFilters = "add addslashes capfirst center cut date default default_if_none divisibleby e escape escapejs " +
	"first float floatformat get_digit integer iriencode join last length length_is linebreaks linebreaksbr " +
	"linenumbers ljust lower make_list phone2numeric pluralize random removetags rjust safe slice split " +
	"stringformat striptags time title truncatechars truncatechars_html truncatewords truncatewords_html upper " +
	"urlencode urlize urlizetrunc wordcount wordwrap yesno"

// foreignFilter is the filter that the program registered with pongo2 under this name, or nil.
func foreignFilter(name string) *value.Builtin {
	if !pongo2.FilterExists(name) || slices.Contains(exports.names, name) || slices.Contains(strings.Fields(djangoFilters), name) {
		return nil
	}
	run := func(rt *value.Runtime, args value.Args) (value.Value, error) { return callPongo2(rt, name, args) }
	return &value.Builtin{Name: name, Params: value.Params{"value", "argument?", "/"}, Run: run, Impure: true}
}

func callPongo2(rt *value.Runtime, name string, args value.Args) (value.Value, error) {
	input, err := govalue.To(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	argument, err := govalue.To(rt, args.Or(1, value.None))
	if err != nil {
		return nil, err
	}
	result, failure := pongo2.ApplyFilter(name, pongo2.AsValue(input), pongo2.AsValue(argument))
	switch {
	case failure != nil:
		return nil, fmt.Errorf("filter %s: %w", name, either[error](failure.OrigError != nil, failure.OrigError, errors.New("it failed")))
	case result == nil:
		return value.None, nil
	}
	return govalue.From(rt, result.Interface())
}
