package yamlio

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"reflect"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// parseFailure is yaml.v3's complaint, with its offsets in the outline.
type parseFailure struct {
	problem         problem
	words           string
	offset, context int
}

// problem is the kind of a parseFailure.
type problem uint8

const (
	otherProblem problem = iota
	misplacedValue
	misplacedItem
	misplacedKey
	missingColon
	missingKey
	missingItem
	missingDocumentEnd
	missingComma
	missingValue
)

// problems gives kinds to yaml.v3's complaints, which have only their words.
var problems = map[string]problem{
	"mapping values are not allowed in this context":         misplacedValue,
	"block sequence entries are not allowed in this context": misplacedItem,
	"mapping keys are not allowed in this context":           misplacedKey,
	"could not find expected ':'":                            missingColon,
	"did not find expected key":                              missingKey,
	"did not find expected '-' indicator":                    missingItem,
	"did not find expected <document start>":                 missingDocumentEnd,
	"did not find expected ',' or ']'":                       missingComma,
	"did not find expected ',' or '}'":                       missingComma,
	"did not find expected node content":                     missingValue,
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
		return nil, &parseFailure{words: "found a second document", offset: len(outline)}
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
	words := cmp.Or(parser.FieldByName("problem").String(), err.Error())
	return &parseFailure{problems[words], words, offsetOf("problem_mark"), offsetOf("context_mark")}
}
