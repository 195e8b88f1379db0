package serialize

import (
	"strings"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

func yamlSerializer(dumper yamlio.Dumper, loader yamlio.Loader) serializer {
	return serializer{
		dump: func(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
			return dumpYAML(rt, v, dumper, keywords)
		},
		load: func(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
			text, err := YAMLSource(v, true)
			if err == nil {
				err = readOptions("yaml", keywords).finish()
			}
			if err != nil {
				return nil, err
			}
			return yamlio.Load(rt, text, loader)
		},
	}
}

// YAMLSource is a string, a block or an imported file as text for a YAML loader.
// One that is built on libyaml refuses Markup.
func YAMLSource(v value.Value, libyaml bool) (*source.Text, error) {
	if _, isMarkup := v.(value.Markup); isMarkup && libyaml {
		return nil, value.TypeError.New("YAML is loaded from a plain string, and the output of |json, |yaml or |e is Markup").
			WithAdvice("make it a plain string first, as in (text ~ '')")
	}
	return textToLoad(v)
}

func dumpYAML(rt *value.Runtime, v value.Value, dumper yamlio.Dumper, keywords []value.Keyword) (value.Value, error) {
	options, err := YAMLOptions(rt, keywords)
	if err != nil {
		return nil, err
	}
	options.Dumper = dumper
	text, err := yamlio.Dump(rt, v, options)
	if err != nil {
		return nil, err
	}
	if rt.Serializers.YAML.ASCIIOnly && !value.IsASCII(text) {
		return nil, value.UnicodeError.New("Salt %s cannot serialize non-ASCII text as YAML with allow_unicode", rt.Name)
	}
	text, cut := strings.CutSuffix(text, "\n...\n")
	if !cut {
		text = strings.TrimSuffix(text, "\n")
	}
	return rt.Native(text), nil
}

// YAMLOptions reads the keywords of yaml.dump.
func YAMLOptions(rt *value.Runtime, keywords []value.Keyword) (yamlio.DumpOptions, error) {
	o := readOptions("yaml", keywords)
	flow, err := yamlio.FlowStyleOf(o.get("default_flow_style"))
	o.fail(err)
	options := yamlio.DumpOptions{
		Flow:          flow,
		Indent:        o.number("indent", 0),
		Width:         o.number("width", 0),
		LineBreak:     o.text("line_break", ""),
		Unicode:       o.flag("allow_unicode", false),
		Unsorted:      rt.PyYAML.SortIsOptional && !o.flag("sort_keys", true),
		Canonical:     o.flag("canonical", false),
		ExplicitStart: o.flag("explicit_start", false),
		ExplicitEnd:   o.flag("explicit_end", false),
	}
	if value.Truthy(o.get("default_style")) {
		options.Style = o.text("default_style", "")
		if len(options.Style) != 1 || !strings.ContainsAny(options.Style, `'"|>`) {
			o.unsupported("default_style")
		}
	}
	if !rt.Python.ByteStrings || o.text("encoding", "utf-8") != "utf-8" {
		o.unsupported("encoding")
	}
	o.unsupported("version", "tags", "stream", "Dumper")
	return options, o.finish()
}
