package yamlio

import (
	"sort"
	"strings"
)

const listItem = "a list item ('- ')"

// explainFailure finds the first fault in a text that the lexical pass or yaml.v3 refused.
func explainFailure(text string, rules scanRules) *fault {
	o := outliner{tracing: true, maxTokens: len(text)}
	lexical := o.scan(text, rules)
	if lexical != nil && o.tokenCount == 0 {
		return lexical // a character that is refused wherever it stands
	}
	f := o.firstFault(lexical)
	if f.class == yamlError {
		f = o.rootCause(f, o.collectionAround(f.offset))
	}
	f.syntax = true
	return f
}

// collectionAround is where the outermost bracket that is open at an offset stands, or -1.
func (o *outliner) collectionAround(offset int) int {
	var open []int
	for _, token := range o.tokens[:o.tokenFrom(offset)] {
		if c := o.at(token.original); c == '[' || c == '{' {
			open = append(open, token.original)
		} else if (c == ']' || c == '}') && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return -1
	}
	return open[0]
}

// firstFault is the lexical fault f, which may be nil, unless yaml.v3 refuses something before it.
func (o *outliner) firstFault(f *fault) *fault {
	// An outline that stops at a lexical fault is likely to fail at its last token.
	if _, failure := parseOutline(o.yaml); f == nil || failure != nil && o.originalOf(failure.place()) < o.lastToken() {
		f = o.explain(failure)
	}
	// yaml.v3 scans ahead of what it parses, so it can trip over the consequence of a fault in the lines above.
	above := o.yaml
	if index := o.tokenFrom(o.startOfLine(f.offset)); index < len(o.tokens) {
		above = above[:o.tokens[index].outline]
	}
	if _, failure := parseOutline(above); failure != nil && failure.place() < len(above) {
		return o.explain(failure)
	}
	return f
}

// place is the offset of the token to blame.
func (f *parseFailure) place() int {
	if f.problem == missingColon {
		return f.context
	}
	return f.offset
}

func (o *outliner) lastToken() int {
	if len(o.tokens) == 0 {
		return 0
	}
	return o.tokens[len(o.tokens)-1].original
}

// tokenFrom is the index of the first token at or after an offset in the original.
func (o *outliner) tokenFrom(offset int) int {
	return sort.Search(len(o.tokens), func(i int) bool { return o.tokens[i].original >= offset })
}

// originalOf is the start, in the original, of the token at an offset in the outline.
func (o *outliner) originalOf(offset int) int {
	after := sort.Search(len(o.tokens), func(i int) bool { return o.tokens[i].outline > offset })
	if offset >= len(o.yaml) || after == 0 {
		return len(o.text)
	}
	return o.tokens[after-1].original
}

// explain words yaml.v3's complaint for someone who has not read its grammar.
func (o *outliner) explain(failure *parseFailure) *fault {
	at, context := o.originalOf(failure.offset), o.originalOf(failure.context)
	switch failure.problem {
	case misplacedValue:
		return faultAt(at, "mapping values are not allowed here: this ':' cannot end a key").
			hinting("if the ':' is part of a value, put the value in quotes")
	case misplacedItem:
		return faultAt(at, "a list item ('- ') cannot start here").hinting("start the list on a line of its own, or quote the value")
	case misplacedKey:
		return faultAt(at, "an explicit key ('? ') cannot start here").hinting(quoteHint('?'))
	case missingColon:
		return faultAt(context, "expected a key followed by ':'").hinting("if this line goes on from the one above, indent it further")
	case missingKey:
		return o.explainStray(at, "a key").noting(context, "the map starts at")
	case missingItem:
		return o.explainStray(at, listItem).noting(context, "the list starts at")
	case missingDocumentEnd:
		return o.explainStray(at, "the end of the document")
	case missingComma:
		return faultAt(at, "%s, but found %s", strings.TrimPrefix(failure.words, "did not find "), o.describe(at)).
			noting(context, "the collection opens at")
	case missingValue:
		return faultAt(at, "expected a value, but found %s", o.describe(at))
	}
	at = min(at, context)
	if o.at(at) == '!' {
		return faultAt(at, "this is not a valid tag").hinting(quoteHint('!'))
	}
	return faultAt(at, "invalid YAML: %s", failure.words)
}

// explainStray describes a token that does not belong to the block that it stands in.
func (o *outliner) explainStray(at int, expected string) *fault {
	f := faultAt(at, "expected %s, but found %s", expected, o.describe(at))
	switch c := o.at(at); {
	case c == ':':
		return f.hinting("this ':' has no key before it; a variable may have printed nothing")
	case !o.opensLine(at):
		return f
	case c == '-' && o.blankAt(at+1):
		return f.hinting("check its indentation: the items of one list start in the same column")
	case c == '-':
		f.hint = "put a space after the '-'"
	case expected == listItem:
		f.hint = "start the line with '- ', or check its indentation"
	default:
		f.hint = "check its indentation"
	}
	f.message = "expected " + expected + ": this line does not fit with those above it"
	return f
}

func (o *outliner) describe(at int) string {
	switch c := o.at(at); {
	case at >= len(o.text):
		return "the end of the text"
	case c == '-' && o.blankAt(at+1):
		return "a list item"
	case strings.IndexByte(",:?[]{}&*!|>", c) >= 0:
		return "'" + string(c) + "'"
	case o.opensLine(at):
		return "the start of another line"
	}
	return "more text"
}

// opensLine reports whether only indentation comes before an offset.
func (o *outliner) opensLine(at int) bool {
	before := strings.TrimRight(o.text[:at], " ")
	return before == "" || strings.HasSuffix(before, "\n")
}
