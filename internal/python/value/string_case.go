package value

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/saltrender/saltrender/internal/dialect"
)

func caseMethods(python dialect.Python, kind textKind) []Builtin {
	c := casing{kind: kind, simple: python.SimpleCasing || kind.binary()}
	converter := func(name string, convert func(string) string) Builtin {
		return textMethod(name, func(call textCall) (Value, error) {
			text := convert(call.text)
			return call.rt.wrap(kind, text), call.rt.Budget.AllowBytes(len(text))
		})
	}
	test := func(name string, passes func(string) bool) Builtin {
		return textMethod(name, func(call textCall) (Value, error) { return Bool(passes(call.text)), nil })
	}
	return slices.Concat(
		[]Builtin{
			converter("upper", c.upper), converter("lower", c.lower), converter("title", c.title),
			converter("capitalize", c.capitalize), converter("swapcase", c.swap),
			test("islower", c.onlyCase(unicode.LowerCase)), test("isupper", c.onlyCase(unicode.UpperCase)), test("istitle", c.isTitle),
			test("isalpha", c.madeOf(unicode.IsLetter)), test("isdigit", c.madeOf(isDigit)), test("isspace", c.madeOf(kind.isSpace)),
			test("isalnum", c.madeOf(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })),
		},
		only(!kind.binary(), test("isdecimal", c.madeOf(unicode.IsDigit)), test("isnumeric", c.madeOf(isNumeric))),
		[]Builtin{test("isascii", IsASCII)},
		only(!kind.binary(),
			converter("casefold", func(text string) string { return cases.Fold().String(text) }),
			test("isidentifier", IsIdentifier),
			textMethod("isprintable", func(c textCall) (Value, error) { return Bool(c.rt.allPrintable(c.text)), nil })),
	)
}

// isDigit also takes the digits that are raised, lowered or enclosed.
func isDigit(r rune) bool {
	return unicode.IsDigit(r) || unicode.Is(unicode.No, r) && inRanges(r, "²³¹¹፩፱⁰⁰⁴⁹₀₉①⑨⑴⑼⒈⒐⓪⓪⓵⓽⓿⓿❶❾➀➈➊➒")
}

func inRanges(r rune, bounds string) bool {
	for pair := range slices.Chunk([]rune(bounds), 2) {
		if pair[0] <= r && r <= pair[1] {
			return true
		}
	}
	return false
}

func isNumeric(r rune) bool {
	return unicode.IsNumber(r) || strings.ContainsRune("零一二三四五六七八九十百千万萬億亿兆壹貳贰參叁肆伍陸陆柒捌玖拾佰仟廿卅", r)
}

// casing is how one type of string changes case.
type casing struct {
	kind   textKind
	simple bool // one character for one, whatever stands around it
}

const uncased = unicode.MaxCase

// caseOf is unicode.UpperCase, LowerCase or TitleCase, or else uncased.
func (c casing) caseOf(r rune) int {
	switch {
	case r > unicode.MaxASCII && c.kind.binary():
	case unicode.IsLower(r), !c.simple && unicode.Is(unicode.Other_Lowercase, r):
		return unicode.LowerCase
	case unicode.IsUpper(r), !c.simple && unicode.Is(unicode.Other_Uppercase, r):
		return unicode.UpperCase
	case unicode.IsTitle(r):
		return unicode.TitleCase
	}
	return uncased
}

// convert changes each character to the case that choose picks from its own and its predecessor's.
func (c casing) convert(text string, choose func(own, previous int, first bool) int) string {
	out := make([]byte, 0, len(text))
	for at, previous := 0, uncased; at < len(text); {
		r, size := c.kind.first(text[at:])
		own := c.caseOf(r)
		switch target := choose(own, previous, at == 0); {
		case target == uncased, r > unicode.MaxASCII && c.kind.binary(), own == uncased && !c.simple:
			out = append(out, text[at:at+size]...)
		case !c.simple && r == 'Σ' && target == unicode.LowerCase && c.endsWord(text[:at], text[at+size:]):
			out = append(out, "ς"...)
		case c.simple || !mayExpand(r):
			out = AppendRune(out, unicode.To(target, r))
		default:
			out = append(out, fullCase(target).String(text[at:at+size])...)
		}
		at, previous = at+size, own
	}
	return string(out)
}

