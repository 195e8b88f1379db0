// Package serialize is Salt's serializers, as slsutil.serialize and file.serialize use them,
// and the other formats that its filters write.
package serialize

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// serializer is one module of salt.serializers.
type serializer struct {
	dump func(rt *value.Runtime, v value.Value, options []value.Keyword) (value.Value, error)
	load func(rt *value.Runtime, text value.Value, options []value.Keyword) (value.Value, error)
}

func find(rt *value.Runtime, format string) (serializer, error) {
	if slices.Contains(rt.Serializers.Modules, format) {
		switch format {
		case "configparser":
			return serializer{dumpINI, loadINI}, nil
		case "json":
			return serializer{dumpJSON, loadJSON}, nil
		case "keyvalue":
			return serializer{dumpKeyValue, loadKeyValue}, nil
		case "msgpack":
			return serializer{dumpMsgpack, loadMsgpack}, nil
		case "plist":
			return serializer{dumpPlist, loadPlist}, nil
		case "python":
			return serializer{dump: dumpPython}, nil
		case "yaml":
			return yamlSerializer(yamlio.SerializerDumper, yamlio.Serializer), nil
		case "yamlex":
			return yamlSerializer(yamlio.YamlexDumper, yamlio.YamlexSerializer), nil
		}
	}
	advice := "the serializers are " + strings.Join(rt.Serializers.Modules, ", ")
	if format == "toml" {
		advice = "toml needs a Python library that Salt is not shipped with; " + advice
	}
	return serializer{}, value.SaltError.New("serializer '%s' not found", source.Printable(format)).WithAdvice(advice)
}

// DumpValue is the serialize function of the named serializer. The result is a string, or bytes.
func DumpValue(rt *value.Runtime, format string, v value.Value, options []value.Keyword) (value.Value, error) {
	s, err := find(rt, format)
	if err != nil {
		return nil, err
	}
	return s.dump(rt, v, options)
}

// Load is the deserialize function of the named serializer.
func Load(rt *value.Runtime, format string, text value.Value, options []value.Keyword) (value.Value, error) {
	s, err := find(rt, format)
	if err != nil {
		return nil, err
	}
	if s.load == nil {
		return nil, value.SaltError.New("serializer '%s' does not implement deserialize", format)
	}
	return s.load(rt, text, options)
}

// content is what a string or bytes holds.
func content(v value.Value) (string, error) {
	if data, ok := v.(value.Bytes); ok {
		return string(data), nil
	}
	text, ok := value.AsString(v)
	if !ok {
		return "", value.TypeError.New("expected a string, not %s", v.Type()).About(v)
	}
	return text, nil
}

// textToLoad is a string or bytes as text to load. It keeps the source map of a block or an imported file.
func textToLoad(v value.Value) (*source.Text, error) {
	switch v := v.(type) {
	case value.Sourced:
		return v.Source(), nil
	case *value.Undefined:
		return nil, v.Fail()
	}
	text, err := content(v)
	return &source.Text{String: text}, err
}
