package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	excerptMargin = 70 // characters kept on each side of the caret
	notesShown    = 12
)

// Report describes each failure in err for a person: place, cause, excerpt, notes and hint.
// Whatever may quote a value passes through mask, whole, before it is shortened.
func Report(err error, mask func(string) string) string {
	var out strings.Builder
	for i, failure := range Split(err) {
		if i > 0 {
			out.WriteByte('\n')
		}
		failure.report(&out, mask)
	}
	return out.String()
}

func (e *Error) report(out *strings.Builder, mask func(string) string) {
	fmt.Fprintln(out, Printable(mask(e.Error())))
	if e.Pos.Known() {
		writeExcerpt(out, e.Pos, mask)
	}
	if e.Rendered.Known() && !sameLine(e.Pos, e.Rendered) {
		fmt.Fprintf(out, "  rendered as line %d:\n", e.Rendered.Line())
		writeExcerpt(out, e.Rendered, mask)
	}
	for i, note := range e.Notes {
		if i == notesShown {
			fmt.Fprintf(out, "  and %d more\n", len(e.Notes)-i)
			break
		}
		fmt.Fprintln(out, " ", Printable(strings.TrimSpace(mask(note.Text)+" "+note.Pos.String())))
	}
	if e.Hint != "" {
		fmt.Fprintln(out, " ", strings.ReplaceAll(Printable(mask(e.Hint)), "\n", "\n  "))
	}
}

func sameLine(a, b Pos) bool {
	if !a.Known() {
		return false
	}
	aBefore, aAfter := a.SplitLine()
	bBefore, bAfter := b.SplitLine()
	return aBefore+aAfter == bBefore+bAfter
}

func writeExcerpt(out *strings.Builder, pos Pos, mask func(string) string) {
	before, after := pos.SplitLine()
	line := []rune(strings.ReplaceAll(Printable(mask(before+after)), "\t", " "))
	caret := min(utf8.RuneCountInString(mask(before)), len(line))
	if end := caret + excerptMargin; end < len(line) {
		line = append(line[:end], '…')
	}
	if start := caret - excerptMargin; start > 0 {
		line, caret = append([]rune{'…'}, line[start:]...), excerptMargin+1
	}
	fmt.Fprintf(out, "%5d | %s\n      | %*s\n", pos.Line(), string(line), caret+1, "^")
}

// Printable replaces the control characters by which a file's text could drive a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, text)
}
