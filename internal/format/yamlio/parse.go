package yamlio

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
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
