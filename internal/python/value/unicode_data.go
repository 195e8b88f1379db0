package value

import (
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/rangetable"
	"golang.org/x/text/unicode/runenames"
)

// Go has tables for Unicode 13 and 15, but not for 14 and 16. Of the characters in which those differ from 15, we know the emoji.
const (
	emojiOf15 = "\U0001f6dc\U0001fa75\U0001fa76\U0001fa77\U0001fa87\U0001fa88\U0001faad\U0001faae\U0001faaf\U0001fabb" +
		"\U0001fabc\U0001fabd\U0001fabf\U0001face\U0001facf\U0001fada\U0001fadb\U0001fae8\U0001faf7\U0001faf8"
	emojiOf16 = "\U0001fa89\U0001fa8f\U0001fabe\U0001fac6\U0001fadc\U0001fadf\U0001fae9"
)

// isAssigned reports whether a major version of Unicode has a character that Go knows.
func isAssigned(r rune, version int) bool {
	switch version {
	case 5:
		return unicode.Is(rangetable.Assigned("5.2.0"), r)
	case 13:
		return unicode.Is(rangetable.Assigned("13.0.0"), r)
	case 14:
		return !strings.ContainsRune(emojiOf15, r)
	}
	return true
}

// isPrintable reports whether a repr shows a character as it is. Python escapes those that are newer than itself.
func isPrintable(r rune, version int) bool {
	if !unicode.IsPrint(r) {
		return version >= 16 && strings.ContainsRune(emojiOf16, r)
	}
	return r <= unicode.MaxLatin1 || isAssigned(r, version)
}

func (rt *Runtime) allPrintable(text string) bool {
	return allCharacters(text, func(r rune) bool { return isPrintable(r, rt.Python.UnicodeVersion) })
}

// CharacterNamed is the character that \N{name} stands for. It does not know aliases, or the names of Hangul syllables.
func CharacterNamed(name string, unicodeVersion int) (character rune, known bool) {
	if digits, isIdeograph := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); isIdeograph {
		code, err := strconv.ParseUint(digits, 16, 20)
		return rune(code), err == nil && strings.HasPrefix(runenames.Name(rune(code)), "<CJK Ideograph")
	}
	r := charactersByName()[strings.ToUpper(name)]
	return r, r != 0 && isAssigned(r, unicodeVersion)
}

var charactersByName = sync.OnceValue(func() map[string]rune {
	byName := map[string]rune{}
	rangetable.Visit(rangetable.Assigned(runenames.UnicodeVersion), func(r rune) {
		if name := runenames.Name(r); !strings.HasPrefix(name, "<") {
			byName[name] = r
		}
	})
	return byName
})
