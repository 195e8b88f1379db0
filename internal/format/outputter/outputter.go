// Package outputter prints results as salt-call's outputters do, without colour.
package outputter

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Host is the key under which salt-call prints every result.
const Host = "local"

// Names lists the outputters.
var Names = []string{"nested", "highstate", "json", "newline_values_only", "quiet", "text", "txt", "yaml"}

// Format is all that salt-call prints for a function's result with --out=name. Of the minion's
// options, which may be nil, it reads output_indent and those that begin with state_.
func Format(rt *value.Runtime, name string, opts *value.Dict, result value.Value) (string, error) {
	wrapped := rt.NewDict(value.Plain)
	wrapped.Set(rt.Native(Host), result)
	if slices.Contains(rt.Functions.AbsentOutputters, name) {
		rt.Host.Warn("Salt " + rt.Release.Salt + " has no outputter " + name + ", so it uses nested")
		name = "nested"
	}
	var text string
	var err error
	switch name {
	case "highstate":
		text, err = formatHighstate(rt, opts, result)
	case "json":
		text, err = JSON(rt, opts.Get("output_indent"), wrapped)
	case "nested":
		text, err = formatNested(rt, wrapped)
	case "newline_values_only":
		text, err = formatValues(rt, result)
	case "quiet":
	case "text", "txt":
		text, err = formatText(rt, result)
	case "yaml":
		text, err = formatYAML(rt, opts.Get("output_indent"), wrapped)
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

// JSON is v as the json outputter writes it. indent is the output_indent option, or nil.
func JSON(rt *value.Runtime, indent, v value.Value) (string, error) {
	options := jsonio.Options{
		Indent: value.Int(4),
		ASCII:  rt.Serializers.JSON.ASCII,
		Default: func(v value.Value) (value.Value, error) {
			text, err := rt.Repr(v)
			return value.Str(text), err
		},
	}
	if spaces, isNumber := indent.(value.Int); isNumber && spaces >= 0 {
		options.Indent = spaces
	} else if word, _ := value.AsString(indent); word == "pretty" {
		options.SortKeys = true
	} else if indent != nil {
		options.Indent = nil
	}
	return serialize.JSON(rt, v, options)
}

func formatYAML(rt *value.Runtime, indent, v value.Value) (string, error) {
	options := yamlio.DumpOptions{Dumper: yamlio.SafeDumper, Unicode: rt.Serializers.YAML.Unicode}
	if spaces, isNumber := indent.(value.Int); isNumber && spaces >= 0 {
		options.Indent = int(spaces)
	} else if isNumber {
		options.Flow = yamlio.AllFlowStyle
	}
	return yamlio.Dump(rt, v, options)
}

func formatText(rt *value.Runtime, result value.Value) (string, error) {
	lines := []value.Value{result}
	if _, isText := value.AsString(result); isText {
		split, err := rt.CallMethod(result, "splitlines")
		if err != nil {
			return "", err
		}
		lines, _ = value.AsSequence(split)
	}
	return joinLines(rt, Host+": ", lines)
}

func formatValues(rt *value.Runtime, result value.Value) (string, error) {
	if list, isList := result.(*value.List); isList {
		return joinLines(rt, "", list.Items)
	}
	return rt.PyStr(value.Bare(result))
}

func joinLines(rt *value.Runtime, prefix string, lines []value.Value) (string, error) {
	var out strings.Builder
	for _, line := range lines {
		text, err := rt.PyStr(line)
		if err != nil {
			return "", err
		}
		out.WriteString(prefix + text + "\n")
	}
	return out.String(), nil
}