// mayExpand covers the characters that become several in another case.
func mayExpand(r rune) bool {
	return r >= 'ß' && (strings.ContainsRune("ßİŉǰΐΰև", r) || r >= 'ẖ' && r <= 'ẚ' || r >= 'ὐ' && r <= 'ῼ' || r >= 'ﬀ' && r <= 'ﬗ')
}

func fullCase(target int) cases.Caser {
	switch target {
	case unicode.UpperCase:
		return cases.Upper(language.Und)
	case unicode.LowerCase:
		return cases.Lower(language.Und)
	}
	return cases.Title(language.Und)
}

// endsWord reports whether a letter between two texts is the last of a word, but not the first.
func (c casing) endsWord(before, after string) bool {
	ignored := func(r rune) bool {
		return strings.ContainsRune("'.:·‘’", r) || unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk)
	}
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, ignored))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, ignored))
	return c.caseOf(previous) != uncased && c.caseOf(next) == uncased
}

func (c casing) upper(text string) string {
	if IsASCII(text) {
		return strings.ToUpper(text)
	}
	return c.convert(text, func(int, int, bool) int { return unicode.UpperCase })
}

func (c casing) lower(text string) string {
	if IsASCII(text) {
		return strings.ToLower(text)
	}
	return c.convert(text, func(int, int, bool) int { return unicode.LowerCase })
}

func (c casing) title(text string) string {
	return c.convert(text, func(_, previous int, _ bool) int {
		if previous == uncased {
			return unicode.TitleCase
		}
		return unicode.LowerCase
	})
}

func (c casing) capitalize(text string) string {
	return c.convert(text, func(_, _ int, first bool) int {
		switch {
		case first && c.simple:
			return unicode.UpperCase
		case first:
			return unicode.TitleCase
		}
		return unicode.LowerCase
	})
}

func (c casing) swap(text string) string {
	return c.convert(text, func(own, _ int, _ bool) int { return opposite(own) })
}

func opposite(own int) int {
	switch own {
	case unicode.UpperCase:
		return unicode.LowerCase
	case unicode.LowerCase:
		return unicode.UpperCase
	}
	return uncased
}

// Upper is the upper method of text.
func (rt *Runtime) Upper(text string) string {
	return casing{simple: rt.Python.SimpleCasing}.upper(text)
}

// Lower is the lower method of text.
func (rt *Runtime) Lower(text string) string {
	return casing{simple: rt.Python.SimpleCasing}.lower(text)
}

func (c casing) madeOf(test func(rune) bool) func(string) bool {
	return func(text string) bool {
		return text != "" && (!c.kind.binary() || IsASCII(text)) && allCharacters(text, test)
	}
}

// casedAs reports whether text has a cased character, and whether all of them fit.
func (c casing) casedAs(text string, fits func(own, previous int) bool) (anyCased bool) {
	for previous := uncased; text != ""; {
		r, size := c.kind.first(text)
		own := c.caseOf(r)
		if own != uncased && !fits(own, previous) {
			return false
		}
		text, previous, anyCased = text[size:], own, anyCased || own != uncased
	}
	return anyCased
}

func (c casing) onlyCase(wanted int) func(string) bool {
	return func(text string) bool { return c.casedAs(text, func(own, _ int) bool { return own == wanted }) }
}

func (c casing) isTitle(text string) bool {
	return c.casedAs(text, func(own, previous int) bool { return (own == unicode.LowerCase) == (previous != uncased) })
}
