package saltfilters

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/builtins"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// saltTextFilters convert, quote and parse strings.
func saltTextFilters() []value.Builtin {
	return []value.Builtin{
		{Name: "skip", Params: value.Params{"data"}, Run: func(*value.Runtime, value.Args) (value.Value, error) {
			return value.Str(""), nil
		}},
		builtins.Define("quote", saltQuote, "txt"),
		builtins.Define("path_join", saltPathJoin, "*", "**"),
		builtins.Define("str_to_num", saltToNum, "text"),
		builtins.Define("to_num", saltToNum, "text"),
		builtins.Define("human_to_bytes", saltHumanToBytes, "size", "default_unit?", "handle_metric?"),
		builtins.Define("to_snake_case", saltSnakeCase, "camel_input"),
		builtins.Define("to_camelcase", saltCamelCase, "snake_input", "uppercamel?"),
		builtins.Define("mysql_to_dict", saltMySQLTable, "data", "key"),
	}
}

const shellSafe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%_-+=:,./"

func saltQuote(rt *value.Runtime, args value.Args) (value.Value, error) {
	word := args.At(0)
	unsafe, err := saltNeedsQuotes(rt, word)
	if err != nil {
		return nil, err
	}
	if present, err := value.Truth(word); !present {
		return rt.Native("''"), err
	}
	if !unsafe {
		return word, nil
	}
	// Python's own operations matter here: Markup escapes the quotes that are added to it.
	quote := rt.Native("'")
	if word, err = rt.CallMethod(word, "replace", quote, rt.Native(`'"'"'`)); err == nil {
		word, err = rt.Operate(value.Add, quote, word)
	}
	if err != nil {
		return nil, err
	}
	return rt.Operate(value.Add, word, quote)
}

func saltNeedsQuotes(rt *value.Runtime, word value.Value) (bool, error) {
	text, isText := value.AsString(word)
	switch {
	case isText:
		return strings.Trim(text, shellSafe) != "", nil
	case rt.Python.Library.QuoteIterates:
		return saltAny(rt, word, func(item value.Value) (bool, error) {
			letter, _ := value.AsString(item)
			return len(letter) != 1 || !strings.Contains(shellSafe, letter), nil
		})
	case value.Truthy(word):
		return false, convert.WrongType(word, "the input of quote", "a string")
	}
	return false, nil
}

// saltPathJoin joins its parts even if a later one is absolute.
func saltPathJoin(rt *value.Runtime, args value.Args) (value.Value, error) {
	if _, err := saltOnlyKeyword(args, "use_posixpath", nil); err != nil {
		return nil, err
	}
	var joined strings.Builder
	native := rt.SaltFilters.NativeText
	for i, part := range args.Positional {
		if data, ok := part.(value.Bytes); ok {
			part = value.ByteStr(data)
		}
		text, err := convert.Text(part, "each part of a path")
		if err != nil {
			return nil, err
		}
		_, isBytes := part.(value.ByteStr)
		native = native && isBytes
		text = convert.NormalPath(text)
		if i > 0 {
			text = strings.TrimLeft(text, "/")
			if !strings.HasSuffix(joined.String(), "/") {
				joined.WriteByte('/')
			}
		}
		if err := rt.Budget.AllowBytes(joined.Len() + len(text)); err != nil {
			return nil, err
		}
		joined.WriteString(text)
	}
	if native {
		return rt.Native(convert.NormalPath(joined.String())), nil
	}
	text, err := rt.Decode(joined.String(), "utf-8", "strict")
	return value.Str(convert.NormalPath(text)), err
}

func saltToNum(rt *value.Runtime, args value.Args) (value.Value, error) {
	number, err := convert.ToNumber(rt, args.At(0))
	return cmp.Or(number, args.At(0)), err
}

func saltHumanToBytes(rt *value.Runtime, args value.Args) (value.Value, error) {
	size, err := rt.PyStr(args.At(0))
	if err != nil {
		return nil, err
	}
	size = strings.TrimFunc(size, value.IsSpace)
	unit := strings.TrimLeft(size, "0123456789.")
	digits := size[:len(size)-len(unit)]
	unit = strings.TrimLeftFunc(unit, value.IsSpace)
	if strings.Contains(unit, "\n") {
		return nil, value.ValueError.New("the size %q has more than one line", size)
	}
	if unit == "" {
		if unit, err = convert.Text(args.Or(1, value.Str("b")), "default_unit"); err != nil {
			return nil, err
		}
	}
	amount, err := convert.ToNumber(rt, value.Str(digits))
	factor := saltBytesIn(strings.ToLower(unit), value.Truthy(args.At(2)))
	if amount == nil || factor == nil || err != nil {
		return value.Int(0), err
	}
	if amount, err = rt.Operate(value.Mul, amount, value.FromBig(factor)); err != nil {
		return nil, err
	}
	return rt.ToInt(amount)
}

