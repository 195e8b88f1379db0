package fileedit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

func (e *editor) append(text string) string {
	var added []string
	for _, chunk := range e.chunks() {
		expression := chunk
		if e.flagOr("ignore_whitespace", true) {
			expression = e.ignoringWhitespace(chunk)
		}
		if !e.search("text", expression, text) {
			added = append(added, splitLines(chunk)...)
		}
	}
	if len(added) == 0 {
		return text
	}
	return e.result(text, endLine(text, "\n")+joinLines(added))
}

func (e *editor) prepend(text string) string {
	var added []string
	header := e.flag("header")
	for _, chunk := range e.chunks() {
		if header || !e.search("text", e.ignoringWhitespace(chunk), text) {
			added = append(added, splitLines(chunk)...)
		}
	}
	if lines := splitLines(text); header && slices.Equal(lines[:min(len(lines), len(added))], added) {
		return text
	}
	return e.result(text, joinLines(added)+text)
}

// chunks is the texts to add, each of which is looked for as a whole.
func (e *editor) chunks() (chunks []string) {
	for _, rendered := range e.Sources {
		chunks = append(chunks, e.portable(rendered))
	}
	if chunks != nil {
		return chunks
	}
	given := cmp.Or(e.Arguments.Get("text"), value.None)
	items := []value.Value{given}
	switch given := given.(type) {
	case *value.List:
		items = given.Items
	case value.Bytes:
		e.refuse("its text is binary data")
	}
	for _, item := range items {
		chunks = append(chunks, e.str(item))
	}
	return chunks
}

func splitLines(text string) []string { return value.SplitLines(text, false) }

func joinLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// ignoringWhitespace is a pattern for the words of a text, with any space between them or none.
func (e *editor) ignoringWhitespace(text string) string {
	var words []string
	for _, line := range splitLines(text) {
		for _, word := range e.words(line) {
			words = append(words, pyre.Escape(e.rt, word))
		}
	}
	if text == "" {
		return "^$"
	}
	return `^\s*` + strings.Join(append(words, "$"), `\s*`)
}

// words splits a line at spaces. Only in a line with an apostrophe do double quotes hold a word together.
func (e *editor) words(line string) (words []string) {
	const spaces = " \t"
	escaped := e.rt.Edits.EscapedQuoteEndsQuoting && strings.Contains(line, `'\"`)
	quoting := strings.Contains(line, "'") && !escaped
	for line = strings.TrimLeft(line, spaces); line != ""; line = strings.TrimLeft(line, spaces) {
		end := strings.IndexAny(line+" ", spaces)
		if quoting && line[0] == '"' {
			end = strings.IndexByte(line[1:], '"') + 2
			if end == 1 {
				e.fail("text", "Salt cannot split a line that has an apostrophe and a double quote that is not closed")
			}
		}
		words, line = append(words, line[:end]), line[end:]
	}
	return words
}
