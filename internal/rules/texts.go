package rules

import (
	"slices"
	"strings"
	"unicode"
)

// IsCollection reports whether printed text looks like a list, a tuple or a map.
func IsCollection(printed string) bool {
	return len(printed) > 1 && slices.Contains([]string{"[]", "{}", "()"}, printed[:1]+printed[len(printed)-1:])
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

// sameWords reports whether two texts differ only in punctuation, case, order and the spelling of null.
func sameWords(before, after string) bool {
	words := func(text string) []string {
		text = strings.ReplaceAll(strings.ToLower(text), "none", "null")
		return slices.Sorted(strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
	}
	return slices.Equal(words(before), words(after))
}
