package value

import (
	"html"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
)

func stringMethods(python dialect.Python, kind textKind) []Builtin {
	return slices.Concat(
		searchMethods(),
		splitMethods(python.SplitKeywords),
		caseMethods(python, kind),
		[]Builtin{
			textMethod("strip", stripper(true, true), "chars?"),
			textMethod("lstrip", stripper(true, false), "chars?"),
			textMethod("rstrip", stripper(false, true), "chars?"),
			withKeywords(python.CountKeyword, textMethod("replace", replace, "old", "new", "count?")),
			textMethod("join", join, "iterable"),
			textMethod("ljust", justifier('<'), "width", "fillchar?"),
			textMethod("rjust", justifier('>'), "width", "fillchar?"),
			textMethod("center", justifier('^'), "width", "fillchar?"),
			textMethod("zfill", zeroFill, "width"),
			withKeywords(python.SplitKeywords, textMethod("expandtabs", expandTabs, "tabsize?")),
			textMethod("removeprefix", remover(strings.TrimPrefix), "prefix"),
			textMethod("removesuffix", remover(strings.TrimSuffix), "suffix"),
		},
		only(kind != kindBytes,
			withKeywords(true, textMethod("format", formatMethod, "*", "**")),
			withKeywords(true, textMethod("encode", encodeMethod, "encoding?", "errors?"))),
		only(kind == kindBytes || python.ByteStrings, withKeywords(true, textMethod("decode", decodeMethod, "encoding?", "errors?"))),
		only(kind == kindBytes, textMethod("hex", func(c textCall) (Value, error) { return Str(encodeHex(c.text)), nil })),
		only(kind == kindBytes, unsupportedMethods("fromhex", "maketrans")...),
		only(kind.binary(), textMethod("translate", translateBytes, "table", "delete?")),
		only(!kind.binary(), textMethod("translate", translateText, "table")),
		only(!kind.binary(),
			textMethod("format_map", formatMap, "mapping"),
			textMethod("maketrans", makeTranslation, "x", "y?", "z?")),
		only(kind == kindMarkup, markupMethods()...),
	)
}

func markupMethods() []Builtin {
	return []Builtin{
		textMethod("escape", func(c textCall) (Value, error) { return c.rt.Env.Escape(c.args.At(1)) }, "s"),
		textMethod("unescape", func(c textCall) (Value, error) { return Str(html.UnescapeString(c.text)), nil }),
		method("striptags", func(rt *Runtime, args Args) (Value, error) {
			if filter := rt.Env.Library.Filters["striptags"]; filter != nil {
				return filter.Call(rt, args)
			}
			return nil, Unsupported.New("the method striptags needs the filter of that name")
		}),
	}
}

func (k textKind) trimLeft(text string, test func(rune) bool) string {
	for text != "" {
		r, size := k.first(text)
		if !test(r) {
			break
		}
		text = text[size:]
	}
	return text
}

func (k textKind) trimRight(text string, test func(rune) bool) string {
	for text != "" {
		r, size := k.last(text)
		if !test(r) {
			break
		}
		text = text[:len(text)-size]
	}
	return text
}

func stripper(left, right bool) func(textCall) (Value, error) {
	return func(c textCall) (Value, error) {
		chars, given := "", !IsNone(c.args.At(1))
		if given {
			chars = c.sought(c.args.At(1))
		}
		text, kind := c.text, c.kind
		strips := func(r rune) bool {
			var encoded [4]byte
			switch {
			case !given:
				return kind.isSpace(r)
			case kind.binary():
				return strings.IndexByte(chars, byte(r)) >= 0
			}
			return strings.Contains(chars, string(AppendRune(encoded[:0], r)))
		}
		c.fail(c.rt.Budget.spend(product(len(text), len(chars)/bytesPerStep)))
		if c.err != nil {
			return nil, c.err
		}
		if left {
			text = kind.trimLeft(text, strips)
		}
		if right {
			text = kind.trimRight(text, strips)
		}
		return c.result(text)
	}
}

func remover(trim func(text, affix string) string) func(textCall) (Value, error) {
	return func(c textCall) (Value, error) { return c.result(trim(c.text, c.operand(c.args.At(1)))) }
}

