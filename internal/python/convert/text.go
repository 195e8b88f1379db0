package convert

import (
	"path"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Literal is a string as Salt's own code writes it.
func Literal(rt *value.Runtime, text string) value.Value {
	if rt.Functions.UnicodeLiterals {
		return value.Str(text)
	}
	return rt.Native(text)
}

// Stringify is the text that Salt's own code makes of a value, which fails where Python 2 would
// have to convert between bytes and unicode that are not ASCII.
func Stringify(rt *value.Runtime, v value.Value) (string, error) {
	text, isText := value.AsString(v)
	if !isText {
		return rt.PyStr(v)
	}
	if _, isBytes := v.(value.ByteStr); isBytes == rt.Functions.UnicodeLiterals && !value.IsASCII(text) {
		return "", value.UnicodeError.New("Salt %s cannot convert %q, which is not ASCII", rt.Name, text)
	}
	return text, nil
}

// IsTrue reads a setting as a boolean: a number above zero or the word true, in any case.
func IsTrue(rt *value.Runtime, v value.Value) (bool, error) {
	for _, convert := range [...]func(value.Value) (value.Value, error){rt.ToInt, rt.ToFloat} {
		number, err := convert(v)
		if err == nil {
			return rt.Compare(value.Gt, number, value.Int(0))
		}
		if !value.Caught(err, value.ValueError, value.TypeError) {
			return false, err
		}
	}
	if text, ok := value.AsString(v); ok {
		return strings.EqualFold(text, "true"), nil
	}
	return value.Truth(v)
}

// NormalPath is path.Clean, except that POSIX keeps exactly two leading slashes.
func NormalPath(name string) string {
	if strings.HasPrefix(name, "//") && !strings.HasPrefix(name, "///") {
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}

// Dirname is Python's os.path.dirname, which does not tidy its result.
func Dirname(name string) string {
	head := name[:strings.LastIndexByte(name, '/')+1]
	if trimmed := strings.TrimRight(head, "/"); trimmed != "" {
		return trimmed
	}
	return head
}
