package highstate

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// contents is the string or bytes that contents, contents_pillar or contents_grains gives.
func (f *fileState) contents(argument string) (value.Value, error) {
	given, err := f.given(argument)
	if err != nil {
		return nil, f.placed(argument, err)
	}
	f.content = given
	if given == value.None {
		return nil, skip("its " + argument + " is null")
	}
	if f.isOff("allow_empty") && !value.Truthy(given) {
		return nil, f.failAt(argument, "%s would leave the file empty, and allow_empty is off", argument)
	}
	contents, err := f.lines(given)
	if err != nil || !value.Truthy(f.arg("template")) {
		return contents, f.placed(argument, err)
	}
	return f.renderContents(argument, contents)
}

func (f *fileState) given(argument string) (value.Value, error) {
	given := f.arg(argument)
	kind, isLookup := strings.CutPrefix(argument, "contents_")
	keys, isList := given.(*value.List)
	switch {
	case !isLookup && f.rt.SafeCollections && dictOf(given) != nil:
		flow, err := f.rt.Env.Flow(given)
		return value.Str(flow), err
	case !isLookup:
		return given, nil
	case !isList:
		return f.lookUp(kind, given)
	}
	found := value.NewList()
	for _, key := range keys.Items {
		v, err := f.lookUp(kind, key)
		if err != nil {
			return nil, err
		}
		found.Append(v)
	}
	return f.rt.CallMethod(f.rt.Native("\n"), "join", found)
}

// absent is the default of a look-up, which no data can hold.
type absent struct{}

func (absent) Type() string { return "object" }

// lookUp reads the pillar or the grains.
func (f *fileState) lookUp(kind string, key value.Value) (found value.Value, err error) {
	delimiter := value.Keyword{Name: "delimiter", Value: cmp.Or(f.args.Get("contents_delimiter"), f.text(":"))}
	args := value.Args{Positional: []value.Value{key, absent{}}, Keywords: []value.Keyword{delimiter}}
	if kind == "pillar" {
		found, err = f.pillarGet(args, true)
	} else {
		found, err = f.call("grains.get", args)
	}
	if found == value.Value(absent{}) {
		missing := value.KeyError.New("the key '%s' does not exist in the %s", f.show(key), kind).About(key)
		if kind == "pillar" {
			missing.Kind = source.MissingPillarKey
		}
		return nil, missing
	}
	return found, err
}

func (f *fileState) pillarGet(args value.Args, unmask bool) (value.Value, error) {
	if f.rt.Functions.MasksPillar {
		args.Keywords = append(args.Keywords, value.Keyword{Name: "unmask", Value: value.Bool(unmask)})
	}
	return f.call("pillar.get", args)
}

// lines makes the file's text of a string, of a list of lines or of any other value.
func (f *fileState) lines(given value.Value) (value.Value, error) {
	rule := f.rt.States.Files.Lines
	if f.rt.States.Files.NULMeansBinary && strings.Contains(textOf(given), "\x00") {
		return given, nil
	}
	if binary, isBinary := given.(value.Bytes); isBinary {
		text, err := f.rt.Decode(string(binary), cmp.Or(textOf(f.arg("encoding")), "utf-8"), "strict")
		if err != nil {
			return given, nil
		}
		given = value.Str(text)
	}
	if binary, isBytes := given.(value.ByteStr); isBytes && !f.rt.States.Files.NULMeansBinary && !utf8.ValidString(string(binary)) {
		return given, nil
	}
	parts, err := f.parts(given)
	if err != nil {
		return nil, err
	}
	if rule == dialect.JoinLines {
		joined, err := f.rt.CallMethod(f.rt.Native("\n"), "join", value.NewList(parts...))
		if err != nil || f.isOff("contents_newline") || strings.HasSuffix(textOf(joined), "\n") {
			return joined, err
		}
		return f.rt.Operate(value.Add, joined, f.rt.Native("\n"))
	}
	text, err := f.endEachLine(parts)
	switch ends := !f.isOff("contents_newline"); {
	case rule == dialect.TrimLastLine && !ends:
		text = strings.TrimRight(text, "\n")
	case rule == dialect.EndEachLine && ends && text == "":
		text = "\n"
	}
	return value.Str(text), err
}

// parts is the items of a list, or else the value alone, each as a string.
func (f *fileState) parts(given value.Value) ([]value.Value, error) {
	items := []value.Value{given}
	if _, iterable := given.(value.Iterable); iterable && dictOf(given) == nil {
		var err error
		if items, err = f.rt.Collect(given); err != nil {
			return nil, err
		}
	}
	if len(items) == 0 {
		return nil, value.ValueError.New("the contents are an empty list")
	}
	parts, size := make([]value.Value, len(items)), 0
	for i, item := range items {
		text, isString := value.AsString(item)
		parts[i] = item
		if !isString {
			var err error
			if text, err = f.rt.PyStr(item); err != nil {
				return nil, err
			}
			parts[i] = f.text(text)
		}
		size += len(text)
	}
	return parts, f.rt.Budget.AllowBytes(size)
}

func (f *fileState) endEachLine(parts []value.Value) (string, error) {
	var text strings.Builder
	for _, part := range parts {
		if _, isBytes := part.(value.ByteStr); isBytes {
			if _, err := f.rt.Decode(textOf(part), "utf-8", "strict"); err != nil {
				return "", err
			}
		}
		for _, line := range value.SplitLines(textOf(part), false) {
			text.WriteString(line)
			text.WriteByte('\n')
		}
	}
	return text.String(), nil
}

// renderContents treats the contents as a template. Python 2 makes bytes of the result.
func (f *fileState) renderContents(argument string, contents value.Value) (value.Value, error) {
	if !isText(contents) {
		return nil, f.failAt(argument, "the contents are binary data, which cannot be a template")
	}
	inline := &source.File{Path: argument, Text: textOf(contents)}
	text, err := f.template(inline, &value.Dict{})
	if err != nil {
		// The contents have no file of their own, so their place is the argument's.
		failure := source.Place(source.Pos{}, err)
		if failure.Pos.Path() == inline.Path {
			failure.Pos, failure.Rendered = f.chunk.PosOf(argument), failure.Pos
		}
		return nil, failure
	}
	if f.rt.States.ByteFormatting && !value.IsASCII(text.String) {
		return nil, f.placed(argument, value.UnicodeError.New("Salt %s cannot encode contents that are a template and not ASCII", f.rt.Release.Salt))
	}
	return f.rt.Native(text.String), nil
}
