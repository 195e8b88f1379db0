package saltfn

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/serialize"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

func slsutilFunctions() []function {
	inTree := value.Params{"path", "saltenv?"}
	return []function{
		{name: "slsutil.update", params: value.Params{"dest", "upd", "recursive_update?", "merge_lists?"}, run: slsutilUpdate},
		{name: "slsutil.merge", params: value.Params{"obj_a", "obj_b", "strategy?", "renderer?", "merge_lists?"}, run: slsutilMerge},
		{name: "slsutil.merge_all", params: value.Params{"lst", "strategy?", "renderer?", "merge_lists?"}, run: slsutilMergeAll},
		{name: "slsutil.renderer", params: value.Params{"path?", "string?", "default_renderer?", "**"}, run: slsutilRenderer},
		{name: "slsutil.serialize", params: value.Params{"serializer", "obj", "**"}, run: serializing(serialize.DumpValue)},
		{name: "slsutil.deserialize", params: value.Params{"serializer", "stream_or_string", "**"}, run: serializing(serialize.Load)},
		{name: "slsutil.boolstr", params: value.Params{"value", "true?", "false?"}, run: slsutilBoolstr},
		{name: "slsutil.file_exists", params: inTree, run: existence((*Minion).hasFile)},
		{name: "slsutil.dir_exists", params: inTree, run: existence((*Minion).hasDir)},
		{name: "slsutil.path_exists", params: inTree, run: existence((*Minion).hasPath)},
		{name: "slsutil.findup", params: value.Params{"startpath", "filenames", "saltenv?"}, run: slsutilFindup},
		{
			name: "slsutil.banner", run: slsutilBanner,
			params: value.Params{"width?", "commentchar?", "borderchar?", "blockstart?", "blockend?", "title?", "text?", "newline?"},
		},
	}
}

func slsutilUpdate(m *Minion, args value.Args) (value.Value, error) {
	r := reader{Args: args}
	options := saltdata.UpdateOptions{Shallow: !r.flag(2, true), MergeLists: r.flag(3, false)}
	if r.err != nil {
		return nil, r.err
	}
	return saltdata.Update(m.Runtime, args.At(0), args.At(1), options)
}

// strategyAt reads the strategy, renderer and merge_lists arguments, which start at index.
func strategyAt(args value.Args, index int) (saltdata.Strategy, error) {
	given := args.Or(index, value.Str("smart"))
	if undefined, ok := given.(*value.Undefined); ok && !undefined.Lenient {
		return saltdata.Strategy{}, undefined.Fail()
	}
	r := reader{Args: args}
	strategy := saltdata.Strategy{MergeLists: r.flag(index+2, false)}
	strategy.Name, _ = value.AsString(given)
	switch strategy.Name {
	case "smart":
		strategy.Renderer = r.text(index+1, "the renderer", "yaml")
	case "":
		// An unknown strategy acts as none does.
		strategy.Name = "none"
	}
	return strategy, r.err
}

func slsutilMerge(m *Minion, args value.Args) (value.Value, error) {
	strategy, err := strategyAt(args, 2)
	if err != nil {
		return nil, err
	}
	return saltdata.Merge(m.Runtime, args.At(0), args.At(1), strategy)
}

func slsutilMergeAll(m *Minion, args value.Args) (value.Value, error) {
	strategy, err := strategyAt(args, 1)
	if err != nil {
		return nil, err
	}
	layers, err := m.Runtime.Collect(args.At(0))
	if err != nil {
		return nil, err
	}
	return saltdata.MergeEach(m.Runtime, layers, strategy)
}

// serializing is slsutil.serialize or slsutil.deserialize.
func serializing(translate func(*value.Runtime, string, value.Value, []value.Keyword) (value.Value, error)) body {
	return func(m *Minion, args value.Args) (value.Value, error) {
		format, err := convert.Text(args.At(0), "the name of a serializer")
		if err != nil {
			return nil, err
		}
		options := slices.DeleteFunc(slices.Clone(args.Keywords), func(k value.Keyword) bool { return strings.HasPrefix(k.Name, "__") })
		return translate(m.Runtime, format, args.At(1), options)
	}
}

func slsutilBoolstr(_ *Minion, args value.Args) (value.Value, error) {
	truth, err := args.Flag(0, false)
	if truth {
		return args.Or(1, value.Str("true")), nil
	}
	return args.Or(2, value.Str("false")), err
}
