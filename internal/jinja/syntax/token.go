package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

type tokenKind uint8

const (
	endToken tokenKind = iota // the closing delimiter
	nameToken
	operatorToken
	stringToken
	integerToken
	floatToken
	errorToken // text that cannot be read; it is reported only if all before it parses
)

type token struct {
	kind tokenKind
	text string // as written, so a string's starts with its quote and never equals a keyword
	Span
}

// lexer splits the inside of a tag into tokens.
type lexer struct {
	scanner
	tokens   []token
	closer   string        // the tag's closing delimiter, which a line statement lacks
	brackets []int         // the offsets of those that are open
	failure  *source.Error // the meaning of an errorToken
}

// readTag reads the tokens up to the end of the tag. The last is an endToken or an errorToken.
func (l *lexer) readTag(o opening) {
	l.tokens, l.brackets = l.tokens[:0], l.brackets[:0]
	switch o.construct {
	case lineStatement:
		l.closer = ""
	case variableTag:
		l.closer = l.VariableEnd
	default:
		l.closer = l.BlockEnd
	}
	for l.failure == nil {
		if len(l.brackets) == 0 && l.readEnd(o.construct) {
			return
		}
		if l.pos == len(l.text) {
			l.failUnclosed(o)
		} else {
			l.readToken()
		}
	}
	l.tokens = append(l.tokens, token{kind: errorToken, Span: l.span(l.pos, l.pos)})
}

func (l *lexer) failUnclosed(o opening) {
	if open := len(l.brackets); open > 0 {
		l.failure = l.errorAt(l.brackets[open-1], "this '%c' is never closed", l.text[l.brackets[open-1]])
	} else {
		l.failure = l.errorAt(o.at, "this tag is never closed")
	}
}

func (l *lexer) readEnd(c construct) bool {
	var end int
	var ok bool
	if c == lineStatement {
		end, ok = l.lineEndAt(l.pos)
	} else if l.pos < len(l.text) && (l.text[l.pos] == l.closer[0] || l.text[l.pos] == '-' || l.text[l.pos] == '+') {
		end, ok = l.closerAt(l.pos, l.closer, c)
	}
	if ok {
		l.tokens = append(l.tokens, token{kind: endToken, Span: l.span(l.pos, l.backOver(end, l.isSpace))})
		l.pos = end
	}
	return ok
}

func (l *lexer) emit(kind tokenKind, length int) {
	end := l.pos + length
	l.tokens = append(l.tokens, token{kind, l.text[l.pos:end], l.span(l.pos, end)})
	l.pos = end
}

func (l *lexer) readToken() {
	rest := l.text[l.pos:]
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case first == ' ' && len(rest) > 1 && ' ' < rest[1] && rest[1] < utf8.RuneSelf:
		l.pos++
	case value.IsSpace(first):
		l.pos = len(l.text) - len(strings.TrimLeftFunc(rest, value.IsSpace))
	case '0' <= first && first <= '9':
		l.emit(numberAt(rest, l.rules, l.pos > 0 && l.text[l.pos-1] == '.'))
	case first == '\'' || first == '"':
		l.readString(rest)
	case l.startsName(first):
		l.emit(nameToken, l.nameLength(rest))
	default:
		l.readOperator(rest, first)
	}
}

func isWordCharacter(r rune) bool {
	return 'a' <= r && r <= 'z' || r == '_' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

func (l *lexer) startsName(r rune) bool {
	if l.rules.NamesStandApart {
		return isWordCharacter(r) && (l.pos == 0 || !isWordCharacter(rune(l.text[l.pos-1])))
	}
	return isWordCharacter(r) || r >= utf8.RuneSelf && l.rules.UnicodeSource && unicode.In(r, unicode.L, unicode.Nl)
}

func (l *lexer) nameLength(text string) int {
	for i, r := range text {
		if !isWordCharacter(r) && !l.continuesName(r) {
			return i
		}
	}
	return len(text)
}

// continuesName reports whether a name may hold a character from outside ASCII.
func (l *lexer) continuesName(r rune) bool {
	return r >= utf8.RuneSelf && l.rules.UnicodeSource &&
		unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}

func (l *lexer) readString(rest string) {
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			l.emit(stringToken, i+1)
			return
		}
	}
	l.failure = l.errorAt(l.pos, "this string is never closed")
}

func (l *lexer) readOperator(rest string, first rune) {
	length := 1
	switch first {
	case '(', '[', '{':
		l.brackets = append(l.brackets, l.pos)
	case ')', ']', '}':
		l.closeBracket(rest[0])
	case '/', '*':
		if len(rest) > 1 && rest[1] == rest[0] {
			length = 2
		}
	case '=', '<', '>':
		if l.has(l.pos+1, "=") {
			length = 2
		}
	case '+', '-', '%', '~', '.', ':', '|', ',', ';':
	default:
		length = 2
		if !l.has(l.pos, "!=") {
			l.failure = l.errorAt(l.pos, "unexpected character %q in a tag", first).WithHint(characterHint(first))
		}
	}
	if l.failure == nil {
		l.emit(operatorToken, length)
	}
}

func (l *lexer) closeBracket(closer byte) {
	open := len(l.brackets) - 1
	if open < 0 {
		l.failure = l.errorAt(l.pos, "unexpected '%c'", closer)
		if strings.HasSuffix(l.closer, string(closer)) {
			l.failure = l.errorAt(l.pos, "expected '%s' to close the tag", l.closer)
		}
		return
	}
	at := l.brackets[open]
	switch expected := ")]}"[strings.IndexByte("([{", l.text[at])]; {
	case closer == '}' && l.text[l.pos-1] == '%', closer != expected && l.closer != "" && l.has(l.pos, l.closer):
		l.failure = l.errorAt(at, "this '%c' is not closed before its tag ends", l.text[at])
	case closer != expected:
		l.failure = l.errorAt(l.pos, "unexpected '%c', expected '%c'", closer, expected).
			WithNote(l.file.At(l.inFile(at)), "the '%c' was opened at", l.text[at])
	}
	l.brackets = l.brackets[:open]
}
