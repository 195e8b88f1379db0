package builtins

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// layoutFilters fit text to a width.
func layoutFilters(d *dialect.Dialect) []value.Builtin {
	indent := []string{"s", "width?", "first?", "blank?", "indentfirst?"}
	return []value.Builtin{
		Define("center", centerFilter, "value", "width?"),
		Either(d.Builtins.IndentKeepsLines,
			Define("indent", indentKeepingLines, Either(d.Builtins.IndentfirstKeyword, indent, indent[:4])...),
			Define("indent", indentEveryLine, "s", "width?", "indentfirst?")),
		Either(d.Builtins.TruncateHasLeeway,
			Define("truncate", truncateFilter, "s", "length?", "killwords?", "end?", "leeway?"),
			Define("truncate", truncateFilter, "s", "length?", "killwords?", "end?")),
		Either(d.Builtins.WrapsEachLine,
			Define("wordwrap", wrapEachLine, "s", "width?", "break_long_words?", "wrapstring?", "break_on_hyphens?"),
			Define("wordwrap", wrapWholeText, "s", "width?", "break_long_words?", "wrapstring?")),
	}
}

func centerFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	v := args.At(0)
	if markup, ok := v.(value.Markup); ok && !rt.Builtins.CenterKeepsMarkup {
		v = value.Str(markup)
	}
	return callOnText(rt, v, "center", args.Or(1, value.Int(80)))
}

// linesOf is Python's v.splitlines().
func linesOf(rt *value.Runtime, subject string, v value.Value) ([]value.Value, error) {
	if _, err := convert.Text(v, subject); err != nil {
		return nil, err
	}
	lines, err := rt.CallMethod(v, "splitlines")
	if err != nil {
		return nil, err
	}
	return rt.Collect(lines)
}

// indentation is how to indent a text.
type indentation struct {
	margin       string
	first, blank bool // whether the first line, and blank ones after it, get the margin
}

func marginOf(rt *value.Runtime, width value.Value) (string, error) {
	count, err := RequireInt("indent: width", width)
	if err == nil {
		err = rt.Budget.AllowBytes(count)
	}
	if err != nil {
		return "", err
	}
	return strings.Repeat(" ", max(count, 0)), nil
}

func (in indentation) apply(rt *value.Runtime, text value.Value) (string, error) {
	lines, err := linesOf(rt, "indent: the input", text)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	whole, _ := value.AsString(text)
	out.Grow(min(len(whole)+len(lines)*len(in.margin), rt.Budget.Limits.Bytes))
	if in.first {
		out.WriteString(in.margin)
	}
	for i, item := range lines {
		line, err := rt.Env.Text(item)
		if err == nil {
			err = rt.Budget.AllowBytes(out.Len() + len(in.margin) + len(line))
		}
		if err != nil {
			return "", err
		}
		if i > 0 {
			out.WriteByte('\n')
			out.WriteString(Either(in.blank || line != "", in.margin, ""))
		}
		out.WriteString(line)
	}
	return out.String(), nil
}

func indentEveryLine(rt *value.Runtime, args value.Args) (value.Value, error) {
	margin, err := marginOf(rt, args.Or(1, value.Int(4)))
	if err != nil {
		return nil, err
	}
	first, err := args.Flag(2, false)
	if err != nil {
		return nil, err
	}
	return textResult(indentation{margin: margin, first: first, blank: true}.apply(rt, args.At(0)))
}

func indentKeepingLines(rt *value.Runtime, args value.Args) (value.Value, error) {
	input := args.At(0)
	in, err := indentationOf(rt, args)
	if err != nil {
		return nil, err
	}
	text, err := convert.Text(input, "indent: the input")
	if err == nil && HasType[value.ByteStr](input) {
		text, err = rt.Unicode(input)
	}
	if err != nil {
		return nil, err
	}
	// The added newline keeps a final empty line.
	text, err = in.apply(rt, value.Str(text+"\n"))
	if !HasType[value.Markup](input) || rt.Builtins.IndentEscapesMarkup && in.blank {
		return value.Str(text), err
	}
	if first, rest, several := strings.Cut(text, "\n"); several && rt.Builtins.IndentEscapesMarkup {
		text = first + "\n" + value.EscapeHTML(rest)
	}
	return value.Markup(text), err
}

func indentationOf(rt *value.Runtime, args value.Args) (in indentation, err error) {
	width := args.Or(1, value.Int(4))
	margin, isString := value.AsString(width)
	switch {
	case !isString || !rt.Builtins.IndentByText:
		in.margin, err = marginOf(rt, width)
	case isEscaped(width) && !isEscaped(args.At(0)):
		err = value.Unsupported.New("indenting plain text by Markup, which escapes parts of it, is not supported")
	default:
		in.margin = margin
	}
	if err == nil {
		in.first, err = args.Flag(Either(value.IsNone(args.At(4)), 2, 4), false)
	}
	if err == nil {
		in.blank, err = args.Flag(3, false)
	}
	return in, err
}

// truncateFilter works with Python's operators, since it takes any sequence and Markup escapes its ending.
func truncateFilter(rt *value.Runtime, args value.Args) (value.Value, error) {
	input, length, ending := args.At(0), args.Or(1, value.Int(255)), args.Or(3, rt.Native("..."))
	longest, err := longestUncut(rt, length, ending, args.At(4))
	if err != nil {
		return nil, err
	}
	size, err := rt.Length(input)
	if err != nil {
		return nil, err
	}
	if fits, err := rt.Compare(value.Le, value.Int(size), longest); fits || err != nil {
		return input, err
	}
	midWord, err := args.Flag(2, false)
	if err != nil {
		return nil, err
	}
	limit, err := RequireInt("truncate: length", length)
	if err != nil {
		return nil, err
	}
	endingSize, err := rt.Length(ending)
	if err != nil {
		return nil, err
	}
	kept, err := rt.Slice(input, nil, value.Int(limit-endingSize), nil)
	if err == nil && !midWord {
		kept, err = dropLastWord(rt, kept, limit)
	}
	if err != nil {
		return nil, err
	}
	return rt.Operate(value.Add, kept, ending)
}

// longestUncut is the length up to which truncate leaves its input alone.
func longestUncut(rt *value.Runtime, length, ending, leeway value.Value) (value.Value, error) {
	if !rt.Builtins.TruncateHasLeeway {
		return length, nil
	}
	if value.IsNone(leeway) {
		leeway = value.Int(5)
	}
	endingSize, err := rt.Length(ending)
	if err == nil {
		err = requireAtLeast(rt, "truncate: expected length", length, endingSize)
	}
	if err == nil {
		err = requireAtLeast(rt, "truncate: expected leeway", leeway, 0)
	}
	if err != nil {
		return nil, err
	}
	return rt.Operate(value.Add, length, leeway)
}

func requireAtLeast(rt *value.Runtime, subject string, v value.Value, least int) error {
	if enough, err := rt.Compare(value.Ge, v, value.Int(least)); enough || err != nil {
		return err
	}
	return value.ValueError.New("%s >= %d", subject, least)
}

func dropLastWord(rt *value.Runtime, v value.Value, limit int) (value.Value, error) {
	text, err := convert.Text(v, "truncate: the input")
	if err != nil {
		return nil, err
	}
	if space := strings.LastIndexByte(text, ' '); space >= 0 {
		text = text[:space]
	}
	size, err := rt.Length(rt.StringLike(v, text))
	if size < limit && !rt.Builtins.TruncateHasLeeway {
		text += " "
	}
	return rt.StringLike(v, text), err
}
