package value

import (
	"math"
	"slices"
	"strings"
)

func searchMethods() []Builtin {
	window := []string{"sub", "start?", "end?"}
	return []Builtin{
		textMethod("startswith", affixTest(strings.HasPrefix), window...),
		textMethod("endswith", affixTest(strings.HasSuffix), window...),
		textMethod("find", finder(strings.Index, false), window...),
		textMethod("rfind", finder(strings.LastIndex, false), window...),
		textMethod("index", finder(strings.Index, true), window...),
		textMethod("rindex", finder(strings.LastIndex, true), window...),
		textMethod("count", countText, window...),
	}
}

// window is the part of the text between the start and end arguments. There is none if they cross.
func (c *textCall) window() (text string, start int, exists bool) {
	if len(c.args.Positional) <= 2 {
		return c.text, 0, true
	}
	characters := c.rt.indexed(c.text, c.kind)
	length := characters.len()
	start, err := c.rt.sliceBound(c.args.At(2), length, 0, 0, math.MaxInt)
	c.fail(err)
	end, err := c.rt.sliceBound(c.args.At(3), length, length, 0, length)
	c.fail(err)
	if start > end {
		return "", 0, false
	}
	return characters.between(start, end), start, true
}

// needle is what to search for, which in bytes can be one byte's number.
func (c *textCall) needle() string {
	if c.kind != kindBytes || AsBig(c.args.At(1)) == nil {
		return c.operand(c.args.At(1))
	}
	text, err := byteOf(c.args.At(1))
	c.fail(err)
	return text
}

func affixTest(has func(text, affix string) bool) func(textCall) (Value, error) {
	return func(c textCall) (Value, error) {
		text, _, exists := c.window()
		candidates := c.args.Positional[1:2]
		if tuple, ok := candidates[0].(*Tuple); ok {
			candidates = tuple.Items
		}
		for _, candidate := range candidates {
			affix := c.operand(candidate)
			// Python 2's unicode finds the empty string even beyond the end.
			if c.err != nil || has(text, affix) && (exists || c.rt.Python.EmptyAffixAnywhere && !c.kind.binary()) {
				return Bool(true), c.err
			}
		}
		return Bool(false), c.err
	}
}

func finder(index func(text, part string) int, mustFind bool) func(textCall) (Value, error) {
	return func(c textCall) (Value, error) {
		text, start, exists := c.window()
		if at := index(text, c.needle()); at >= 0 && exists {
			return Int(start + c.kind.count(text[:at])), c.err
		}
		if mustFind {
			c.fail(ValueError.New("substring not found"))
		}
		return Int(-1), c.err
	}
}

func countText(c textCall) (Value, error) {
	text, _, exists := c.window()
	if part := c.needle(); exists {
		return Int(c.kind.occurrences(text, part)), c.err
	}
	return Int(0), c.err
}

func (k textKind) occurrences(text, part string) int {
	if part == "" {
		return k.count(text) + 1
	}
	return strings.Count(text, part)
}

func splitMethods(keywords bool) []Builtin {
	return []Builtin{
		withKeywords(keywords, textMethod("split", splitter(false), "sep?", "maxsplit?")),
		withKeywords(keywords, textMethod("rsplit", splitter(true), "sep?", "maxsplit?")),
		withKeywords(keywords, textMethod("splitlines", splitLines, "keepends?")),
		textMethod("partition", partitioner(false), "sep"),
		textMethod("rpartition", partitioner(true), "sep"),
	}
}

// cutAround takes the part before the first separator or, from the right, after the last.
func cutAround(text, separator string, fromRight bool) (part, rest string, found bool) {
	if !fromRight {
		return strings.Cut(text, separator)
	}
	if at := strings.LastIndex(text, separator); at >= 0 {
		return text[at+len(separator):], text[:at], true
	}
	return text, "", false
}

func splitter(fromRight bool) func(textCall) (Value, error) {
	return func(c textCall) (Value, error) {
		var parts []Value
		if limit := c.integer(2, -1); IsNone(c.args.At(1)) {
			parts = c.splitWords(limit, fromRight)
		} else {
			parts = c.splitAround(c.separator(c.operand(c.args.At(1))), limit, fromRight)
		}
		if fromRight {
			slices.Reverse(parts)
		}
		return NewList(parts...), c.err
	}
}

func (c *textCall) separator(text string) string {
	if text == "" {
		c.fail(ValueError.New("empty separator"))
	}
	return text
}

func (c *textCall) splitAround(separator string, limit int, fromRight bool) []Value {
	count := strings.Count(c.text, separator)
	if limit >= 0 {
		count = min(count, limit)
	}
	c.fail(c.rt.Budget.makeItems(count))
	if c.err != nil {
		return nil
	}
	parts, rest := make([]Value, count+1), c.text
	for i := range count {
		var part string
		part, rest, _ = cutAround(rest, separator, fromRight)
		parts[i] = c.rt.wrapPart(c.kind, part)
	}
	parts[count] = c.rt.wrapPart(c.kind, rest)
	return parts
}

func (c *textCall) splitWords(limit int, fromRight bool) (parts []Value) {
	kind, trim := c.kind, textKind.trimLeft
	if fromRight {
		trim = textKind.trimRight
	}
	isSpace, isWord := kind.isSpace, func(r rune) bool { return !kind.isSpace(r) }
	for text := trim(kind, c.text, isSpace); text != "" && c.err == nil; {
		rest := ""
		if len(parts) != limit {
			rest = trim(kind, text, isWord)
		}
		word := text[:len(text)-len(rest)]
		if fromRight {
			word = text[len(rest):]
		}
		parts, text = append(parts, c.rt.wrapPart(kind, word)), trim(kind, rest, isSpace)
		c.fail(c.rt.Budget.AllowItems(len(parts)))
	}
	return parts
}

func splitLines(c textCall) (Value, error) {
	keepEnds := c.integer(1, 0) != 0
	c.fail(c.rt.Budget.makeItems(c.kind.lineBreaks(c.text)))
	if c.err != nil {
		return nil, c.err
	}
	return ListOf(c.kind.splitLines(c.text, keepEnds), c.kind.wrap), nil
}

// lineBreaks counts both characters of a CRLF.
func (k textKind) lineBreaks(text string) (count int) {
	for _, r := range text {
		if (r < ' ' || r > '~') && k.isLineBreak(r) {
			count++
		}
	}
	return count
}

func partitioner(fromRight bool) func(textCall) (Value, error) {
	return func(c textCall) (Value, error) {
		separator := c.separator(c.sought(c.args.At(1)))
		part, rest, found := cutAround(c.text, separator, fromRight)
		if !found {
			separator = ""
		}
		if fromRight {
			part, rest = rest, part
		}
		return NewTuple(c.kind.wrap(part), c.kind.wrap(separator), c.kind.wrap(rest)), c.err
	}
}
