// Package saltfilters is the filters, tests and globals that each Salt release adds to Jinja's.
package saltfilters

import (
	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

var libraries memo.Map[*dialect.Dialect, *value.Library]

// For is the filters, tests and globals of a dialect. The library is shared, so it must not be changed.
func For(d *dialect.Dialect) *value.Library { return libraries.Get(d, newLibrary) }

// newLibrary adds the families in Salt's order: a later name replaces an earlier one.
func newLibrary(d *dialect.Dialect) *value.Library {
	lib := Plain(d)
	lib.Of = For
	addSalt(lib, d)
	return lib
}

// Plain is a new library of Jinja's own filters, tests and globals, with only Salt's serializers added.
func Plain(d *dialect.Dialect) *value.Library {
	lib := builtins.New(d)
	addSerializers(lib, d)
	lib.YamlexText = yamlio.YamlexText
	return lib
}

// addSalt adds what Salt gives to templates, apart from its serializers.
func addSalt(lib *value.Library, d *dialect.Dialect) {
	for _, family := range [...][]value.Builtin{
		saltTruthFilters(d), saltSetFilters(), spreadingUndefined(d, saltIterationFilters()), saltDataFilters(), saltEncodingFilters(d),
		saltKeyFilters(), saltTextFilters(), saltPatternFilters(), saltDigestFilters(), saltDateFilters(),
		saltRandomFilters(d), saltNetworkFilters(), saltHostFilters(),
	} {
		builtins.Register(lib.Filters, builtins.Without(d.SaltFilters.Lacks, family))
	}
	builtins.Register(lib.Tests, builtins.Without(d.SaltFilters.Lacks, []value.Builtin{
		builtins.Define("list", saltIsList, "value"),
		builtins.Define("match", saltMatchTest, "txt", "rgx", "ignorecase?", "multiline?"),
		builtins.Define("equalto", builtins.ComparisonTest(value.Eq), "value", "other"),
	}))
	builtins.RegisterGlobals(lib, builtins.Without(d.SaltFilters.Lacks, []value.Builtin{
		builtins.Define("raise", saltRaise, "msg"),
		builtins.Define("ifelse", saltIfElse, "*", "**"),
	}))
}

// saltHostFilters would read the host or the network, so the mocks answer them.
func saltHostFilters() []value.Builtin {
	names := [...]string{
		"dns_check", "file_hashsum", "get_uid", "http_query", "is_bin_file", "is_binary_file",
		"is_empty", "is_empty_file", "is_text_file", "list_files", "which",
	}
	family := make([]value.Builtin, len(names))
	for i, name := range names {
		family[i] = value.Builtin{Name: name, Params: value.Params{"*", "**"}, Impure: true,
			Run: func(rt *value.Runtime, args value.Args) (value.Value, error) { return rt.Host.Call(name, args) }}
	}
	return family
}

func saltRaise(rt *value.Runtime, args value.Args) (value.Value, error) {
	message, err := rt.PyStr(args.At(0))
	if err != nil {
		return nil, err
	}
	return nil, value.TemplateError.New("%s", message)
}

// saltAny is Python's any over a test of each item. It stops at the first that passes.
func saltAny(rt *value.Runtime, iterable value.Value, test func(value.Value) (bool, error)) (bool, error) {
	iterator, err := rt.Iterate(iterable)
	for err == nil {
		var item value.Value
		item, err = iterator.Next()
		if item == nil || err != nil {
			break
		}
		if passed, err := test(item); passed || err != nil {
			return passed, err
		}
		err = rt.Budget.Step()
	}
	return false, err
}

// saltEach visits the items of an iterable until one fails.
func saltEach(rt *value.Runtime, iterable value.Value, visit func(value.Value) error) error {
	_, err := saltAny(rt, iterable, func(item value.Value) (bool, error) { return false, visit(item) })
	return err
}

// saltMap lists what convert makes of each item, leaving out those of which it makes nil.
func saltMap(rt *value.Runtime, iterable value.Value, convert func(value.Value) (value.Value, error)) (*value.List, error) {
	list := value.NewList()
	return list, saltEach(rt, iterable, func(item value.Value) error {
		converted, err := convert(item)
		if converted == nil || err != nil {
			return err
		}
		list.Append(converted)
		return rt.Budget.AllowItems(list.Len())
	})
}

// saltParts calls a method of a string that cuts it up, such as split.
func saltParts(rt *value.Runtime, text value.Value, method string, separator value.Value) ([]value.Value, error) {
	parts, err := rt.CallMethod(text, method, separator)
	if err != nil {
		return nil, err
	}
	return rt.Collect(parts)
}

// saltIfElse works only for a lone default: as a global, Salt's function is cut off from the minion that it would match.
func saltIfElse(_ *value.Runtime, args value.Args) (value.Value, error) {
	if len(args.Positional) == 1 {
		return args.At(0), nil
	}
	return nil, value.RuntimeError.New("the global ifelse cannot match the minion in this Salt release").
		WithAdvice("call salt['match.ifelse'] instead")
}
