package pyre

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Fnmatch is fnmatch.fnmatchcase: a glob in which * and ? also match slashes, and nothing escapes.
func Fnmatch(name, pattern string) bool {
	if start, open := strings.CutSuffix(pattern, "*"); !strings.ContainsAny(start, "*?[") {
		return name == start || open && strings.HasPrefix(name, start)
	}
	text, glob := value.Runes(name), value.Runes(pattern)
	// On a mismatch, only the latest star needs to take another character.
	var afterStar, starText []rune
	for len(text) > 0 {
		if len(glob) > 0 && glob[0] == '*' {
			glob = glob[1:]
			afterStar, starText = glob, text
		} else if size, matches := matchOne(glob, text[0]); matches {
			text, glob = text[1:], glob[size:]
		} else if starText != nil {
			starText = starText[1:]
			text, glob = starText, afterStar
		} else {
			return false
		}
	}
	return !slices.ContainsFunc(glob, func(r rune) bool { return r != '*' })
}

// matchOne tests a character against the first element of a glob, and measures that element.
func matchOne(glob []rune, r rune) (size int, matches bool) {
	if len(glob) == 0 {
		return 0, false
	}
	if glob[0] == '[' && len(glob) > 2 {
		first := 1
		if glob[1] == '!' {
			first++
		}
		if length := slices.Index(glob[first+1:], ']') + 1; length > 0 {
			return first + length + 1, inRanges(glob[first:first+length], r) == (first == 1)
		}
	}
	return 1, glob[0] == '?' || glob[0] == r
}

func inRanges(members []rune, r rune) bool {
	for len(members) > 0 {
		size := 1
		if len(members) >= 3 && members[1] == '-' {
			size = 3
		}
		if members[0] <= r && r <= members[size-1] {
			return true
		}
		members = members[size:]
	}
	return false
}
