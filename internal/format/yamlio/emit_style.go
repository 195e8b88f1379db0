package yamlio

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

const plainStyle = 0

// emitTraits are the features of a scalar's text that rule styles out.
type emitTraits struct {
	blockSyntax bool // would read as syntax anywhere
	flowSyntax  bool // would read as syntax within brackets
	multiline   bool
	escapes     bool // has what only double quotes can spell, or a space at the end of a line
	indented    bool // has a space at the start of a line
}

func (e *emitter) scalar(n *emitNode, place emitPlace) {
	implicit := e.readsBack(n)
	style := e.chooseStyle(n, implicit, place == emitAsKey)
	switch {
	case e.Canonical || n.tag == tagBinary || style != plainStyle && n.tag != tagStr && (e.pure || e.readable):
		e.token("!!" + n.tag)
	case style != plainStyle && n.tag != tagStr:
		e.token("!")
	}
	e.margin = max(e.margin, 0) + e.Indent
	fold := place != emitAsKey
	switch style {
	case plainStyle:
		e.token("")
		e.foldedText(n.text, fold, false)
		e.openEnded = e.openEnded || (e.pure || e.early()) && place == emitAsRoot
	case '\'':
		e.singleQuoted(n.text, fold)
	case '"':
		e.doubleQuoted(n.text, fold)
	default:
		e.blockScalar(n.text, style)
	}
}

// readsBack reports whether the scalar's text, unquoted, would load as the same type.
func (e *emitter) readsBack(n *emitNode) bool {
	if n.tag != tagStr {
		return n.tag != tagBinary
	}
	return resolve(e.rt.Dialect, n.text) == tagStr && (!e.readable || !isNewerNumber(n.text))
}

// isNewerNumber reports whether plain text is a number to a reader of YAML 1.2.
func isNewerNumber(text string) bool {
	if text == "" || !strings.ContainsAny(text[:1], "0123456789+-.") {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err == nil || strings.HasPrefix(text, "0o")
}

func (e *emitter) chooseStyle(n *emitNode, implicit, isKey bool) byte {
	text, style := n.text, n.style
	if e.Canonical || style == '"' {
		return '"'
	}
	traits := e.traitsOf(text)
	blockFits := !e.inFlow && !isKey && text != ""
	if e.readable && traits.multiline {
		if blockFits && e.suitsLiteral(text) {
			return '|'
		}
		return '"'
	}
	switch {
	case traits.escapes:
		return '"'
	case style == '|' || style == '>':
		if blockFits && !strings.HasSuffix(text, " ") {
			return style
		}
		return '"'
	case style == plainStyle && implicit && !traits.multiline && !traits.blockSyntax && (!e.inFlow || !traits.flowSyntax):
		return plainStyle
	case traits.indented:
		return '"'
	}
	return '\''
}

// suitsLiteral reports whether every loader reads text back from a literal block.
func (e *emitter) suitsLiteral(text string) bool {
	if start := strings.TrimLeft(text, " \n"); start == "" || start[0] == '\t' || !utf8.ValidString(text) {
		return false
	}
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r != '\n' && r != '\t' && (e.isBreak(r) || !e.writer().IsPrintable(r))
	})
}

func (e *emitter) traitsOf(text string) emitTraits {
	var traits emitTraits
	if text == "" {
		return traits
	}
	traits.blockSyntax = opensWithSyntax(text) || text[len(text)-1] == ' ' || text[len(text)-1] == ':'
	previous := rune(0)
	for at := 0; at < len(text); {
		char, size := rune(text[at]), 1
		switch {
		case char >= 'a' && char <= 'z':
		case char == ' ':
			traits.blockSyntax = traits.blockSyntax || previous == ':'
			traits.indented = traits.indented || e.isBreak(previous)
		case char == '#':
			traits.blockSyntax = traits.blockSyntax || previous == ' '
		case char == ',' || char == ':' || char == '?' || char == '[' || char == ']' || char == '{' || char == '}':
			traits.flowSyntax = true
		case char < ' ' || char > '~':
			char, size = value.DecodeRune(text[at:])
			isBreak := e.isBreak(char)
			traits.multiline = traits.multiline || isBreak
			traits.escapes = traits.escapes || isBreak && previous == ' ' || !e.writer().IsPrintable(char)
		}
		previous, at = char, at+size
	}
	return traits
}

func opensWithSyntax(text string) bool {
	switch text[0] {
	case ' ', '#', ',', '[', ']', '{', '}', '&', '*', '!', '|', '>', '\'', '"', '%', '@', '`':
		return true
	case '-', '?':
		return len(text) == 1 || text[1] == ' ' || strings.HasPrefix(text, "---")
	}
	return strings.HasPrefix(text, "...")
}

func (e *emitter) writer() value.YAMLWriter {
	return value.YAMLWriter{Pure: e.pure, Unicode: e.Unicode}
}

func (e *emitter) isBreak(char rune) bool { return e.writer().IsBreak(char) }

func (e *emitter) hasBreak(text string) bool { return strings.ContainsFunc(text, e.isBreak) }

// early reports whether libyaml 0.1 is writing.
func (e *emitter) early() bool { return e.rt.PyYAML.EarlyLibyaml && !e.pure && !e.readable }
