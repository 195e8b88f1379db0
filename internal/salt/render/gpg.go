package render

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

var ciphertext = memo.Regexp(`(?s)-----BEGIN PGP MESSAGE-----.*-----END PGP MESSAGE-----`)

// trimCiphertexts is what the gpg renderer does even without a key: a value that holds a message loses its last line ends.
func trimCiphertexts(data value.Value) value.Value {
	seen := map[value.Value]bool{}
	var trim func(v value.Value) value.Value
	trim = func(v value.Value) value.Value {
		if text, isText := value.AsString(v); isText && ciphertext().MatchString(text) {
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
