package highstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// serialize is file.serialize.
func (f *fileState) serialize() (*output, error) {
	if err := f.checkCreated(); err != nil {
		return nil, err
	}
	format, err := f.format()
	if err != nil {
		return nil, err
	}
	argument, dataset, err := f.dataset()
	if err != nil {
		return nil, err
	}
	f.content = dataset
	contents, err := serialize.DumpValue(f.rt, format, dataset, f.serializerOptions(format))
	if err == nil && isText(contents) {
		contents, err = f.rt.Operate(value.Add, contents, f.text("\n"))
	}
	if err := cmp.Or(f.placed(argument, err), f.checkAbsolute()); err != nil {
		return nil, err
	}
	out, err := f.encoded(argument, contents)
	if err == nil && argument == "dataset_pillar" && f.rt.States.Files.MasksDataset {
		out.masked = saltdata.HasPlaceholder(dataset)
	}
	return out, err
}

func (f *fileState) format() (string, error) {
	formatter := f.args.Get("formatter")
	if !f.rt.States.Files.SerializerArgument {
		if formatter != nil && !isText(formatter) {
			return "", f.failAt("formatter", "formatter must be a string, not a %s", formatter.Type())
		}
		return strings.ToLower(textOf(cmp.Or(formatter, f.text("yaml")))), nil
	}
	given := slices.DeleteFunc([]value.Value{f.arg("serializer"), formatter}, func(v value.Value) bool { return !value.Truthy(v) })
	if len(given) > 1 {
		return "", f.failAt("formatter", "serializer cannot be used together with formatter")
	}
	name, err := f.rt.PyStr(append(given, f.text("yaml"))[0])
	return strings.ToLower(name), err
}

// dataset is the data to write, and the argument that gave it.
func (f *fileState) dataset() (argument string, data value.Value, err error) {
	argument, data = "dataset", f.arg("dataset")
	if key := f.arg("dataset_pillar"); value.Truthy(key) {
		argument = "dataset_pillar"
		if value.Truthy(data) {
			return "", nil, f.failAt(argument, "dataset cannot be used together with dataset_pillar")
		}
		data, err = f.pillarGet(value.ArgsOf(key), !f.rt.States.Files.MasksDataset)
	}
	if err == nil && value.IsNone(data) {
		err = f.failAt(argument, "neither dataset nor dataset_pillar gives any data")
	}
	return argument, data, f.placed(argument, err)
}

// serializerOptions is the state's own defaults for a format, then its serializer_opts.
func (f *fileState) serializerOptions(format string) []value.Keyword {
	options := &value.Dict{}
	encodes := value.Truthy(f.arg("encoding"))
	switch format {
	case "yaml":
		options.Set(value.Str("default_flow_style"), value.Bool(false))
		if encodes {
			options.Set(value.Str("allow_unicode"), value.Bool(true))
		}
	case "json":
		options.Set(value.Str("indent"), value.Int(2))
		options.Set(value.Str("separators"), value.Pair(f.text(","), f.text(": ")))
		options.Set(value.Str("sort_keys"), value.Bool(true))
		if encodes {
			options.Set(value.Str("ensure_ascii"), value.Bool(false))
		}
	}
	if f.rt.States.Files.SerializerOptions {
		options.Update(repack(itemsOf(f.arg("serializer_opts"))))
	}
	var keywords []value.Keyword
	for name, v := range options.All() {
		keywords = append(keywords, value.Keyword{Name: f.show(name), Value: v})
	}
	return keywords
}

// repack makes one map of a list of names and single pairs. Salt ignores the whole of any other list.
func repack(items []value.Value) *value.Dict {
	packed := &value.Dict{}
	for _, item := range items {
		switch {
		case dictOf(item).Len() == 1:
			packed.Set(firstPair(item))
		case isScalar(item) && item != value.None:
			packed.Set(item, value.None)
		default:
			return nil
		}
	}
	return packed
}
