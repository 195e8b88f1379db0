package syntax

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	decimalDigits = "0123456789"
	// maxDigits is Python's limit on an integer literal, whose conversion takes quadratic time.
	maxDigits = 4300
)

// numberAt measures the number at the start of text. After a dot it is an index, and so never a float.
func numberAt(text string, rules *dialect.Jinja, afterDot bool) (kind tokenKind, length int) {
	whole := digitsEnd(text, 0, decimalDigits, rules.LongNumbers)
	if end := floatEnd(text, whole, rules.LongNumbers); end > whole && !afterDot {
		return floatToken, end
	}
	if !rules.RadixPrefixes || text[0] != '0' {
		return integerToken, whole
	}
	if len(text) > 2 {
		start := 2
		if text[start] == '_' {
			start++
		}
		if end := digitsEnd(text, start, radixDigits(text[1]), true); end > start {
			return integerToken, end
		}
	}
	return integerToken, digitsEnd(text, 0, "0", true)
}

func radixDigits(prefix byte) string {
	switch prefix {
	case 'b', 'B':
		return "01"
	case 'o', 'O':
		return "01234567"
	case 'x', 'X':
		return decimalDigits + "abcdefABCDEF"
	}
	return ""
}

// floatEnd is the end of the fraction and the exponent, if there are any at an offset.
func floatEnd(text string, at int, long bool) int {
	if strings.HasPrefix(text[at:], ".") {
		if end := digitsEnd(text, at+1, decimalDigits, long); end > at+1 {
			at = end
		}
	}
	if long && isOneOf(text, at, "eE") {
		start := at + 1
		if isOneOf(text, start, "+-") {
			start++
		}
		if end := digitsEnd(text, start, decimalDigits, true); end > start {
			at = end
		}
	}
	return at
}

func digitsEnd(text string, at int, digits string, underscores bool) int {
	for isOneOf(text, at, digits) {
		at++
		if underscores && isOneOf(text, at, "_") && isOneOf(text, at+1, digits) {
			at++
		}
	}
	return at
}

func isOneOf(text string, at int, set string) bool {
	return at < len(text) && strings.IndexByte(set, text[at]) >= 0
}

func (p *parser) number(t token) Expr {
	text := strings.ReplaceAll(t.text, "_", "")
	if t.kind == floatToken {
		f, _ := strconv.ParseFloat(text, 64) // out of range is infinity, as in Python
		return &Literal{t.Span, value.Float(f)}
	}
	base := 10
	if p.rules.RadixPrefixes {
		base = 0
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return &Literal{t.Span, value.Int(n)}
	}
	if len(text) > maxDigits {
		p.fail(t.Start, "this number has more than %d digits", maxDigits)
	}
	n, _ := new(big.Int).SetString(text, base)
	return &Literal{t.Span, value.FromBig(n)}
}
