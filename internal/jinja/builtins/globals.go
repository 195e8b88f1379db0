package builtins

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// jinjaGlobals are the functions that every template can call.
func jinjaGlobals() []value.Builtin {
	return []value.Builtin{
		Define("cycler", newCycler, "*"),
		Define("joiner", newJoiner, "sep?"),
		Define("range", newRange, "*", "/"),
		{Name: "lipsum", Params: value.Params{"n?", "html?", "min?", "max?"}, Run: lipsum, Impure: true},
		Define("namespace", newNamespace, "*", "**"),
	}
}

func newRange(rt *value.Runtime, args value.Args) (value.Value, error) {
	numbers, err := rt.NewRange(args.Positional...)
	if err != nil {
		return nil, err
	}
	const most = 100_000
	if rt.Templates.Sandboxed && numbers.Len() > most {
		return nil, value.OverflowError.New("range too big: Jinja's sandbox allows at most %d items", most)
	}
	return numbers, nil
}

func newNamespace(rt *value.Runtime, args value.Args) (value.Value, error) {
	attributes, err := rt.ToDict(value.Plain, args)
	return &value.Namespace{Attrs: attributes}, err
}

// cycler gives its items in turn, for ever.
type cycler struct {
	items    *value.Tuple
	position int
}

func newCycler(_ *value.Runtime, args value.Args) (value.Value, error) {
	if len(args.Positional) == 0 {
		return nil, value.RuntimeError.New("cycler: at least one item has to be provided")
	}
	return &cycler{items: value.NewTuple(slices.Clone(args.Positional)...)}, nil
}

func (*cycler) Type() string { return "Cycler" }

// Attr implements value.HasAttrs.
func (c *cycler) Attr(_ *value.Runtime, name string) (value.Value, error) {
	switch name {
	case "current":
		return c.items.Items[c.position], nil
	case "items":
		return c.items, nil
	case "pos":
		return value.Int(c.position), nil
	case "next":
		return &value.Builtin{Name: name, Run: c.next}, nil
	case "reset":
		return &value.Builtin{Name: name, Run: c.reset}, nil
	}
	return nil, nil
}

func (c *cycler) next(*value.Runtime, value.Args) (value.Value, error) {
	item := c.items.Items[c.position]
	c.position = (c.position + 1) % c.items.Len()
	return item, nil
}

func (c *cycler) reset(*value.Runtime, value.Args) (value.Value, error) {
	c.position = 0
	return value.None, nil
}

// joiner gives its separator on every call but the first.
type joiner struct {
	separator value.Value
	used      bool
}

func newJoiner(_ *value.Runtime, args value.Args) (value.Value, error) {
	return &joiner{separator: args.Or(0, value.Str(", "))}, nil
}

func (*joiner) Type() string { return "Joiner" }

// Call implements value.Callable.
func (j *joiner) Call(_ *value.Runtime, args value.Args) (value.Value, error) {
	if len(args.Positional)+len(args.Keywords) > 0 {
		return nil, value.TypeError.New("a joiner takes no arguments")
	}
	if !j.used {
		j.used = true
		return value.Str(""), nil
	}
	return j.separator, nil
}

// Attr implements value.HasAttrs.
func (j *joiner) Attr(_ *value.Runtime, name string) (value.Value, error) {
	switch name {
	case "sep":
		return j.separator, nil
	case "used":
		return value.Bool(j.used), nil
	}
	return nil, nil
}
