package saltfilters

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// saltIterationFilters are Python's zip and itertools, whose results are lazy.
func saltIterationFilters() []value.Builtin {
	return []value.Builtin{
		builtins.Define("zip", saltZip, "*", "**"),
		builtins.Define("zip_longest", saltZipLongest, "*", "**"),
		builtins.Define("compress", saltCompress, "data", "selectors"),
		builtins.Define("product", saltProduct, "*", "**"),
		builtins.Define("permutations", saltPermutations, "iterable", "r?"),
		builtins.Define("combinations", saltCombinations("combinations", 1), "iterable", "r"),
		builtins.Define("combinations_with_replacement", saltCombinations("combinations_with_replacement", 0), "iterable", "r"),
	}
}

// saltOnlyKeyword is the one keyword argument that a filter of any number of inputs takes.
func saltOnlyKeyword(args value.Args, name string, fallback value.Value) (value.Value, error) {
	for _, keyword := range args.Keywords {
		if keyword.Name != name {
			return nil, value.TypeError.New("unexpected keyword argument '%s': the only one is '%s'", keyword.Name, name).WithKind(source.UnknownKeyword)
		}
		fallback = keyword.Value
	}
	return fallback, nil
}

// saltTuples is a generator of the rows that next makes until it returns none.
// Their items count together against the limit, since a short template can ask for billions.
func saltTuples(rt *value.Runtime, class string, next func() ([]value.Value, error)) *value.Generator {
	made, ended := 0, false
	return &value.Generator{Class: class, Yield: func() (value.Value, error) {
		if ended {
			return nil, nil
		}
		row, err := next()
		ended = row == nil || err != nil
		if ended {
			return nil, err
		}
		made += len(row)
		return value.NewTuple(row...), rt.Budget.AllowItems(made)
	}}
}

func saltIterators(rt *value.Runtime, inputs []value.Value) (iterators []value.Iterator, err error) {
	iterators = make([]value.Iterator, len(inputs))
	for i := 0; i < len(inputs) && err == nil; i++ {
		iterators[i], err = rt.Iterate(inputs[i])
	}
	return iterators, err
}

// saltDraw takes the next item of each iterator, up to the first that has none unless all are asked.
func saltDraw(rt *value.Runtime, iterators []value.Iterator, askAll bool) (row []value.Value, drawn int, err error) {
	if err := rt.Budget.Enter(); err != nil {
		return nil, 0, err
	}
	defer rt.Budget.Leave()
	row = make([]value.Value, len(iterators))
	for i, iterator := range iterators {
		row[i], err = iterator.Next()
		if err != nil || row[i] == nil && !askAll {
			break
		}
		if row[i] != nil {
			drawn++
		}
	}
	return row, drawn, err
}

func saltZip(rt *value.Runtime, args value.Args) (value.Value, error) {
	option, err := saltOnlyKeyword(args, "strict", value.Bool(false))
	if err != nil {
		return nil, err
	}
	iterators, err := saltIterators(rt, args.Positional)
	return saltTuples(rt, "zip", func() ([]value.Value, error) {
		strict := value.Truthy(option)
		row, drawn, err := saltDraw(rt, iterators, strict)
		switch {
		case err == nil && drawn == len(row):
			return row, nil
		case err == nil && drawn > 0 && strict:
			err = value.ValueError.New("the arguments of zip differ in length")
		}
		return nil, err
	}), err
}

func saltZipLongest(rt *value.Runtime, args value.Args) (value.Value, error) {
	filler, err := saltOnlyKeyword(args, "fillvalue", value.None)
	if err != nil {
		return nil, err
	}
	iterators, err := saltIterators(rt, args.Positional)
	return saltTuples(rt, "zip_longest", func() ([]value.Value, error) {
		row, drawn, err := saltDraw(rt, iterators, true)
		if drawn == 0 {
			return nil, err
		}
		for i := range row {
			row[i] = cmp.Or(row[i], filler)
		}
		return row, err
	}), err
}

