package builtins

import (
	"cmp"
	"math"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/textwrap"
	"github.com/saltrender/saltrender/internal/python/value"
)

func wrapWholeText(rt *value.Runtime, args value.Args) (value.Value, error) {
	lineEnd := args.At(3)
	if given, err := value.Truth(lineEnd); err != nil {
		return nil, err
	} else if !given {
		lineEnd = rt.Native(rt.Env.Newline)
	}
	if _, err := convert.Text(args.At(0), "wordwrap: the input"); err != nil {
		return nil, err
	}
	return wrapText(rt, args.At(0), args, lineEnd, textwrap.AfterHyphenatedWords)
}

func wrapEachLine(rt *value.Runtime, args value.Args) (value.Value, error) {
	lineEnd, hyphens := args.At(3), args.Or(4, value.Bool(true))
	if value.IsNone(lineEnd) {
		lineEnd = rt.Native(rt.Env.Newline)
	}
	lines, err := linesOf(rt, "wordwrap: the input", args.At(0))
	if err != nil {
		return nil, err
	}
	breaks := textwrap.AtSpaces
	if value.Truthy(hyphens) {
		// Python asks "is True" in one place and only for truth in another.
		breaks = Either(hyphens == value.Bool(true), textwrap.BetweenHyphenatedLetters, textwrap.AtHyphensOfLongWords)
	}
	wrapped := make([]value.Value, len(lines))
	for i, line := range lines {
		if wrapped[i], err = wrapText(rt, line, args, lineEnd, breaks); err != nil {
			return nil, err
		}
	}
	return joinLines(rt, lineEnd, wrapped)
}

// wrapText wraps one string to the width and break_long_words of wordwrap's arguments.
func wrapText(rt *value.Runtime, input value.Value, args value.Args, lineEnd value.Value, breaks textwrap.Breaks) (value.Value, error) {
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
	lines, hadLongWord := textwrap.Wrap(text, textwrap.Options{
		Width:        longest,
		CutLongWords: value.Truthy(args.Or(2, value.Bool(true))),
		Breaks:       breaks,
		Bytewise:     bytewise,
	})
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
