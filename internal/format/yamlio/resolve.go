package yamlio

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
)

// The standard tags, without their prefix "tag:yaml.org,2002:". A plain scalar can resolve to those of the first group.
const (
	tagStr       = "str"
	tagInt       = "int"
	tagFloat     = "float"
	tagBool      = "bool"
	tagNull      = "null"
	tagTimestamp = "timestamp"
	tagMerge     = "merge"
	tagValue     = "value"
	tagYAML      = "yaml"

	tagBinary = "binary"
	tagSet    = "set"
	tagMap    = "map"
	tagSeq    = "seq"
)

// resolve is the tag that YAML 1.1 gives a plain scalar.
func resolve(d *dialect.Dialect, plain string) string {
	if plain == "" {
		return tagNull
	}
	// PyYAML's patterns end in "$", which also matches before a last newline.
	if len(plain) > 1 {
		plain = strings.TrimSuffix(plain, "\n")
	}
	if c := plain[0]; isDigit(c) || c == '-' || c == '+' || c == '.' {
		return resolveNumeric(d, plain)
	}
	switch plain {
	case "yes", "Yes", "YES", "no", "No", "NO", "true", "True", "TRUE", "false", "False", "FALSE", "on", "On", "ON", "off", "Off", "OFF":
		return tagBool
	case "~", "null", "Null", "NULL":
		return tagNull
	case "<<":
		return tagMerge
	case "=":
		return tagValue
	case "!", "&", "*":
		return tagYAML
	}
	return tagStr
}

func resolveNumeric(d *dialect.Dialect, plain string) string {
	_, unsigned := cutSign(plain)
	switch {
	case unsigned == "":
	case unsigned[0] == '.':
		if isPointFloat(d, unsigned, unsigned != plain) {
			return tagFloat
		}
	case !isDigit(unsigned[0]):
	case isInteger(unsigned):
		return tagInt
	case isFloat(unsigned):
		return tagFloat
	case isTimestamp(plain):
		return tagTimestamp
	}
	return tagStr
}

func cutSign(number string) (negative bool, unsigned string) {
	if number != "" && (number[0] == '-' || number[0] == '+') {
		return number[0] == '-', number[1:]
	}
	return false, number
}

// skipDigits is what follows the digits and underscores that text starts with.
func skipDigits(text string) string {
	for text != "" && (isDigit(text[0]) || text[0] == '_') {
		text = text[1:]
	}
	return text
}

// skipSixtieths is what follows the groups such as ":59" that text starts with.
func skipSixtieths(text string) string {
	for len(text) >= 2 && text[0] == ':' && isDigit(text[1]) {
		if len(text) > 2 && text[1] <= '5' && isDigit(text[2]) {
			text = text[1:]
		}
		text = text[2:]
	}
	return text
}

func isInteger(text string) bool {
	switch {
	case text[0] != '0':
		return skipSixtieths(skipDigits(text)) == ""
	case len(text) > 2 && text[1] == 'b':
		return strings.TrimLeft(text[2:], "01_") == ""
	case len(text) > 2 && text[1] == 'x':
		return strings.TrimLeft(text[2:], "0123456789abcdefABCDEF_") == ""
	}
	return strings.TrimLeft(text, "01234567_") == ""
}

func isFloat(text string) bool {
	afterDigits := skipDigits(text)
	afterWhole := skipSixtieths(afterDigits)
	fraction, hasPoint := strings.CutPrefix(afterWhole, ".")
	rest := skipDigits(fraction)
	return hasPoint && (rest == "" || afterWhole == afterDigits && isExponent(rest))
}

func isPointFloat(d *dialect.Dialect, text string, signed bool) bool {
	switch text {
	case ".inf", ".Inf", ".INF":
		return true
	case ".nan", ".NaN", ".NAN":
		return !signed
	}
	rest := skipDigits(text[1:])
	return !signed && rest != text[1:] && (text[1] != '_' || d.PyYAML.UnderscoreAfterPoint) && (rest == "" || isExponent(rest))
}

func isExponent(text string) bool {
	return len(text) > 2 && text[0]|0x20 == 'e' && (text[1] == '-' || text[1] == '+') && strings.TrimLeft(text[2:], "0123456789") == ""
}

func isTimestamp(text string) bool {
	if len(text) < len("2001-01-01") || text[4] != '-' {
		return false
	}
	parts := timestampPattern().FindStringSubmatch(text)
	return parts != nil && (parts[hourPart] != "" || len(text) == len("2001-01-01"))
}