// saltBytesIn is the size of a unit such as k, kb or kib, or nil for an unknown one.
func saltBytesIn(unit string, metric bool) *big.Int {
	if unit == "b" {
		return big.NewInt(1)
	}
	for power, prefix := range "kmgtpezy" {
		suffix, found := strings.CutPrefix(unit, string(prefix))
		if found && (suffix == "" || suffix == "b" || suffix == "ib") {
			base := big.NewInt(1024)
			if metric && suffix == "b" {
				base.SetInt64(1000)
			}
			return base.Exp(base, big.NewInt(int64(power+1)), nil)
		}
	}
	return nil
}

func saltSnakeCase(rt *value.Runtime, args value.Args) (value.Value, error) {
	first, err := rt.Subscript(args.At(0), value.Int(0))
	if err != nil {
		return nil, err
	}
	letters, err := rt.Collect(args.At(0))
	if err != nil {
		return nil, err
	}
	// A letter that is not a string fails when it is lowered.
	is := func(i int, method string) bool {
		answer, _ := saltAsks(rt, letters[min(i, len(letters)-1)], method)
		return answer
	}
	var rest strings.Builder
	for i := 1; i < len(letters); i++ {
		if is(i, "isupper") && (is(i-1, "islower") || is(i+1, "islower")) {
			rest.WriteByte('_')
		}
		if err := saltWriteCased(rt, &rest, letters[i], "lower"); err != nil {
			return nil, err
		}
	}
	if first, err = rt.CallMethod(first, "lower"); err != nil {
		return nil, err
	}
	return rt.Operate(value.Add, first, value.Str(rest.String()))
}

func saltCamelCase(rt *value.Runtime, args value.Args) (value.Value, error) {
	words, err := saltParts(rt, args.At(0), "split", value.Str("_"))
	if err != nil {
		return nil, err
	}
	var rest strings.Builder
	for _, word := range words[1:] {
		if err := saltWriteCased(rt, &rest, word, "capitalize"); err != nil {
			return nil, err
		}
	}
	first := words[0]
	upper, err := args.Flag(1, false)
	if upper {
		first, err = rt.CallMethod(first, "capitalize")
	}
	if err != nil {
		return nil, err
	}
	return rt.Operate(value.Add, first, value.Str(rest.String()))
}

func saltWriteCased(rt *value.Runtime, out *strings.Builder, word value.Value, method string) error {
	cased, err := rt.CallMethod(word, method)
	if err != nil {
		return err
	}
	text, err := convert.Text(cased, "the input")
	out.WriteString(text)
	return err
}

// saltMySQLTable reads the lines of a table that the mysql client drew, into its rows by one column.
func saltMySQLTable(rt *value.Runtime, args value.Args) (value.Value, error) {
	rows := rt.NewDict(value.Plain)
	var headings []value.Value
	return rows, saltEach(rt, args.At(0), func(line value.Value) error {
		cells, err := saltMySQLCells(rt, line)
		switch {
		case cells == nil || err != nil:
			return err
		case len(headings) < 2:
			headings = cells.Items
			return nil
		case cells.Len() < len(headings)-1:
			return value.IndexError.New("a row of the table has fewer cells than its heading")
		}
		row := rt.NewDict(value.Plain)
		for i := 1; i < len(headings)-1; i++ {
			number, err := convert.ToNumber(rt, cells.Items[i])
			if err != nil {
				return err
			}
			row.Set(headings[i], cmp.Or(number, cells.Items[i]))
		}
		key, err := rt.Subscript(row, args.At(1))
		if err != nil {
			return err
		}
		return saltStore(rows, key, row)
	})
}

// saltMySQLCells is the cells of a line, or nil for a blank line or a rule.
func saltMySQLCells(rt *value.Runtime, line value.Value) (*value.List, error) {
	text, _ := value.AsString(line)
	if present, err := value.Truth(line); !present || strings.HasPrefix(text, "+") {
		return nil, err
	}
	cells, err := rt.CallMethod(line, "split", convert.Literal(rt, "|"))
	if err != nil {
		return nil, err
	}
	return saltMap(rt, cells, func(cell value.Value) (value.Value, error) { return rt.CallMethod(cell, "strip") })
}
