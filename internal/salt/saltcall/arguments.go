package saltcall

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
)

// parseArguments reads words as salt-call does: each is YAML, after an optional name=.
func parseArguments(rt *value.Runtime, words []string) (args value.Args, err error) {
	for _, word := range words {
		name, text, found := strings.Cut(word, "=")
		text = strings.TrimSuffix(text, "\n")
		if !found || !isKeyword(rt, name) || strings.HasPrefix(text, "=") || strings.Contains(text, "\n") {
			name, text = "", word
		}
		parsed, err := saltdata.ParseArgument(rt, text)
		if err != nil {
			return args, err
		}
		if name == "" {
			args.Positional = append(args.Positional, parsed)
			continue
		}
		args.Keywords = slices.DeleteFunc(args.Keywords, func(earlier value.Keyword) bool { return earlier.Name == name })
		args.Keywords = append(args.Keywords, value.Keyword{Name: name, Value: parsed})
	}
	return args, nil
}

func isKeyword(rt *value.Runtime, name string) bool {
	for i, char := range name {
		allowed := unicode.IsLetter(char) || char == '_' || i > 0 && (unicode.IsNumber(char) || char == '.' || char == '-')
		if !allowed || char > unicode.MaxASCII && rt.Python.ByteStrings {
			return false
		}
	}
	return name != ""
}
