package textwrap

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// characters is a text to be wrapped.
type characters []rune

// classless stands for a character that is neither a space nor part of a word.
const classless = utf8.RuneError

func decode(text string, bytewise bool) characters {
	decoded := make(characters, 0, len(text))
	for text != "" {
		r, size := firstCharacter(text, bytewise)
		decoded, text = append(decoded, r), text[size:]
	}
	return decoded
}

func firstCharacter(text string, bytewise bool) (r rune, size int) {
	switch {
	case !bytewise:
		return value.DecodeRune(text)
	case text[0] >= utf8.RuneSelf || '\x1c' <= text[0] && text[0] <= '\x1f':
		return classless, 1
	}
	return rune(text[0]), 1
}

func isHyphen(r rune) bool      { return r == '-' }
func isLetter(r rune) bool      { return value.IsWord(r) && !unicode.IsDigit(r) }
func isPunctuation(r rune) bool { return !value.IsWord(r) && !value.IsSpace(r) }

// at is the character at an index that may be out of range.
func (c characters) at(index int) rune {
	if index < 0 || index >= len(c) {
		return classless
	}
	return c[index]
}

// skip is the end of the run of a class that begins at start, or limit if that comes first.
func (c characters) skip(start, limit int, class func(rune) bool) int {
	for start < limit && class(c[start]) {
		start++
	}
	return start
}

// chunkEnds is the index after each chunk.
func (c characters) chunkEnds(breaks Breaks) []int {
	if breaks == AfterHyphenatedWords {
		return c.endsAroundHyphenatedWords()
	}
	var ends []int
	for start := 0; start < len(c); start = ends[len(ends)-1] {
		end := c.skip(start, len(c), value.IsASCIISpace)
		if end == start && breaks == BetweenHyphenatedLetters {
			end = c.dashEnd(start)
		}
		if end == start {
			end = c.wordEnd(start, breaks == BetweenHyphenatedLetters)
		}
		ends = append(ends, end)
	}
	return ends
}

// dashEnd is the end of the two or more hyphens that stand between words at start, or else start.
func (c characters) dashEnd(start int) int {
	if before := c.at(start - 1); !value.IsWord(before) && !strings.ContainsRune(`!"'&.,?`, before) {
		return start
	}
	if end := c.skip(start, len(c), isHyphen); end-start >= 2 && value.IsWord(c.at(end)) {
		return end
	}
	return start
}

func (c characters) wordEnd(start int, atHyphens bool) int {
	end := start + 1
	for ; end < len(c) && !value.IsASCIISpace(c[end]); end++ {
		switch {
		case !atHyphens || c[end] != '-':
		case c.hasTwoLetters(end, -1) && c.hasTwoLetters(end, +1):
			return end + 1
		case c.dashEnd(end) > end:
			return end
		}
	}
	return end
}

// hasTwoLetters reports whether two letters, perhaps with a hyphen between, lie on one side of index.
func (c characters) hasTwoLetters(index, side int) bool {
	second := index + 2*side
	if c.at(second) == '-' {
		second += side
	}
	return isLetter(c.at(index+side)) && isLetter(c.at(second))
}

// endsAroundHyphenatedWords makes chunks of spaces, dashes and words up to their hyphen, and of what lies between.
func (c characters) endsAroundHyphenatedWords() []int {
	var ends []int
	chunkStart, noHyphenBefore := 0, 0
	for i := 0; i < len(c); {
		end := c.skip(i, len(c), value.IsSpace)
		if end == i && i >= noHyphenBefore {
			noHyphenBefore = c.skip(c.skip(i, len(c), isPunctuation), len(c), value.IsWord)
			if c.joinsWords(i, noHyphenBefore) {
				end = noHyphenBefore + 1
			}
		}
		if end == i {
			end = c.dashEnd(i)
		}
		if end == i {
			i++
			continue
		}
		if i > chunkStart {
			ends = append(ends, i)
		}
		ends, chunkStart, i = append(ends, end), end, end
	}
	if chunkStart < len(c) {
		ends = append(ends, len(c))
	}
	return ends
}

// joinsWords reports whether index holds a hyphen between two words, the first of which begins at or after start.
// Each must have a character that is not a digit after its first.
func (c characters) joinsWords(start, index int) bool {
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	return c.at(index) == '-' && index-start >= 2 &&
		value.IsWord(c[index-2]) && value.IsWord(c[index-1]) && !isDigit(c[index-1]) &&
		value.IsWord(c.at(index+1)) && value.IsWord(c.at(c.skip(index+2, len(c), isDigit)))
}
