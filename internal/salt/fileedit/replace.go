package fileedit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

func (e *editor) replace(text string) string {
	e.exclusive("append_if_not_found", "prepend_if_not_found")
	expression, repl := e.text("pattern", ""), e.str(e.Arguments.Get("repl"))
	flags := e.flags() | pyre.ASCII
	p := e.compile("pattern", asBytes(expression), flags)
	edited := e.substitute(p, text, repl)
	if e.rt.Python.ByteStrings && expression == repl {
		edited = text // Salt takes it that nothing can change
	} else if text == "" && edited != "" {
		e.findNoPlace("Salt cannot replace anything in an empty file")
	}
	if !e.flag("append_if_not_found") && !e.flag("prepend_if_not_found") || p.isIn(asBytes(text)) {
		return e.result(text, edited)
	}
	content, sought := repl, repl
	if e.has("not_found_content") {
		content = e.text("not_found_content", "")
	}
	if content != "" {
		sought = content
	}
	end := "$"
	if e.rt.Edits.FindsContentBeforeCR {
		end = `($|(?=\r\n))`
	}
	switch {
	case e.compile("repl", asBytes("^"+pyre.Escape(e.rt, sought)+end), flags).isIn(asBytes(text)):
		return text
	case content == "" && e.has("not_found_content") && !e.rt.Python.ByteStrings:
		e.failOnText(value.TypeError.New("the pattern is not in the file, and Salt cannot add an empty not_found_content"))
	case e.flag("prepend_if_not_found"):
		return e.result(text, content+"\n"+text)
	}
	return e.result(text, endLine(text, "\n")+content+"\n")
}

func (e *editor) substitute(p pattern, text, repl string) string {
	if e.flag("backslash_literal") {
		repl = strings.ReplaceAll(repl, `\`, `\\`)
		if e.rt.Edits.BackslashLiteralFails {
			e.keep("backslash_literal", value.TypeError.New("backslash_literal fails in Salt %s", e.rt.Release.Salt))
		}
	}
	count := e.number("count", 0)
	if e.err != nil {
		return text
	}
	edited, err := p.compiled.Sub(asBytes(text), asBytes(repl), count)
	if err != nil {
		e.keep("repl", fmt.Errorf("the repl is not a valid replacement: %w", err))
	}
	if !utf8.ValidString(fromBytes(edited)) {
		e.refuse("it splits a character")
	}
	return fromBytes(edited)
}
