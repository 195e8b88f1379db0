package builtins

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// generatorFilters regroup items. Like Python's generators they do nothing, not even fail, until walked.
func generatorFilters() []value.Builtin {
	return []value.Builtin{
		Define("batch", batchFilter, "value", "linecount", "fill_with?"),
		Define("slice", sliceFilter, "value", "slices", "fill_with?"),
		Define("items", itemsFilter, "value"),
	}
}

// producer gives a generator's next item, or nil after the last.
type producer func() (value.Value, error)

func produceNothing() (value.Value, error) { return nil, nil }

// lazily makes a generator that calls start when its first item is asked for.
func lazily(rt *value.Runtime, start func() (producer, error)) *value.Generator {
	var next producer
	running := false
	return &value.Generator{Class: "generator", Yield: func() (item value.Value, err error) {
		if running {
			return nil, value.ValueError.New("generator already executing")
		}
		// Generators can be stacked on each other without end.
		if err := rt.Budget.Enter(); err != nil {
			return nil, err
		}
		running = true
		if next == nil {
			next, err = start()
		}
		if err == nil {
			item, err = next()
		}
		running = false
		rt.Budget.Leave()
		if item == nil || err != nil {
			next = produceNothing
			return nil, err
		}
		return item, nil
	}}
}

func itemsFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	input := args.At(0)
	return lazily(rt, func() (producer, error) {
		if value.IsUndefined(input) {
			return produceNothing, nil
		}
		if !isMapping(input) {
			return nil, convert.WrongType(input, "items: the input", "a mapping")
		}
		view, err := rt.CallMethod(input, "items")
		if err != nil {
			return nil, err
		}
		pairs, err := rt.Iterate(view)
		if err != nil {
			return nil, err
		}
		return pairs.Next, nil
	}), nil
}

func batchFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	b := &batcher{rt: rt, size: args.At(1), filler: args.At(2)}
	input := args.At(0)
	return lazily(rt, func() (next producer, err error) {
		b.items, err = rt.Iterate(input)
		return b.next, err
	}), nil
}

// batcher gives a row only once it has read the item after it, as Jinja's does.
type batcher struct {
	rt           *value.Runtime
	items        value.Iterator // nil after the last
	size, filler value.Value
	row          []value.Value
}

func (b *batcher) next() (value.Value, error) {
	for b.items != nil {
		item, err := b.items.Next()
		if err != nil {
			return nil, err
		}
		if item == nil {
			b.items = nil
			return b.lastRow()
		}
		full, err := b.rt.Equal(value.Int(len(b.row)), b.size)
		if err != nil {
			return nil, err
		}
		if full {
			row := value.NewList(b.row...)
			b.row = []value.Value{item}
			return row, nil
		}
		b.row = append(b.row, item)
		if err := b.rt.Budget.AllowItems(len(b.row)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (b *batcher) lastRow() (value.Value, error) {
	if len(b.row) == 0 {
		return nil, nil
	}
	row := value.NewList(b.row...)
	if value.IsNone(b.filler) {
		return row, nil
	}
	if short, err := b.rt.Compare(value.Lt, value.Int(row.Len()), b.size); !short || err != nil {
		return row, err
	}
	size, err := RequireInt("batch: linecount", b.size)
	if err == nil {
		err = b.rt.Budget.AllowItems(size)
	}
	if err != nil {
		return nil, err
	}
	row.Append(slices.Repeat([]value.Value{b.filler}, size-row.Len())...)
	return row, nil
}

func sliceFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	input, count, filler := args.At(0), args.At(1), args.At(2)
	return lazily(rt, func() (producer, error) {
		items, err := collectCopy(rt, input)
		if err != nil {
			return nil, err
		}
		columns, err := RequireInt("slice: slices", count)
		if err != nil {
			return nil, err
		}
		if columns == 0 {
			return nil, value.ZeroDivisionError.New("slice: division by zero slices")
		}
		return dealColumns(items, columns, filler), rt.Budget.AllowItems(columns)
	}), nil
}

// dealColumns cuts items into even runs. The first take what is left over, and the others the filler.
func dealColumns(items []value.Value, columns int, filler value.Value) producer {
	height, taller, dealt := len(items)/columns, len(items)%columns, 0
	return func() (value.Value, error) {
		dealt++
		if dealt > columns {
			return nil, nil
		}
		size := height + Either(dealt <= taller, 1, 0)
		column := value.NewList(items[:size:size]...)
		items = items[size:]
		if dealt > taller && !value.IsNone(filler) {
			column.Append(filler)
		}
		return column, nil
	}
}
