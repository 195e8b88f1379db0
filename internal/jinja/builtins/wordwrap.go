package builtins

import (
	"cmp"
	"math"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/textwrap"
	"github.com/saltrender/saltrender/internal/python/value"
)

// lineEndOf is wordwrap's wrapstring.
func lineEndOf(rt *value.Runtime, args value.Args) (value.Value, error) {
	given, err := args.Flag(3, false)
	if given || rt.Builtins.EmptyWrapstringCounts && !value.IsNone(args.At(3)) {
		return args.At(3), nil
	}
	return rt.Native(rt.Env.Newline), err
}

func wrapWholeText(rt *value.Runtime, args value.Args) (value.Value, error) {
	lineEnd, err := lineEndOf(rt, args)
	if err == nil {
		_, err = convert.Text(args.At(0), "wordwrap: the input")
	}
	if err != nil {
		return nil, err
	}
	return wrapText(rt, args.At(0), args, lineEnd)
}

func wrapEachLine(rt *value.Runtime, args value.Args) (value.Value, error) {
	lineEnd, err := lineEndOf(rt, args)
	if err != nil {
		return nil, err
	}
	lines, err := linesOf(rt, "wordwrap: the input", args.At(0))
	if err != nil {
		return nil, err
	}
	wrapped := make([]value.Value, len(lines))
	for i, line := range lines {
		if wrapped[i], err = wrapText(rt, line, args, lineEnd); err != nil {
			return nil, err
		}
	}
	return joinLines(rt, lineEnd, wrapped)
}

// wrapOptions reads break_long_words and break_on_hyphens.
func wrapOptions(rt *value.Runtime, args value.Args) textwrap.Options {
	hyphens, python := args.Or(4, value.Bool(true)), rt.Python.Library
	options := textwrap.Options{
		CutLongWords: value.Truthy(args.Or(2, value.Bool(true))),
		CutAtHyphens: python.CutsAtHyphens && value.Truthy(hyphens),
		TrimFullLine: python.TrimsBeforeLongWord,
	}
	// Python asks only for truth above, but "is True" here.
	if hyphens == value.Bool(true) {
		options.Breaks = Either(python.WrapsBetweenLetters, textwrap.BetweenHyphenatedLetters, textwrap.AfterHyphenatedWords)
	}
	return options
}

// wrapText wraps one string by wordwrap's arguments.
func wrapText(rt *value.Runtime, input value.Value, args value.Args, lineEnd value.Value) (value.Value, error) {
	text, _ := value.AsString(input)
	width := args.Or(1, value.Int(79))
	narrow, err := rt.Compare(value.Le, width, value.Int(0))
	switch {
	case err != nil:
		return nil, err
	case narrow:
		return nil, value.ValueError.New("wordwrap: invalid width (must be > 0)")
	case text == "":
		return joinLines(rt, lineEnd, nil)
	case !value.IsNumber(width):
		return nil, convert.WrongType(width, "wordwrap: width", "a number")
	}
	columns, err := floatOf(rt, width)
	if err != nil || math.IsNaN(columns) {
		return nil, cmp.Or(err, error(value.ValueError.New("wordwrap: the width is not a number")))
	}
	longest := int(max(1, min(float64(len(text)), columns)))
	if err := rt.Budget.AllowItems(len(text) / longest); err != nil {
		return nil, err
	}
	_, bytewise := input.(value.ByteStr)
	options := wrapOptions(rt, args)
	options.Width, options.Bytewise = longest, bytewise
	lines, hadLongWord := textwrap.Wrap(text, options)
	if hadLongWord {
		// Only now does Python look at break_long_words, and use the width as an index.
		cut, err := args.Flag(2, true)
		if _, isFloat := width.(value.Float); cut && isFloat && columns >= 1 {
			err = convert.WrongType(width, "wordwrap: the width at which a word is cut", "an integer")
		}
		if err != nil {
			return nil, err
		}
	}
	asLine := func(line string) value.Value {
		return Either[value.Value](bytewise, value.ByteStr(line), value.Str(line))
	}
	return joinLines(rt, lineEnd, value.ListOf(lines, asLine).Items)
}

func joinLines(rt *value.Runtime, lineEnd value.Value, lines []value.Value) (value.Value, error) {
	if _, err := convert.Text(lineEnd, "wordwrap: wrapstring"); err != nil {
		return nil, err
	}
	return rt.CallMethod(lineEnd, "join", value.NewList(lines...))
}
