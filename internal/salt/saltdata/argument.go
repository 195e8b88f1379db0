package saltdata

import (
	"strings"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

// ParseArgument reads a word of a command line as Salt does: as YAML if that gives a number,
// a boolean, a quoted string or a collection in flow style, and otherwise as the text itself.
func ParseArgument(rt *value.Runtime, text string) (value.Value, error) {
	original := convert.Literal(rt, text)
	if text == "None" {
		return value.None, nil
	}
	if readsAsItself(text) || staysText(rt, text) {
		return original, nil
	}
	loaded, err := yamlio.LoadString(rt, text, yamlio.Argument)
	if convert.Refused(err) {
		return nil, err
	}
	if err != nil || !standsFor(loaded, text) {
		return original, nil
	}
	return loaded, nil
}

// readsAsItself cheaply recognises most of the words that YAML leaves as they are.
func readsAsItself(word string) bool {
	for i := range len(word) {
		c := word[i]
		opensWord := 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '/'
		if !opensWord && (i == 0 || c != '-' && c != '.' && c != '@' && (c < '0' || c > '9')) {
			return false
		}
	}
	for _, keyword := range [...]string{"yes", "no", "on", "off", "true", "false", "null", "none"} {
		if len(word) == len(keyword) && strings.EqualFold(word, keyword) {
			return false
		}
	}
	return true
}

func staysText(rt *value.Runtime, text string) bool {
	trimmed := strings.TrimFunc(text, value.IsSpace)
	if trimmed == "" || strings.Contains(text, "_") && strings.Trim(trimmed, "0123456789_") == "" {
		return true
	}
	return rt.Functions.LoneBangIsText && text == "!" ||
		rt.Functions.CautiousArguments && (trimmed == "---" || trimmed == "..." || strings.ContainsAny(text, "\t\r\n"))
}

// standsFor reports whether what YAML made of an argument replaces its text.
func standsFor(loaded value.Value, text string) bool {
	content, isText := value.AsString(loaded)
	if strings.Contains(text, "#") {
		return !isText && loaded != value.None
	}
	switch loaded.(type) {
	case *value.Dict:
		return text[0] == '{'
	case *value.List:
		return text[0] == '['
	case value.NoneType, value.Bool, value.Int, *value.BigInt, value.Float:
		return true
	}
	return isText && (content != "" || text != "|")
}
