package yamlio

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/saltrender/saltrender/internal/python/value"
)

// firstStandIn starts the private-use characters that carry escaped surrogates through yaml.v3,
// which refuses them.
const (
	firstStandIn   = 0x10F000
	firstSurrogate = 0xD800
)

// mayEndWord holds the bytes at which a word of a plain scalar needs a closer look.
var mayEndWord = [256]bool{
	' ': true, '\t': true, '\r': true, '\n': true, 0xc2: true, 0xe2: true,
	':': true, ',': true, '?': true, '[': true, ']': true, '{': true, '}': true,
}

// lift keeps a scalar out of the outline, since its text is its value.
func (o *outliner) lift(kind spotKind, start, end int) {
	o.addSpot(kind, start, end)
	o.yaml = append(o.yaml, '\'', '\'')
}

func (o *outliner) plain() *fault {
	start, firstLine := o.pos, o.lineStart
	end, lastLine := start, firstLine
	for {
		wordStart := o.pos
		o.skipWord()
		if o.refusesColon() {
			return o.colonInFlow(start, firstLine)
		}
		if o.pos == wordStart {
			break
		}
		end, lastLine, o.keyAllowed = o.pos, o.lineStart, false
		goesOn, f := o.skipGap()
		if f != nil {
			return f
		}
		if !goesOn {
			break
		}
	}
	o.tokenEnd = end
	if lastLine == firstLine {
		o.lift(liftedPlain, start, end)
		return nil
	}
	// Single quotes fold lines in the same way, and hide what yaml.v3 would take for an indicator.
	o.addSpot(decodedPlain, start, 0)
	o.yaml = append(o.yaml, '\'')
	o.yaml = append(o.yaml, strings.ReplaceAll(o.text[start:end], "'", "''")...)
	o.yaml = append(o.yaml, '\'')
	return nil
}

func (o *outliner) skipWord() {
	i := o.pos
	for i < len(o.text) && (!mayEndWord[o.text[i]] || !o.endsWord(i)) {
		i++
	}
	o.pos = i
}

func (o *outliner) endsWord(i int) bool {
	switch o.text[i] {
	case ':':
		return o.blankAt(i+1) || o.flowDepth > 0 && (o.strict || o.flowIndicatorAt(i+1))
	case '?':
		return o.flowDepth > 0 && (o.pure || o.strict)
	case ',', '[', ']', '{', '}':
		return o.flowDepth > 0
	}
	return o.blankAt(i)
}

// refusesColon reports whether a word has ended at a colon that cannot be there.
func (o *outliner) refusesColon() bool {
	if o.flowDepth == 0 || o.at(o.pos) != ':' || o.blankAt(o.pos+1) {
		return false
	}
	return !o.pure || !o.flowIndicatorAt(o.pos+1)
}

func (o *outliner) flowIndicatorAt(i int) bool {
	return strings.IndexByte(",[]{}", o.at(i)) >= 0 || o.at(i) == '?' && !o.pure
}

func (o *outliner) colonInFlow(start, firstLine int) *fault {
	if o.rereadsLiterals && startsLikeLiteral(o.text[start:]) {
		o.pos, o.lineStart, o.keyAllowed = start+1, firstLine, false
		return o.quoted()
	}
	return faultAt(o.pos, "found unexpected ':' in an unquoted value inside [ ] or { }").
		hinting("quote the value, or put a space after the ':' if it ends a key")
}

// skipGap moves past the white space after a word, and reports whether the scalar may go on.
func (o *outliner) skipGap() (bool, *fault) {
	start := o.pos
	for o.skipSpaces(!o.pure); o.takeBreak(); o.skipSpaces(!o.pure) {
		o.keyAllowed = true
		if o.markerAt(o.pos) {
			return false, nil
		}
		o.skipSpaces(false)
		if o.at(o.pos) == '\t' && o.column() <= o.indent {
			return false, o.tabFault(o.pos)
		}
	}
	outdented := o.flowDepth == 0 && o.column() <= o.indent
	return o.pos > start && o.at(o.pos) != '#' && !outdented, nil
}

func (o *outliner) quoted() *fault {
	start, quote := o.pos, o.text[o.pos]
	kind, copied := liftedQuoted, start
	for o.pos++; o.at(o.pos) != quote || quote == '\'' && o.at(o.pos+1) == quote; {
		switch c := o.at(o.pos); {
		case c == quote:
			o.pos, kind = o.pos+2, max(kind, decodedQuoted)
		case c == '\\' && quote == '"':
			escaped, f := o.escape(&copied)
			kind = max(kind, escaped)
			if f != nil {
				return f
			}
		case isPrintableASCII(c):
			o.pos++
		case c != 0 && !o.takeBreak():
			o.pos++
		case c == 0 || o.markerAt(o.pos):
			return faultAt(start, "the quote %c that opens here is never closed", quote)
		default:
			kind = max(kind, decodedQuoted)
		}
	}
	o.pos++
	o.tokenEnd = o.pos
	if kind == liftedQuoted {
		o.lift(kind, start+1, o.pos-1)
		return nil
	}
	o.addSpot(kind, start, 0)
	o.yaml = append(o.yaml, o.text[copied:o.pos]...)
	return nil
}

// escape checks a backslash escape, and respells one that only yaml.v3 refuses.
// The outline holds the scalar's text up to copied.
func (o *outliner) escape(copied *int) (spotKind, *fault) {
	start, letter := o.pos, o.at(o.pos+1)
	respell := func(spelling string) {
		o.yaml = append(append(o.yaml, o.text[*copied:start]...), spelling...)
		*copied = o.pos
	}
	if letter == 0 || o.breakAt(start+1) > 0 {
		o.pos++
		return decodedQuoted, nil
	}
	o.pos += 2
	switch width := strings.IndexByte("xuU", letter); {
	case width >= 0:
		o.pos = min(o.pos+2<<width, len(o.text))
		code, err := strconv.ParseUint(o.text[start+2:o.pos], 16, 32)
		if err != nil {
			return 0, faultAt(start, `expected %d hexadecimal digits after \%c`, 2<<width, letter).hinting(backslashHint)
		}
		if code > unicode.MaxRune || utf16.IsSurrogate(rune(code)) && !o.pure {
			return 0, faultAt(start, "invalid Unicode escape %s", o.text[start:o.pos])
		}
		if utf16.IsSurrogate(rune(code)) {
			respell(fmt.Sprintf(`\U%08X`, code-firstSurrogate+firstStandIn))
			return decodedSurrogates, nil
		}
	case letter == '/' && !o.strict:
		respell("/")
	case letter == '\'' && o.strict && !o.pure:
		respell("'")
	case strings.IndexByte("0abt\tnvfre \"\\N_LP", letter) < 0:
		return 0, faultAt(start, `unknown escape \%.1s in double quotes`, o.text[start+1:]).hinting(backslashHint)
	}
	return decodedQuoted, nil
}

// restoreSurrogates turns the stand-ins in a decoded scalar back into what was escaped.
func restoreSurrogates(text string) string {
	var out []byte
	for _, r := range text {
		if s := r - firstStandIn + firstSurrogate; utf16.IsSurrogate(s) {
			r = s
		}
		out = value.AppendRune(out, r)
	}
	return string(out)
}
