package yamlio

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// startsLikeLiteral reports whether text starts as Python 2's repr of unicode does.
func startsLikeLiteral(text string) bool {
	return strings.HasPrefix(text, "u'") || strings.HasPrefix(text, `u"`)
}

// isWrappedLiteral reports whether Salt would hand a string to Python's eval.
func isWrappedLiteral(text string) bool {
	if len(text) < len("u'x'") || text[0]|0x20 != 'u' || text[1] != '\'' && text[1] != '"' {
		return false
	}
	text = strings.TrimSuffix(text, "\n")
	return len(text) >= len("u'x'") && text[len(text)-1] == text[1] && !strings.Contains(text, "\n")
}

// unwrapLiteral reads one string literal, or several that stand side by side. It evaluates nothing.
func unwrapLiteral(rt *value.Runtime, text string) (string, error) {
	const advice = "this Salt evaluates every string that looks like u'...' as Python: print the value with | json or | yaml"
	var joined strings.Builder
	for rest := text; rest != "" && rest[0] != '#'; rest = strings.TrimLeft(rest, " \t\f\n") {
		quoted := strings.TrimLeft(rest, "uUbBrR")
		prefix := strings.ToLower(rest[:len(rest)-len(quoted)])
		if quoted == "" || quoted[0] != '\'' && quoted[0] != '"' || prefix != "" && prefix != "u" {
			return "", value.Unsupported.New("this string is not one Python literal, and it is never evaluated").WithAdvice(advice)
		}
		body, after, closed := cutLiteral(quoted)
		if !closed || strings.ContainsAny(body, "\r\x00") {
			return "", value.ValueError.New("this string is not a valid Python literal").WithAdvice(advice)
		}
		part, err := rt.Unescape(body)
		if err != nil {
			return "", value.ValueError.New("this string is not a valid Python literal: %v", err).WithAdvice(advice)
		}
		joined.WriteString(part)
		rest = after
	}
	return joined.String(), nil
}

// cutLiteral splits text, which starts with a quote, at the end of the literal.
func cutLiteral(text string) (body, after string, closed bool) {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			return text[len(quote):i], text[i+len(quote):], true
		}
	}
	return "", "", false
}
