// Package textwrap breaks text into lines where Python's textwrap does, leaving its whitespace as it is.
package textwrap

import (
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
)

// Breaks is where a line may end, besides at whitespace.
type Breaks uint8

// The rules that Python has had.
const (
	AtSpaces                 Breaks = iota // nowhere else
	AfterHyphenatedWords                   // Python 2: around a hyphenated word's parts, and around a dash
	BetweenHyphenatedLetters               // Python 3: at a hyphen between letters, and around a dash
)

// Options say how to wrap.
type Options struct {
	Width        int // at least 1
	CutLongWords bool
	CutAtHyphens bool // a long word is cut at a hyphen, if it has one
	TrimFullLine bool // a space that fills the line ahead of a long word is dropped
	Breaks       Breaks
	Bytewise     bool // the text is Python 2's str: each byte is a character, and only ASCII has classes
}

// Wrap is the lines of text, and whether it had a word longer than a line.
func Wrap(text string, options Options) (lines []string, hadLongWord bool) {
	w := wrapper{Options: options, characters: decode(text, options.Bytewise)}
	w.ends = w.chunkEnds(options.Breaks)
	offset, passed := 0, 0
	// Lines are cut from the text itself, which keeps bytes that are not valid UTF-8.
	offsetOf := func(index int) int {
		for ; passed < index; passed++ {
			_, size := firstCharacter(text[offset:], options.Bytewise)
			offset += size
		}
		return offset
	}
	for len(w.ends) > 0 {
		if start, end := w.nextLine(len(lines) > 0); end > start {
			lines = append(lines, text[offsetOf(start):offsetOf(end)])
		}
	}
	return lines, w.hadLongWord
}

// wrapper fills lines with chunks: the runs of text that are kept whole if they fit on a line.
type wrapper struct {
	Options
	characters
	next        int   // the first character that is on no line yet
	ends        []int // where the remaining chunks end
	hadLongWord bool
}

func (w *wrapper) takeChunk() { w.next, w.ends = w.ends[0], w.ends[1:] }

func (w *wrapper) nextLine(dropLeadingSpace bool) (start, end int) {
	if dropLeadingSpace && w.isBlank(w.next, w.ends[0]) {
		w.takeChunk()
	}
	start = w.next
	lastChunk := start
	for len(w.ends) > 0 && w.ends[0]-start <= w.Width {
		lastChunk = w.next
		w.takeChunk()
	}
	if len(w.ends) > 0 && w.ends[0]-w.next > w.Width {
		w.hadLongWord = true
		switch {
		case w.CutLongWords && (w.next < start+w.Width || !w.TrimFullLine):
			lastChunk, w.next = w.next, w.cutBefore(start+w.Width)
		case w.next == start:
			w.takeChunk()
		}
	}
	if w.isBlank(lastChunk, w.next) {
		return start, lastChunk
	}
	return start, w.next
}

// cutBefore is where to cut the next chunk, at most at limit.
func (w *wrapper) cutBefore(limit int) int {
	if !w.CutAtHyphens {
		return limit
	}
	// Hyphens that lead the word do not count.
	lead := w.skip(w.next, limit, isHyphen)
	for end := limit; end > lead; end-- {
		if w.characters[end-1] == '-' {
			return end
		}
	}
	return limit
}

func (w *wrapper) isBlank(start, end int) bool {
	isSpace := value.IsSpace
	if w.Bytewise {
		isSpace = value.IsASCIISpace
	}
	return !slices.ContainsFunc(w.characters[start:end], func(r rune) bool { return !isSpace(r) })
}