func saltCompress(rt *value.Runtime, args value.Args) (value.Value, error) {
	iterators, err := saltIterators(rt, args.Positional)
	return &value.Generator{Class: "compress", Yield: func() (value.Value, error) {
		for {
			row, drawn, err := saltDraw(rt, iterators, false)
			if drawn < len(iterators) {
				return nil, err
			}
			if selected, err := value.Truth(row[1]); selected || err != nil {
				return row[0], err
			}
		}
	}}, err
}

// saltArrangements yields the items that indexes pick, column by column, for as long as advance can move them on.
func saltArrangements(rt *value.Runtime, class string, pools [][]value.Value, indexes []int, advance func() bool) value.Value {
	started := false
	return saltTuples(rt, class, func() ([]value.Value, error) {
		if started && !advance() {
			return nil, nil
		}
		started = true
		row := make([]value.Value, len(indexes))
		for column, index := range indexes {
			pool := pools[column%len(pools)]
			if index >= len(pool) {
				return nil, nil
			}
			row[column] = pool[index]
		}
		return row, rt.Budget.Step()
	})
}

// saltPools is a snapshot of each input, and how many times a row draws on them.
func saltPools(rt *value.Runtime, inputs []value.Value, times value.Value) (pools [][]value.Value, count int, err error) {
	for _, input := range inputs {
		pool, err := rt.Collect(input)
		if err != nil {
			return nil, 0, err
		}
		pools = append(pools, slices.Clone(pool))
	}
	if times == nil {
		return pools, len(pools[0]), nil
	}
	count, err = builtins.RequireInt("the number of items", times)
	if err == nil && count < 0 {
		err = value.ValueError.New("the number of items cannot be negative")
	}
	return pools, count, cmp.Or(err, rt.Budget.AllowItems(count), rt.Budget.AllowItems(count*len(pools)))
}

func saltProduct(rt *value.Runtime, args value.Args) (value.Value, error) {
	repeat, err := saltOnlyKeyword(args, "repeat", value.Int(1))
	if err != nil {
		return nil, err
	}
	if count, ok := value.AsInt(repeat); ok && count == 0 {
		args.Positional = nil
	}
	pools, count, err := saltPools(rt, args.Positional, repeat)
	if err != nil {
		return nil, err
	}
	indexes := make([]int, count*len(pools))
	return saltArrangements(rt, "product", pools, indexes, func() bool {
		for column := range slices.Backward(indexes) {
			indexes[column]++
			if indexes[column] < len(pools[column%len(pools)]) {
				return true
			}
			indexes[column] = 0
		}
		return false
	}), nil
}

// saltCombinations keeps each index at least gap above the one before it.
func saltCombinations(class string, gap int) builtins.Body {
	return func(rt *value.Runtime, args value.Args) (value.Value, error) {
		pools, width, err := saltPools(rt, args.Positional[:1], args.At(1))
		if err != nil {
			return nil, err
		}
		indexes := make([]int, width)
		restart := func(column int) {
			for ; column < width; column++ {
				indexes[column] = indexes[column-1] + gap
			}
		}
		restart(1)
		return saltArrangements(rt, class, pools, indexes, func() bool {
			for column := range slices.Backward(indexes) {
				indexes[column]++
				if indexes[column]+gap*(width-1-column) < len(pools[0]) {
					restart(column + 1)
					return true
				}
			}
			return false
		}), nil
	}
}

func saltPermutations(rt *value.Runtime, args value.Args) (value.Value, error) {
	times := args.At(1)
	if times == value.None {
		times = nil
	}
	pools, width, err := saltPools(rt, args.Positional[:1], times)
	if err != nil {
		return nil, err
	}
	// The indexes that a row leaves unused follow it in rising order.
	order := make([]int, max(width, len(pools[0])))
	for i := range order {
		order[i] = i
	}
	return saltArrangements(rt, "permutations", pools, order[:width], func() bool {
		for column := width - 1; column >= 0; column-- {
			unused := order[column+1:]
			if next, _ := slices.BinarySearch(unused, order[column]); next < len(unused) {
				order[column], unused[next] = unused[next], order[column]
				return true
			}
			largest := order[column]
			order[column+copy(order[column:], unused)] = largest
		}
		return false
	}), nil
}
