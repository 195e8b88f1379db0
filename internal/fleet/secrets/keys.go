package secrets

import (
	"slices"
	"strings"
	"unicode"
)

var (
	secretParts   = []string{"password", "passwd", "passphrase", "secret", "token", "credential", "private"}
	secretEndings = []string{"key", "keys", "pass", "pw", "pwd", "psk", "creds", "dsn", "webhook"}
	secretWords   = []string{"auth", "authorization", "cookie", "community", "keytab", "hmac", "signature"}
	// ordinaryEndings would otherwise pass for secret ones.
	ordinaryEndings = []string{"proxy_pass", "cgi_pass", "sgi_pass", "grpc_pass", "bypass", "monkey"}
	// descriptions end a key that is about a secret, as ssh_key_type is.
	descriptions = []string{"_type", "_size", "_length", "_bits", "_algorithm", "_format"}
)

// LooksSecret reports whether a key's name suggests that what lies below it is secret.
func LooksSecret(key string) bool {
	lower := strings.ToLower(key)
	if endsWithAny(lower, descriptions) {
		return false
	}
	if slices.ContainsFunc(secretParts, func(part string) bool { return strings.Contains(lower, part) }) {
		return true
	}
	if lower == "pin" || strings.HasSuffix(lower, "_pin") {
		return true
	}
	if endsWithAny(lower, ordinaryEndings) {
		return false
	}
	return slices.ContainsFunc(words(key), func(word string) bool {
		return slices.Contains(secretWords, word) || endsWithAny(word, secretEndings)
	})
}

func endsWithAny(text string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

// words splits snake_case, kebab-case and camelCase, in lower case.
func words(key string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range key {
		if !unicode.IsLetter(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}
