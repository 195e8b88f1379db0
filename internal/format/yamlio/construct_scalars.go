package yamlio

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// maxIntegerLength bounds the time spent on one integer, which grows with the square of its length.
// Python 3 has the same bound.
const maxIntegerLength = 4300

func (c *constructor) scalar(n *node) (value.Value, error) {
	if n.kind != yaml.ScalarNode {
		return c.taggedCollection(n)
	}
	var v value.Value
	switch tag := n.tag; {
	case tag == tagStr && c.aggregates:
		return c.slsString(n)
	case tag == tagStr:
		return c.str(n)
	case tag == tagNull:
		return value.None, nil
	case tag == tagBool:
		v = boolOf(n.text)
	case tag == tagInt && len(n.text) > maxIntegerLength:
		return nil, placeAt(c.text, n.offset, value.LimitExceeded.New("an integer has more than %d digits", maxIntegerLength))
	case tag == tagInt:
		v = c.integer(n)
	case tag == tagFloat:
		v = floatOf(n.text)
	case tag == tagTimestamp && c.textTimestamps, tag == "python/unicode" && c.unicodeTag:
		return value.Str(n.text), nil
	case tag == tagTimestamp:
		v = c.timestamp(n.text)
	case tag == tagBinary:
		v = c.binary(n.text)
	case c.encryptedTag && strings.HasPrefix(tag, "!encrypted"):
		return c.rt.Native(n.text), nil
	default:
		return nil, c.unknownTag(n)
	}
	if v == nil {
		return nil, placeAt(c.text, n.offset, value.ValueError.New("this is read as YAML's %s type, but is not a valid one", n.tag).WithKind(source.InvalidYAML)).
			WithHint("if it is meant as text, put it in quotes")
	}
	return v, nil
}

// taggedCollection handles a collection whose tag is not a collection's. A map may stand for its = key.
func (c *constructor) taggedCollection(n *node) (value.Value, error) {
	if n.tag == "python/unicode" && c.unicodeTag {
		return nil, placeAt(c.text, n.offset, value.Unsupported.New("!!python/unicode on %s gives PyYAML's internal objects", n.description()))
	}
	if strings.HasPrefix(n.tag, "!") || strings.HasPrefix(n.tag, "python/") {
		return nil, c.unknownTag(n)
	}
	if n.kind == yaml.MappingNode {
		for pair := range slices.Chunk(n.children, 2) {
			if pair[0].tag == tagValue {
				inner := *pair[1]
				inner.tag = n.tag
				return c.scalar(&inner)
			}
		}
	}
	return nil, c.wrongKind(n, "a scalar after !!"+n.tag)
}

func (c *constructor) unknownTag(n *node) error {
	if n.tag == tagValue || n.tag == tagMerge || n.tag == tagYAML {
		return faultAt(n.offset, "a lone '%s' has a special meaning in YAML and cannot be a value", n.text).hinting("put it in quotes").in(c.text)
	}
	tag := n.tag
	if tag[0] != '!' {
		tag = "!!" + tag
	}
	return faultAt(n.offset, "Salt has no constructor for the tag %s", tag).hinting(quoteHint('!')).in(c.text)
}

func (c *constructor) str(n *node) (value.Value, error) {
	if c.unwrapsLiterals && isWrappedLiteral(n.text) {
		text, err := unwrapLiteral(c.rt, n.text)
		if err != nil {
			return nil, placeAt(c.text, n.offset, err)
		}
		// A later merge compares keys by what is left here.
		n.text = text
	}
	if n.text == "" {
		return c.newString(""), nil
	}
	recent := &c.recent[(len(n.text)*11+int(n.text[0])*3+int(n.text[len(n.text)-1]))%len(c.recent)]
	if text, _ := value.AsString(*recent); text != n.text {
		*recent = c.newString(n.text)
	}
	return *recent, nil
}

func (c *constructor) newString(text string) value.Value {
	if c.rt.Python.ByteStrings && !c.unicodeOnly && (c.aggregates || value.IsASCII(text)) {
		return c.rt.StringLike(value.ByteStr(""), text)
	}
	return c.rt.NewStr(text)
}

// The functions below return nil for text that is not of their type.

func boolOf(text string) value.Value {
	for i, word := range [...]string{"true", "false", "yes", "no", "on", "off"} {
		if strings.EqualFold(text, word) {
			return value.Bool(i%2 == 0)
		}
	}
	return nil
}

func (c *constructor) integer(n *node) value.Value {
	if text := n.text; (c.decimalModes || c.aggregates) && len(text) > 1 && text[0] == '0' && text[1] != 'b' && text[1] != 'x' {
		n.text = strings.TrimLeft(text, "0")
		if n.text == "" {
			n.text = "0"
		}
	}
	if c.aggregates {
		v, _ := c.rt.ParseInt(n.text, 10)
		return v
	}
	negative, digits := cutSign(strings.ReplaceAll(n.text, "_", ""))
	base := 10
	switch {
	case strings.HasPrefix(digits, "0b"):
		base, digits = 2, digits[2:]
	case strings.HasPrefix(digits, "0x"):
		base, digits = 16, digits[2:]
	case strings.HasPrefix(digits, "0"):
		base = 8
	}
	if small, err := strconv.ParseInt(digits, base, 64); err == nil && !negative {
		return value.Int(small)
	}
	total := new(big.Int)
	for part := range strings.SplitSeq(digits, ":") {
		digit, ok := new(big.Int).SetString(strings.TrimSpace(part), base)
		if !ok || base != 10 && part != digits {
			return nil
		}
		total.Add(total.Mul(total, big.NewInt(60)), digit)
	}
	// Python 2 reads the magnitude first, so the least integer is a long.
	long := c.rt.Python.ByteStrings && !total.IsInt64()
	if negative {
		total.Neg(total)
	}
	if long {
		return &value.BigInt{Int: total}
	}
	return value.FromBig(total)
}

func floatOf(text string) value.Value {
	negative, digits := cutSign(strings.ToLower(strings.ReplaceAll(text, "_", "")))
	if digits == ".inf" || digits == ".nan" {
		digits = digits[1:]
	}
	total, weight := 0.0, 1.0
	for _, part := range slices.Backward(strings.Split(digits, ":")) {
		digit, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if errors.Is(err, strconv.ErrSyntax) || strings.Contains(part, "x") || math.IsInf(weight, 0) {
			return nil
		}
		total += float64(digit * weight) // the conversion forbids a fused multiply-add
		weight *= 60
	}
	if negative {
		total = -total
	}
	return value.Float(total)
}

func (c *constructor) binary(text string) value.Value {
	if c.padsBinary {
		text += "==="[:-len(text)&3]
	}
	data, err := value.DecodeBase64(text)
	switch {
	case err != nil || !value.IsASCII(text) || c.recodes && !utf8.ValidString(data):
		return nil
	case c.recodes:
		return value.Str(data)
	}
	return c.rt.Binary(data)
}
