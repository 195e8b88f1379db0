package yamlio

import (
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"
)

// CheckSyntax parses YAML that is for some other program, with any number of documents and any tags.
// It gives the offset of its error.
func CheckSyntax(text string) (int, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := error(nil)
	for err == nil {
		err = decoder.Decode(&yaml.Node{})
	}
	if errors.Is(err, io.EOF) {
		return 0, nil
	}
	failure := failureOf(decoder, []byte(text), err)
	return failure.offset, errors.New(failure.words)
}
