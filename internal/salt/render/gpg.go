package render

import (
	"errors"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

var ciphertext = memo.Regexp(`(?s)-----BEGIN PGP MESSAGE-----.*?-----END PGP MESSAGE-----`)

// HoldsCiphertext reports whether text has a message that the gpg renderer would decrypt.
func HoldsCiphertext(text string) bool { return ciphertext().MatchString(text) }

// IsCiphertext reports whether a value is text that holds such a message.
func IsCiphertext(v value.Value) bool {
	text, _ := value.AsString(v)
	return HoldsCiphertext(text)
}

// refuseCiphertext makes a refusal of YAML's failure inside a message that a template printed, since Salt prints its plain text.
func refuseCiphertext(err error) error {
	placed, _ := errors.AsType[*source.Error](err)
	if placed == nil || !placed.Rendered.Known() || !placed.Pos.Known() || HoldsCiphertext(placed.Pos.File.Text) {
		return err
	}
	for _, at := range ciphertext().FindAllStringIndex(placed.Rendered.File.Text, -1) {
		if at[0] <= placed.Rendered.Offset && placed.Rendered.Offset <= at[1] {
			refusal := value.Unsupported.New("this value is still encrypted, as gpg is never run, and YAML rejects its ciphertext here").
				WithKind(source.StillEncrypted).About(value.Str(placed.Rendered.File.Text[at[0]:at[1]]))
			return source.Place(placed.Pos, refusal).WithHint("give its key a made-up value, after saltrender mocks --update, or with --pillar")
		}
	}
	return err
}

// trimCiphertexts is what the gpg renderer does even without a key: a value that holds a message loses its last line ends.
func trimCiphertexts(data value.Value) value.Value {
	seen := map[value.Value]bool{}
	var trim func(v value.Value) value.Value
	trim = func(v value.Value) value.Value {
		if text, isText := value.AsString(v); isText && HoldsCiphertext(text) {
			return value.Str(strings.TrimRight(text, "\n"))
		}
		if dict, isDict := v.(*value.Dict); isDict && !seen[v] {
			seen[v] = true
			dict.ReplaceValues(trim)
		}
		if list, isList := v.(*value.List); isList && !seen[v] {
			seen[v] = true
			for i, item := range list.Items {
				list.Items[i] = trim(item)
			}
		}
		return v
	}
	return trim(data)
}
