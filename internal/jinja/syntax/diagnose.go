package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

const (
	foreignSyntaxHint = "if this is meant for another program, put it between {% raw %} and {% endraw %}"
	logicHint         = "Jinja writes !, && and || as not, and and or"
)

// unexpected fails at the current token, or at the earlier mistake that explains it.
func (p *parser) unexpected(expected string) {
	err := p.earlierMistake()
	switch t := p.peek(); {
	case err != nil:
	case p.failure != nil && !slices.ContainsFunc(p.tokens[p.next:], isNotPartOfCloser):
		err = p.failure
	default:
		err = source.Errorf(p.file.At(t.Start), "expected %s, found %s", expected, t.describe()).WithHint(p.hint())
	}
	if opened := p.file.At(p.opened); opened.Line() != err.Pos.Line() {
		err = err.WithNote(opened, "in the tag that starts at")
	}
	panic(bailout{err})
}

// isNotPartOfCloser is false for what a misplaced -%} is read as.
func isNotPartOfCloser(t token) bool { return t.kind != errorToken && t.text != "-" && t.text != "%" }

func (t *token) describe() string {
	switch t.kind {
	case endToken:
		return "the end of the tag"
	case stringToken:
		return "a string"
	}
	return fmt.Sprintf("'%.40s'", t.text)
}

// earlierMistake finds those that make the parser fail only further on.
func (p *parser) earlierMistake() *source.Error {
	open := 0
	for i, t := range p.tokens[:p.next] {
		switch t.text {
		case "(", "[", "{":
			open++
		case ")", "]", "}":
			open--
		}
		if t.text == "{" && p.tokens[i+1].text == "{" && t.End == p.tokens[i+1].Start {
			return source.Errorf(p.file.At(t.Start), "a tag cannot hold another {{ }}").
				WithHint("inside a tag, write the expression by itself, and join text with ~")
		}
		if line, _, runsOn := strings.Cut(t.text, "\n"); runsOn && p.closer != "" && strings.Contains(line, p.closer) {
			return source.Errorf(p.file.At(t.Start), "this string is not closed before its tag ends")
		}
	}
	if p.failure == nil || p.next == 0 || open > 0 {
		return nil
	}
	if end := p.file.At(p.tokens[p.next-1].End); end.Line() != p.file.At(p.peek().Start).Line() {
		return source.Errorf(end, "expected '%s' to close the tag", p.closer)
	}
	return nil
}

// hint recognises the common mistakes that end at the current token.
func (p *parser) hint() string {
	t, before := p.peek(), &token{}
	if p.next > 0 {
		before = &p.tokens[p.next-1]
	}
	if hint := p.tagHint(); hint != "" {
		return hint
	}
	switch {
	case t.text == "=" && p.tokens[0].text != "set", t.kind == stringToken && before.text == "is":
		return "to compare, write =="
	case t.text == "|" && before.text == "|":
		return logicHint
	case t.text == ">" && before.text == "<":
		return "write !="
	case t.text == "for":
		return "Jinja has no comprehensions: use a loop, or the map and select filters"
	case t.text == "." && p.next == 0:
		return foreignSyntaxHint
	case t.text == ":" && p.next > 1 && p.tokens[p.next-2].text == "|":
		return "a filter's arguments go in parentheses: " + before.text + "(...)"
	case t.kind == integerToken && before.text == "0":
		return "a number cannot start with 0: put a file mode in quotes"
	case t.kind == stringToken && before.kind == nameToken && before.End == t.Start:
		return "a string in Jinja takes no prefix; to put values in it, use ~ or .format()"
	}
	return ""
}

// tagHint gives the form of a tag that is often miswritten.
func (p *parser) tagHint() string {
	keyword, found := p.tokens[0].text, p.peek().text
	assigns := slices.ContainsFunc(p.tokens[:p.next], func(t token) bool { return t.text == "=" })
	switch {
	case p.closer == p.VariableEnd:
	case keyword == "else" && found == "if":
		return "write elif"
	case keyword == "set" && !assigns && found == "-" && p.following() != "=":
		return "a name cannot hold a hyphen: use an underscore"
	case keyword == "set" && !assigns:
		return "write {% set name = value %}"
	case keyword == "import" && (found == "from" || p.atEnd()):
		return "write {% import 'file' as name %}, or {% from 'file' import name %}"
	case strings.HasPrefix(keyword, "import_") && p.atEnd():
		return "write {% " + keyword + " 'file' as name %}"
	}
	return ""
}

// unknownTagHint is for a keyword that has just been taken.
func (p *parser) unknownTagHint(keyword string) string {
	switch {
	case p.at("="):
		return "to assign, write {% set " + keyword + " = ... %}"
	case p.at(".") || p.at("(") || p.at("["):
		return "print a value with {{ ... }}, or run a call with {% do ... %}"
	case strings.HasPrefix(keyword, "endload"):
		return `did you mean "endload"?`
	case keyword == "end" || keyword == "fi" || keyword == "done":
		return "each block has its own end tag, of one word: endif, endfor, endmacro..."
	}
	return source.DidYouMean(keyword, slices.Values(Keywords))
}

func characterHint(r rune) string {
	switch r {
	case '#':
		return "a tag cannot hold a comment"
	case '!', '&':
		return logicHint
	case '?':
		return "write: this if condition else that"
	case '$', '`':
		return foreignSyntaxHint
	case '‘', '’', '“', '”':
		return `write straight quotes: ' or "`
	}
	return ""
}
