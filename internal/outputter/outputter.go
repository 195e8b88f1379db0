// Package outputter prints results as salt-call's outputters do, without colour.
package outputter

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jsonio"
	"github.com/saltrender/saltrender/internal/serialize"
	"github.com/saltrender/saltrender/internal/value"
	"github.com/saltrender/saltrender/internal/yamlio"
)

// Names lists the outputters.
var Names = []string{"json", "nested", "quiet", "yaml"}

// Format is all that salt-call prints for v with --out=name. indent is --out-indent, or nil.
func Format(rt *value.Runtime, name string, indent *int, v value.Value) (string, error) {
	var text string
	var err error
	switch name {
	case "json":
		text, err = formatJSON(rt, indent, v)
	case "nested":
		text, err = formatNested(rt, v)
	case "quiet":
	case "yaml":
		text, err = formatYAML(rt, indent, v)
	default:
		err = value.Unsupported.New("the outputter %q is not supported", name).
			WithAdvice("choose one of " + strings.Join(Names, ", "))
	}
	if err != nil {
		return "", err
	}
	// Python 2's YAML is a byte string, from which only ASCII whitespace is stripped.
	stripsBytes := name == "yaml" && rt.Python.ByteStrings
	text = strings.TrimRightFunc(text, func(char rune) bool { return value.IsSpace(char) && (char <= ' ' || !stripsBytes) })
	if text == "" {
		return "", nil
	}
	return text + "\n", nil
}

func formatJSON(rt *value.Runtime, indent *int, v value.Value) (string, error) {
	options := jsonio.Options{
		Indent: value.Int(4),
		ASCII:  rt.Serializers.JSON.ASCII,
		Default: func(v value.Value) (value.Value, error) {
			text, err := rt.Repr(v)
			return value.Str(text), err
		},
	}
	if indent != nil && *indent >= 0 {
		options.Indent = value.Int(*indent)
	} else if indent != nil {
		options.Indent = nil
	}
	return serialize.JSON(rt, v, options)
}

func formatYAML(rt *value.Runtime, indent *int, v value.Value) (string, error) {
	options := yamlio.DumpOptions{Dumper: yamlio.SafeDumper, Unicode: rt.Serializers.YAML.Unicode}
	if indent != nil && *indent >= 0 {
		options.Indent = *indent
	} else if indent != nil {
		options.Flow = yamlio.AllFlowStyle
	}
	return yamlio.Dump(rt, v, options)
}
