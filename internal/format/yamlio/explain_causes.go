package yamlio

import (
	"cmp"
	"strings"
)

// rootCause looks for the earlier mistake that a fault is only the consequence of. YAML lets a
// bracket, a quote or a bare word run on over lines, so it notices these late.
func (o *outliner) rootCause(f *fault, collection int) *fault {
	if collection >= 0 && o.spansLines(collection, f.offset) && neverCloses(o.text[collection:]) {
		return unclosedBracket(o.text, collection).noting(f.offset, "YAML reads on, and fails at")
	}
	index := o.tokenFrom(f.offset)
	if index == 0 || collection >= 0 {
		return f
	}
	last := o.tokens[index-1].original
	switch opener := o.at(last); {
	case o.opensLine(f.offset):
		// A comment ends a bare word, so that the block below it is what fails.
		if o.opensLine(last) && opener != '-' && o.nameEnd(last) > last && f.offset-o.startOfLine(f.offset) > last-o.startOfLine(last) {
			return o.explainRunOn(f, index-1)
		}
	case (opener == '"' || opener == '\'') && o.spansLines(last, f.offset):
		return faultAt(last, "the quote %c that opens here is not closed on its line", opener).
			noting(f.offset-1, "YAML reads on to the quote at")
	case o.at(f.offset) == ':' && o.spansLines(last, f.offset):
		return o.explainRunOn(f, index-1)
	case strings.IndexByte(`"']}`, opener) >= 0 && o.at(f.offset) != ':' && o.tokenStartsAt(index, f.offset):
		return faultAt(f.offset, "found %s after the end of a value in quotes or brackets", o.describe(f.offset)).
			hinting("if it is all one value, quote the whole of it; within single quotes, write a quote as ''")
	}
	return f
}

// explainRunOn explains a fault on a line after an unquoted scalar, which is the token with this index.
func (o *outliner) explainRunOn(f *fault, index int) *fault {
	start := o.tokens[index].original
	first, _, _ := strings.Cut(o.text[start:o.lineEnd(start)], " #")
	first = strings.TrimRight(first, " \t")
	if index > 0 && !o.opensLine(start) && o.at(o.tokens[index-1].original) != '-' {
		f.hint = cmp.Or(strayLineHint(o.text[o.startOfLine(start):]),
			"this line is indented further than the key above it, which already has a value")
		return f.noting(start, "the line is read as more of the value that starts at")
	}
	cause := faultAt(start+len(first), "expected ':' after '%s'", first)
	if colon := strings.IndexByte(first, ':'); colon >= 0 {
		cause = faultAt(start+colon, "expected a space after this ':'")
	}
	return cause.noting(f.offset, "without it, mapping values are not allowed at")
}

func (o *outliner) tokenStartsAt(index, offset int) bool {
	return index < len(o.tokens) && o.tokens[index].original == offset
}

func (o *outliner) startOfLine(offset int) int {
	return strings.LastIndexByte(o.text[:offset], '\n') + 1
}

func (o *outliner) spansLines(from, to int) bool {
	return from < to && strings.Contains(o.text[from:to], "\n")
}

// neverCloses reports whether nothing balances the bracket that text starts with.
func neverCloses(text string) bool {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
			if depth == 0 {
				return false
			}
		}
	}
	return true
}

func unclosedBracket(text string, offset int) *fault {
	return faultAt(offset, "the '%c' that opens here is never closed", text[offset])
}
