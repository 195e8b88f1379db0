package saltfilters

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/value"
)

// addSerializers adds the filters by which Salt writes and reads YAML, JSON and other formats.
func addSerializers(lib *value.Library, d *dialect.Dialect) {
	whole := []value.Builtin{
		toJSONFilter(d),
		{Name: "dict_to_sls_yaml_params", Params: value.Params{"value", "flow_style?"}, Run: serializeStateArguments},
		{Name: "json", Params: value.Params{"value", "sort_keys?", "indent?"}, Run: serializeJSON},
		{Name: "load_json", Params: value.Params{"value"}, Run: serializeLoadJSON},
		{Name: "load_text", Params: value.Params{"value"}, Run: serializeLoadText},
		{Name: "load_yaml", Params: value.Params{"value"}, Run: serializeLoadYAML},
		{Name: "python", Params: value.Params{"value"}, Run: serializePython},
		{Name: "xml", Params: value.Params{"value"}, Run: serializeXML},
		{Name: "yaml", Params: value.Params{"value", "flow_style?"}, Run: serializeYAML},
	}
	builtins.Register(lib.Filters, builtins.Without(d.SaltFilters.Lacks, spreadingUndefined(d, whole)), []value.Builtin{
		{Name: "yaml_dquote", Params: value.Params{"text"}, Run: serializeQuoted('"')},
		{Name: "yaml_encode", Params: value.Params{"data"}, Run: serializeScalar},
		{Name: "yaml_squote", Params: value.Params{"text"}, Run: serializeQuoted('\'')},
	})
}

func toJSONFilter(d *dialect.Dialect) value.Builtin {
	switch {
	case d.Serializers.JSON.PrefersJinjas && d.Builtins.HasToJSON:
		return builtins.Define("tojson", serializeJinjaJSON, "value", "indent?")
	case d.Serializers.JSON.ToJSONOptions:
		return builtins.Define("tojson", serializeHTMLSafeJSON, "val", "indent?", "**")
	}
	return builtins.Define("tojson", serializeHTMLSafeJSON, "val", "indent?")
}

// serializedMarkup is a serializer's output as the filters return it: stripped, decoded and marked safe.
func serializedMarkup(rt *value.Runtime, text string) (value.Markup, error) {
	if !rt.Python.ByteStrings {
		return value.Markup(strings.TrimFunc(text, value.IsSpace)), nil
	}
	text, err := rt.Decode(strings.Trim(text, " \t\n\v\f\r"), "utf-8", "strict")
	return value.Markup(text), err
}

func serializeJSON(rt *value.Runtime, args value.Args) (value.Value, error) {
	sorted, err := args.Flag(1, true)
	if err != nil {
		return nil, err
	}
	text, err := serialize.JSON(rt, args.At(0), jsonio.Options{SortKeys: sorted, Indent: args.At(2), ASCII: rt.Serializers.JSON.ASCII})
	if err != nil {
		return nil, err
	}
	return serializedMarkup(rt, text)
}

func serializeHTMLSafeJSON(rt *value.Runtime, args value.Args) (value.Value, error) {
	options, err := serialize.JSONOptions(rt, args.Keywords, true)
	if err != nil {
		return nil, err
	}
	options.Indent = args.At(1)
	text, err := serialize.JSON(rt, args.At(0), options)
	if err != nil {
		return nil, err
	}
	text, err = escapeJSONForHTML(rt, text)
	return value.Str(text), err
}

// serializeJinjaJSON is Jinja's own tojson, which calls Python's json without Salt's conversions.
func serializeJinjaJSON(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := jsonio.Dump(rt, args.At(0), jsonio.Options{SortKeys: true, Indent: args.At(1), ASCII: true})
	if err != nil {
		return nil, err
	}
	text, err = escapeJSONForHTML(rt, text)
	return value.Markup(text), err
}

func escapeJSONForHTML(rt *value.Runtime, text string) (string, error) {
	for _, escape := range [][2]string{{"<", `\u003c`}, {">", `\u003e`}, {"&", `\u0026`}, {"'", `\u0027`}} {
		if err := rt.Budget.AllowBytes(len(text) + strings.Count(text, escape[0])*(len(escape[1])-1)); err != nil {
			return "", err
		}
		text = strings.ReplaceAll(text, escape[0], escape[1])
	}
	return text, nil
}

func serializeYAML(rt *value.Runtime, args value.Args) (value.Value, error) {
	flow, err := yamlio.FlowStyleOf(args.Or(1, value.Bool(true)))
	if err != nil {
		return nil, err
	}
	text, err := yamlio.SafeDump(rt, args.At(0), flow)
	if err != nil {
		return nil, err
	}
	markup, err := serializedMarkup(rt, text)
	return value.Markup(strings.TrimSuffix(string(markup), "\n...")), err
}

// serializeStateArguments writes a map as the list of one-key maps that a state takes.
func serializeStateArguments(rt *value.Runtime, args value.Args) (value.Value, error) {
	dict, ok := args.At(0).(*value.Dict)
	if undefined, isUndefined := args.At(0).(*value.Undefined); isUndefined {
		return nil, undefined.Fail()
	} else if !ok {
		return nil, value.AttributeError.New("dict_to_sls_yaml_params() needs a map, not %s", args.At(0).Type()).About(args.At(0))
	}
	arguments := value.NewList()
	for e := range dict.Entries() {
		argument := rt.NewDict(value.Plain)
		argument.Put(e)
		arguments.AppendAt(argument, e.Origin)
	}
	return serializeYAML(rt, value.ArgsOf(arguments, args.Or(1, value.Bool(false))))
}

func serializeQuoted(mark byte) func(*value.Runtime, value.Args) (value.Value, error) {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		text, err := rt.Unicode(args.At(0))
		if err != nil {
			return nil, err
		}
		text, err = yamlio.Quote(rt, text, mark)
		return value.Str(text), err
	}
}

func serializeScalar(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := yamlio.EncodeScalar(rt, args.At(0))
	return value.Str(text), err
}

func serializePython(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := serialize.Pretty(rt, args.At(0))
	if err != nil {
		return nil, err
	}
	return serializedMarkup(rt, text)
}

func serializeXML(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := serialize.XML(rt, args.At(0))
	return value.Markup(text), err
}

func serializeLoadYAML(rt *value.Runtime, args value.Args) (value.Value, error) {
	text, err := serialize.YAMLSource(args.At(0), rt.Loader.UsesLibyaml)
	if err != nil {
		return nil, err
	}
	return yamlio.Load(rt, text, yamlio.Filter)
}

func serializeLoadJSON(rt *value.Runtime, args value.Args) (value.Value, error) {
	return serialize.Load(rt, "json", args.At(0), nil)
}

func serializeLoadText(rt *value.Runtime, args value.Args) (value.Value, error) {
	module, ok := args.At(0).(value.Sourced)
	if !ok {
		return args.At(0), nil
	}
	if rt.Serializers.ModuleAsBytes {
		return value.ByteStr(module.Source().String), nil
	}
	return value.Str(module.Source().String), nil
}
