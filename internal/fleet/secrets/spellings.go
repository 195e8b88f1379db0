package secrets

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"net/url"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// fold is what a byte counts as when text is searched, or 0 if it is skipped. Skipping blanks, quotes
// and backslashes finds a secret however it was quoted, indented or folded.
func fold(b byte) byte {
	if b <= ' ' && b != blank || b == '\\' || b == '"' || b == '\'' {
		return 0
	}
	return lower(b)
}

func folded(text string) string {
	kept := make([]byte, 0, len(text))
	for i := range len(text) {
		if b := fold(text[i]); b != 0 {
			kept = append(kept, b)
		}
	}
	return string(kept)
}

// spellings lists the ways in which filters and reprs write text, beyond those that fold sees through.
func spellings(text string) []string {
	query := url.QueryEscape(text)
	path := strings.ReplaceAll(query, "+", "%20")
	return []string{
		text, query, path, strings.ReplaceAll(path, "%2F", "/"), html.EscapeString(text),
		escaped(text, "", pythonEscape),
		escaped(text, "", jsonEscape),
		escaped(text, "<>&'", jsonEscape),
		escaped(text, "", func(r rune) string { return utf8Escape(string(r)) }),
	}
}

// encodings lists the text in hex, and in base64 at each place that it could have in longer data.
func encodings(text string) []string {
	all := []string{hex.EncodeToString([]byte(text))}
	for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		all = append(all, alphabet.EncodeToString([]byte(text)), alphabet.WithPadding(base64.StdPadding).EncodeToString([]byte(text)))
		for lead := range 3 {
			encoded := alphabet.EncodeToString(append(make([]byte, lead), text...))
			// Only whole groups of six bits are the same whatever stands around the text.
			all = append(all, encoded[(lead*8+5)/6:(lead+len(text))*8/6])
		}
	}
	return all
}

func escaped(text, also string, escape func(rune) string) string {
	if value.IsASCII(text) && !strings.ContainsAny(text, also+"\t\r\n") {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch control := strings.IndexRune("\t\r\n", r); {
		case control >= 0:
			out.WriteByte("trn"[control])
		case r >= utf8.RuneSelf || strings.ContainsRune(also, r):
			out.WriteString(escape(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func pythonEscape(r rune) string {
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

func jsonEscape(r rune) (escape string) {
	for _, unit := range utf16.AppendRune(nil, r) {
		escape += fmt.Sprintf(`\u%04x`, unit)
	}
	return escape
}

func utf8Escape(text string) (escape string) {
	for _, b := range []byte(text) {
		escape += pythonEscape(rune(b))
	}
	return escape
}

// SpeltAt reports whether the entry that starts at a place has this text as its value, however it is quoted or folded.
func SpeltAt(pos source.Pos, text string) bool {
	// The key, quotes and indentation take room too.
	const longestKey, growth = 100, 2
	written := pos.File.Text[min(pos.Offset, len(pos.File.Text)):]
	written = written[:min(len(written), longestKey+growth*len(text))]
	literal, _, _ := strings.Cut(written, "{{")
	return strings.Contains(folded(literal), folded(text))
}
