package saltfn

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
)

func defaultsFunctions(d *dialect.Dialect) []function {
	update := value.Params{"dest", "defaults", "merge_lists?", "in_place?"}
	if d.Functions.DefaultsConvertNone {
		update = append(update, "convert_none?")
	}
	return []function{
		{name: "defaults.get", params: value.Params{"key", "default?"}, run: defaultsGet},
		{name: "defaults.merge", params: d.Functions.DefaultsMergeParams, run: defaultsMerge},
		{name: "defaults.update", params: update, run: defaultsUpdate},
		{
			name: "defaults.deepcopy", params: value.Params{"source"},
			run: func(m *Minion, args value.Args) (value.Value, error) { return m.Runtime.DeepCopy(args.At(0)) },
		},
	}
}

func defaultsGet(m *Minion, args value.Args) (value.Value, error) {
	key, err := convert.Text(args.At(0), "the key of defaults.get")
	if err != nil {
		return nil, err
	}
	formula, path, _ := strings.Cut(key, ":")
	defaults, err := m.formulaDefaults(formula)
	if err != nil || path == "" {
		return defaults, err
	}
	return m.lookUp(defaults, value.Str(path), args.At(1), nil)
}

// formulaDefaults loads, without rendering it, a formula's defaults.yaml or else its defaults.json.
func (m *Minion) formulaDefaults(formula string) (loaded value.Value, err error) {
	file, err := m.Files.Read("base", formula+"/defaults.yaml")
	if errors.Is(err, fs.ErrNotExist) {
		file, err = m.Files.Read("base", formula+"/defaults.json")
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return value.None, nil
	case err != nil:
		return nil, err
	case strings.HasSuffix(file.Name, ".json"):
		loaded, err = jsonio.Load(m.Runtime, source.Verbatim(file))
	case m.Runtime.Functions.DefaultsUseStockYAML:
		loaded, err = yamlio.Load(m.Runtime, source.Verbatim(file), yamlio.Stock)
	default:
		loaded, err = yamlio.Load(m.Runtime, source.Verbatim(file), yamlio.Safe)
	}
	if err == nil && !value.Truthy(loaded) {
		loaded = m.Runtime.NewDict(value.Plain)
	}
	return loaded, err
}

// mergeOptions is the options that defaults.merge and defaults.update share.
type mergeOptions struct{ mergeLists, inPlace, convertNone bool }

func (m *Minion) readMergeOptions(args value.Args, mergeLists bool) (mergeOptions, error) {
	r := reader{Args: args}
	options := mergeOptions{r.flag(2, mergeLists), r.flag(3, true), r.flag(4, m.Runtime.Functions.DefaultsConvertNone)}
	return options, r.err
}

func (m *Minion) noneAsMap(v value.Value, options mergeOptions) value.Value {
	if v == value.None && options.convertNone {
		return m.Runtime.NewDict(value.Plain)
	}
	return v
}

// destination is the map to change: the argument itself, or a copy.
func (m *Minion) destination(dest value.Value, options mergeOptions) (value.Value, error) {
	if options.inPlace {
		return dest, nil
	}
	return m.Runtime.DeepCopy(m.noneAsMap(dest, options))
}

func defaultsMerge(m *Minion, args value.Args) (value.Value, error) {
	options, err := m.readMergeOptions(args, false)
	if err != nil {
		return nil, err
	}
	return m.mergeInto(args.At(0), args.At(1), options)
}

func (m *Minion) mergeInto(dest, changes value.Value, options mergeOptions) (value.Value, error) {
	dest, err := m.destination(dest, options)
	if err != nil {
		return nil, err
	}
	return saltdata.Update(m.Runtime, dest, m.noneAsMap(changes, options), saltdata.UpdateOptions{MergeLists: options.mergeLists})
}

// defaultsUpdate lays each value of a map over its own copy of the defaults.
func defaultsUpdate(m *Minion, args value.Args) (value.Value, error) {
	options, err := m.readMergeOptions(args, true)
	if err != nil {
		return nil, err
	}
	dest, err := m.destination(args.At(0), options)
	if err != nil {
		return nil, err
	}
	nodes, ok := dest.(*value.Dict)
	if !ok {
		return nil, convert.WrongType(dest, "the first argument of defaults.update", "a map")
	}
	options.inPlace = false
	for name, node := range nodes.All() {
		if node, err = m.mergeInto(args.At(1), node, options); err != nil {
			return nil, err
		}
		nodes.Replace(name, node)
	}
	return nodes, nil
}
