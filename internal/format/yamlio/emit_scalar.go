package yamlio

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// foldedText writes one line's worth of text, going to the next line at a lone space once this one is full.
// With inRuns, the last of several spaces will do too.
func (e *emitter) foldedText(text string, fold, inRuns bool) {
	start := 0
	if fold && len(text) > e.Width-e.column {
		for at := 1; at < len(text)-1 && e.err == nil; at++ {
			if text[at] != ' ' || text[at-1] == ' ' && !inRuns || text[at+1] == ' ' {
				continue
			}
			e.attach(text[start:at])
			start = at
			if e.column > e.Width {
				e.freshLine()
				start++
			}
		}
	}
	e.attach(text[start:])
}

// cutLine splits text into what precedes its first line break, the run of breaks there, and the rest.
func (e *emitter) cutLine(text string) (line, breaks, rest string) {
	end := strings.IndexFunc(text, e.isBreak)
	if end < 0 {
		return text, "", ""
	}
	rest = strings.TrimLeftFunc(text[end:], e.isBreak)
	return text[:end], text[end : len(text)-len(rest)], rest
}

// writeBreaks writes a run of line breaks. Where they would be folded on reading, a first "\n" is doubled.
func (e *emitter) writeBreaks(breaks string, folded bool) {
	if folded && strings.HasPrefix(breaks, "\n") {
		e.lineBreak("\n")
	}
	for _, char := range breaks {
		e.lineBreak(string(char))
	}
}

func (e *emitter) singleQuoted(text string, fold bool) {
	e.token("'")
	for text = strings.ReplaceAll(text, "'", "''"); text != "" && e.err == nil; {
		line, breaks, rest := e.cutLine(text)
		e.foldedText(line, fold, false)
		text = rest
		if breaks != "" {
			e.writeBreaks(breaks, true)
			if text != "" || !e.early() {
				e.freshLine()
			}
		}
	}
	e.attach("'")
}

func (e *emitter) doubleQuoted(text string, fold bool) {
	e.token("")
	folding := value.Folding{Column: e.column, Margin: max(e.margin, 0), Width: math.MaxInt}
	if fold {
		folding.Width = e.Width
	}
	for i, line := range e.writer().DoubleQuoted(text, folding) {
		if i > 0 {
			e.freshLine()
		}
		if !e.fits(len(line)) {
			return
		}
		e.attach(line)
	}
}

// blockScalar writes text in the literal style, '|', or the folded one, '>'.
func (e *emitter) blockScalar(text string, style byte) {
	header := e.blockHeader(text, style)
	e.token(header)
	e.lineBreak("\n")
	for text != "" && e.err == nil {
		line, breaks, rest := e.cutLine(text)
		if line != "" {
			e.freshLine()
			e.foldedText(line, style == '>', !e.pure)
		}
		joins := style == '>' && line != "" && line[0] != ' ' && rest != "" && rest[0] != ' '
		e.writeBreaks(breaks, joins)
		text = rest
	}
	e.openEnded = strings.HasSuffix(header, "+")
}

func (e *emitter) blockHeader(text string, style byte) string {
	header := string(rune(style))
	if first, _ := utf8.DecodeRuneInString(text); first == ' ' || e.isBreak(first) {
		header += strconv.Itoa(e.Indent)
	}
	body := strings.TrimRightFunc(text, e.isBreak)
	switch breaks := value.RuneCount(text[len(body):]); {
	case breaks == 0:
		return header + "-"
	case breaks > 1 || body == "":
		return header + "+"
	}
	return header
}
