package yamlio

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"sort"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/saltrender/saltrender/internal/value"
)

// parseFailure is yaml.v3's complaint, with its offsets in the outline.
type parseFailure struct {
	problem         string
	offset, context int
}

// parseOutline has yaml.v3 parse an outline to its end. An empty one has no root.
func parseOutline(outline []byte) (*yaml.Node, *parseFailure) {
	decoder := yaml.NewDecoder(bytes.NewReader(outline))
	var document, rest yaml.Node
	err := decoder.Decode(&document)
	if err == nil {
		err = decoder.Decode(&rest)
	}
	switch {
	case err == nil:
		return nil, &parseFailure{problem: "found a second document", offset: len(outline)}
	case !errors.Is(err, io.EOF):
		return nil, failureOf(decoder, outline, err)
	case len(document.Content) == 0:
		return nil, nil
	}
	return document.Content[0], nil
}

// failureOf reads the parser's own record of a failure. The error has only a line, and that is
// often the line where the enclosing block began. The layout is that of the version in go.mod.
func failureOf(decoder *yaml.Decoder, outline []byte, err error) *parseFailure {
	parser := reflect.ValueOf(decoder).Elem().FieldByName("parser").Elem().FieldByName("parser")
	offsetOf := func(mark string) int {
		offset := 0
		for range parser.FieldByName(mark).FieldByName("index").Int() {
			_, size := utf8.DecodeRune(outline[offset:])
			offset += size
		}
		return offset
	}
	failure := &parseFailure{parser.FieldByName("problem").String(), offsetOf("problem_mark"), offsetOf("context_mark")}
	if failure.problem == "" {
		failure.problem = err.Error()
	}
	return failure
}

// explainFailure finds the first fault in a text that the lexical pass or yaml.v3 refused.
func explainFailure(text string, rules scanRules) *fault {
	o := outliner{tracing: true, maxTokens: len(text)}
	lexical := o.scan(text, rules)
	_, failure := parseOutline(o.yaml)
	if failure == nil {
		return lexical
	}
	// An outline that stops at a lexical fault is bound to fail at its end.
	if lexical != nil && (len(o.tokens) == 0 || o.originalOf(failure.offset) >= o.tokens[len(o.tokens)-1].original) {
		return lexical
	}
	return o.explain(failure)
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
	switch problem := failure.problem; problem {
	case "mapping values are not allowed in this context":
		return o.explainColon(at)
	case "block sequence entries are not allowed in this context":
		return faultAt(at, "a list item ('- ') cannot start here").hinting("start the list on a line of its own, or quote the value")
	case "mapping keys are not allowed in this context":
		return faultAt(at, "an explicit key ('? ') cannot start here").hinting(quoteHint('?'))
	case "could not find expected ':'":
		return faultAt(context, "expected a key followed by ':'").hinting("if this line goes on from the one above, indent it further")
	case "did not find expected key":
		return o.explainStray(at, "a key").noting(context, "the map starts at")
	case "did not find expected '-' indicator":
		return o.explainStray(at, "a list item ('- ')").noting(context, "the list starts at")
	case "did not find expected <document start>":
		return o.explainStray(at, "the end of the document")
	case "did not find expected ',' or ']'", "did not find expected ',' or '}'":
		if at == len(o.text) {
			return faultAt(context, "the '%c' that opens here is never closed", o.at(context))
		}
		return faultAt(at, "%s, but found %s", strings.TrimPrefix(problem, "did not find "), o.describe(at)).
			noting(context, "the collection opens at")
	case "did not find expected node content":
		return faultAt(min(at, o.tokens[len(o.tokens)-1].original), "expected a value, but found %s", o.describe(at))
	}
	if strings.HasPrefix(failure.problem, "exceeded max depth") {
		f := faultAt(at, "the data is nested more deeply than the YAML parser allows")
		f.class = value.LimitExceeded
		return f
	}
	if at = min(at, context); o.at(at) == '!' {
		return faultAt(at, "invalid tag: %s", failure.problem).hinting(quoteHint('!'))
	}
	return faultAt(at, "invalid YAML: %s", failure.problem)
}

func (o *outliner) explainColon(at int) *fault {
	f := faultAt(at, "mapping values are not allowed here: this ':' cannot end a key")
	index := sort.Search(len(o.tokens), func(i int) bool { return o.tokens[i].original >= at })
	if index > 0 && strings.Contains(o.text[o.tokens[index-1].original:at], "\n") {
		return f.noting(o.tokens[index-1].original, "the line is read as more of the value that starts at").
			hinting("check this line's indentation, and that a ':' follows the key above it")
	}
	return f.hinting("if the ':' is part of a value, put the value in quotes")
}

// explainStray describes a token that does not belong to the block that it stands in.
func (o *outliner) explainStray(at int, expected string) *fault {
	f := faultAt(at, "expected %s, but found %s", expected, o.describe(at))
	if o.opensLine(at) {
		return f.hinting("check this line's indentation")
	}
	return f.hinting("nothing may follow a closing quote or bracket: if it is all one value, quote the whole of it")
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
		return "a line that does not fit there"
	}
	return "more text"
}

// opensLine reports whether only indentation comes before an offset.
func (o *outliner) opensLine(at int) bool {
	before := strings.TrimRight(o.text[:at], " ")
	return before == "" || strings.HasSuffix(before, "\n")
}
