package hazard

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

var (
	unicodePrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[\s\[{(,])u\\?['"]`) })
	objectRepr    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`OrderedDict\(|\bset\(\[|datetime\.date|Markup\(|range\(\d|(^|[\s\[{(,])b['"]|\dL[,\]})]`)
	})
	dictView = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`dict_(keys|values|items)`) })
)

// OfTexts is the hazard that shows in two printings of the same value.
func OfTexts(before, after string) Rule {
	oneHas := func(pattern *regexp.Regexp) bool { return pattern.MatchString(before) != pattern.MatchString(after) }
	switch {
	case oneHas(dictView()):
		return DictView
	case oneHas(unicodePrefix()):
		return UnicodePrefix
	case oneHas(objectRepr()):
		return PythonRepr
	case nearlyEqual(before, after):
		return FloatDigits
	case before != after && SameItems(before, after):
		return DictOrder
	}
	return Rule{}
}

// IsCollection reports whether printed text looks like a list, a tuple or a map.
func IsCollection(printed string) bool {
	return len(printed) > 1 && slices.Contains([]string{"[]", "{}", "()"}, printed[:1]+printed[len(printed)-1:])
}

func nearlyEqual(before, after string) bool {
	const twelveDigits = 1e-11
	a, aErr := strconv.ParseFloat(before, 64)
	b, bErr := strconv.ParseFloat(after, 64)
	return aErr == nil && bErr == nil && before != after && strings.Contains(before, ".") && math.Abs(a-b) <= twelveDigits*math.Abs(a)
}

// SameItems reports whether two texts list the same things, perhaps in another order.
func SameItems(before, after string) bool {
	if len(before) != len(after) {
		return false
	}
	return slices.ContainsFunc([]string{",;[]{}()\n", ",; \n"}, func(separators string) bool {
		return slices.Equal(sortedItems(before, separators), sortedItems(after, separators))
	})
}

func sortedItems(text, separators string) []string {
	items := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	slices.Sort(items)
	return items
}

// OfPrinting is the hazard in printed text that YAML could not read.
func OfPrinting(printed string) Rule {
	switch {
	case dictView().MatchString(printed):
		return DictView
	case unicodePrefix().MatchString(printed):
		return UnicodePrefix
	case objectRepr().MatchString(printed):
		return PythonRepr
	case IsCollection(printed):
		return PrintedCollection
	}
	return Rule{}
}

// OfFailure is the hazard behind a failure that only one release has.
func OfFailure(err *source.Error) Rule {
	switch kind := source.KindOf(err); {
	case kind == source.RemovedMethod:
		return Python2Method
	case isAbout[*value.DictView](err):
		return DictView
	case kind == source.UnknownFilter:
		return MissingFilter
	case kind == source.UnknownFunction, kind == source.UnknownKeyword:
		return MissingFunction
	case isAbout[value.Bytes](err):
		return BytesValue
	case kind == source.MissingRequisite, kind == source.MissingExtend, kind == source.RequisiteCycle:
		return RequisiteRules
	case startsWithLeadingZero(err.Pos):
		return LeadingZero
	case kind == source.UnsafeAttribute:
		return PrivateAttribute
	case kind == source.Unorderable:
		return MixedTypes
	}
	return Rule{}
}

// isAbout reports whether a value of type T is the cause of a failure.
func isAbout[T value.Value](err error) bool {
	exception, ok := errors.AsType[*value.Exception](err)
	return ok && slices.ContainsFunc(exception.Operands, func(v value.Value) bool {
		_, is := v.(T)
		return is
	})
}

// startsWithLeadingZero reports whether a position lies just behind the first digit of a number such as 0600.
func startsWithLeadingZero(pos source.Pos) bool {
	if !pos.Known() {
		return false
	}
	before, after := pos.SplitLine()
	return strings.HasSuffix(before, "0") && after != "" && unicode.IsDigit(rune(after[0]))
}

// SameWords reports whether two texts differ only in punctuation, case, order and the spelling of null.
func SameWords(before, after string) bool {
	words := func(text string) []string {
		text = strings.ReplaceAll(strings.ToLower(text), "none", "null")
		return slices.Sorted(strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
	}
	return slices.Equal(words(before), words(after))
}