func replace(c textCall) (Value, error) {
	old, replacement := c.sought(c.args.At(1)), c.substitute(c.args.At(2))
	count, limit := c.kind.occurrences(c.text, old), c.integer(3, -1)
	if limit >= 0 {
		count = min(count, limit)
	}
	switch {
	case !c.allow(len(c.text) + product(count, len(replacement))):
		return nil, c.err
	case old != "":
		return c.result(strings.Replace(c.text, old, replacement, count))
	case c.text == "" && limit >= 0 && c.rt.Python.CountSkipsEmptyText:
		return c.result("")
	}
	var out strings.Builder
	rest := c.text
	for range count {
		next := c.kind.prefix(rest, 1)
		out.WriteString(replacement)
		out.WriteString(next)
		rest = rest[len(next):]
	}
	return c.result(out.String() + rest)
}

func join(c textCall) (Value, error) {
	items, err := c.rt.Collect(c.args.At(1))
	if err != nil {
		return nil, err
	}
	separator, size := c.text, 0
	if len(items) == 1 {
		c.text = ""
	}
	var few [8]string
	parts := few[:0]
	for i, item := range items {
		if _, kind, ok := textOf(item); c.kind != kindMarkup && (!ok || (kind == kindBytes) != (c.kind == kindBytes)) {
			return nil, TypeError.New("sequence item %d: expected %s instance, %s found", i, c.args.At(0).Type(), c.rt.TypeName(item)).About(c.args.At(0), item)
		}
		parts = append(parts, c.inserted(item))
		size += len(parts[i]) + len(separator)
		if c.err != nil {
			return nil, c.err
		}
		c.fail(c.rt.Budget.AllowBytes(size))
	}
	if _, wasBinary := c.args.At(0).(ByteStr); wasBinary && !c.kind.binary() {
		for _, item := range items {
			c.operand(item)
		}
	}
	if !c.allow(size) {
		return nil, c.err
	}
	return c.result(strings.Join(parts, separator))
}

func justifier(align rune) func(textCall) (Value, error) {
	return func(c textCall) (Value, error) {
		width, fill, kind := c.integer(1, 0), " ", c.kind
		if given := c.args.At(2); given != nil {
			fill = c.substitute(given)
			if c.kind != kind || kind.count(fill) != 1 {
				c.fail(TypeError.New("the fill character must be exactly one character, of the same type as the string"))
			}
		}
		padding := max(width, kind.count(c.text)) - kind.count(c.text)
		if !c.allow(len(c.text) + product(padding, len(fill))) {
			return nil, c.err
		}
		before := paddingBefore(align, padding)
		if align == '^' {
			before += padding & width & 1
		}
		return c.result(strings.Repeat(fill, before) + c.text + strings.Repeat(fill, padding-before))
	}
}

func paddingBefore(align rune, padding int) int {
	switch align {
	case '<':
		return 0
	case '^':
		return padding / 2
	}
	return padding
}

func zeroFill(c textCall) (Value, error) {
	length := c.kind.count(c.text)
	zeros := max(c.integer(1, 0), length) - length
	if !c.allow(max(zeros, len(c.text))) {
		return nil, c.err
	}
	sign := 0
	if c.text != "" && (c.text[0] == '-' || c.text[0] == '+') {
		sign = 1
	}
	return c.result(c.text[:sign] + strings.Repeat("0", zeros) + c.text[sign:])
}

func expandTabs(c textCall) (Value, error) {
	tabSize := max(c.integer(1, 8), 0)
	if !c.allow(len(c.text) + product(strings.Count(c.text, "\t"), tabSize)) {
		return nil, c.err
	}
	var out strings.Builder
	for rest, column := c.text, 0; rest != ""; {
		r, size := c.kind.first(rest)
		piece := rest[:size]
		if r == '\t' {
			piece = strings.Repeat(" ", tabSize-column%max(tabSize, 1))
		}
		column += c.kind.count(piece)
		if r == '\n' || r == '\r' {
			column = 0
		}
		out.WriteString(piece)
		rest = rest[size:]
	}
	return c.result(out.String())
}
