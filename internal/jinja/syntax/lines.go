package syntax

import (
	"sort"
	"strings"
	"unicode/utf8"
)

const otherLineBoundaries = "\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

// lines is a file's text with every line end made a newline, which is what Jinja scans.
type lines struct {
	text   string
	shifts []shift // one for each line end that got shorter
}

// shift says that from an offset of the text on, the file is ahead by some bytes.
type shift struct{ from, by int }

func normalizeLines(file string, anyBoundary, keepTrailing bool) lines {
	boundaries := "\r"
	if anyBoundary && hasOtherBoundary(file) {
		boundaries += otherLineBoundaries
	}
	l := lines{text: file}
	if strings.ContainsAny(file, boundaries) {
		l = replaceBoundaries(file, boundaries)
	}
	if !keepTrailing || !strings.HasSuffix(file, "\n") && !strings.HasSuffix(file, "\r") {
		l.text = strings.TrimSuffix(l.text, "\n")
	}
	return l
}

// hasOtherBoundary is ContainsAny, which is slow for a set that is not all ASCII.
func hasOtherBoundary(text string) bool {
	for _, boundary := range otherLineBoundaries {
		if strings.ContainsRune(text, boundary) {
			return true
		}
	}
	return false
}

func replaceBoundaries(file, boundaries string) lines {
	var text strings.Builder
	var shifts []shift
	for rest := file; ; {
		at := strings.IndexAny(rest, boundaries)
		if at < 0 {
			text.WriteString(rest)
			return lines{text.String(), shifts}
		}
		_, size := utf8.DecodeRuneInString(rest[at:])
		if strings.HasPrefix(rest[at:], "\r\n") {
			size = 2
		}
		text.WriteString(rest[:at])
		text.WriteByte('\n')
		rest = rest[at+size:]
		if size > 1 {
			shifts = append(shifts, shift{from: text.Len(), by: len(file) - len(rest) - text.Len()})
		}
	}
}

// inFile turns an offset in the text into one in the file.
func (l *lines) inFile(offset int) int {
	if l.shifts == nil {
		return offset
	}
	if passed := sort.Search(len(l.shifts), func(i int) bool { return l.shifts[i].from > offset }); passed > 0 {
		return offset + l.shifts[passed-1].by
	}
	return offset
}

func (l *lines) span(start, end int) Span { return Span{l.inFile(start), l.inFile(end)} }

func (l *lines) startsLine(offset int) bool { return offset == 0 || l.text[offset-1] == '\n' }
