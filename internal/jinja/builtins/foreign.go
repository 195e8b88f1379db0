package builtins

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/python/govalue"
	"github.com/saltrender/saltrender/internal/python/value"
)

// SharedWithPongo2 names the filters that pongo2 programs can have. They do not cross back into a release that lacks them.
var SharedWithPongo2 = []string{"json", "yaml", "tojson", "load_yaml"}

// djangoFilters are those that pongo2 comes with. It has no way to tell them from a program's.
const djangoFilters = "add addslashes capfirst center cut date default default_if_none divisibleby e escape escapejs " +
	"first float floatformat get_digit integer iriencode join last length length_is linebreaks linebreaksbr " +
	"linenumbers ljust lower make_list phone2numeric pluralize random removetags rjust safe slice split " +
	"stringformat striptags time title truncatechars truncatechars_html truncatewords truncatewords_html upper " +
	"urlencode urlize urlizetrunc wordcount wordwrap yesno"

// foreignFilter is the filter that the program registered with pongo2 under this name, or nil.
func foreignFilter(name string) *value.Builtin {
	if !pongo2.FilterExists(name) || slices.Contains(SharedWithPongo2, name) || slices.Contains(strings.Fields(djangoFilters), name) {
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
		return nil, fmt.Errorf("filter %s: %w", name, Either[error](failure.OrigError != nil, failure.OrigError, errors.New("it failed")))
	case result == nil:
		return value.None, nil
	}
	return govalue.From(rt, result.Interface())
}
