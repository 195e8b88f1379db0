package fileedit

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
)

func (e *editor) comment(text string) string {
	regex, char := e.text("regex", ""), e.text("char", "#")
	bare := unanchored(regex)
	has := func(expression string) bool { return e.search("regex", expression, text) }
	needed, done := regex, char+bare
	switch e.rt.Edits.Comment {
	case dialect.UnlessAnyIsCommented:
		if has(done) {
			return text
		}
		done = bare
	case dialect.IfRegexMatches:
	case dialect.IfFoundInUncommentedLine:
		needed = `^(?!\s*` + char + `).*` + bare
	case dialect.IfUncommentedLineBegins:
		needed = `^(?!\s*` + char + `)\s*` + bare
	}
	if !has(needed) {
		if !has(done) && !e.flag("ignore_missing") {
			e.findNoPlace("the pattern '%s' is not in the file", regex)
		}
		return text
	}
	if e.rt.Edits.Comment == dialect.IfRegexMatches {
		done = bare
	}
	edited := e.result(text, e.changeLines(text, grouped(regex), func(line string) string { return char + line }))
	if !e.search("regex", done, edited) {
		e.findNoPlace("the pattern '%s' is in the file, but not at the start of a line", regex)
	}
	return edited
}

func (e *editor) uncomment(text string) string {
	regex, char := e.text("regex", ""), e.text("char", "#")
	spaced := "[ \t]*" + strings.TrimLeft(regex, "^")
	done := e.search("regex", "^"+spaced, text)
	if done && !e.rt.Edits.UncommentsFirst {
		return text
	}
	if !e.search("regex", char+spaced, text) {
		if !done {
			e.findNoPlace("the pattern '%s' is not in the file", regex)
		}
		return text
	}
	edited := e.result(text, e.changeLines(text, char+`\s*`+grouped(regex), func(line string) string { return strings.TrimLeft(line, char) }))
	if !e.search("regex", "^"+spaced, edited) {
		e.findNoPlace("the pattern '%s' is in the file, but not after a '%s' that starts a line", regex, char)
	}
	return edited
}

// unanchored drops from a pattern one leading flag, its ^ and its $.
func unanchored(regex string) string {
	if len(regex) >= len("(?i)") && regex[:2] == "(?" && strings.ContainsAny(regex[2:3], "iLmsux") && regex[3] == ')' {
		regex = regex[len("(?i)"):]
	}
	return strings.TrimSuffix(strings.TrimPrefix(regex, "^"), "$")
}

// grouped puts a pattern in parentheses, inside its $.
func grouped(regex string) string {
	group := "(" + strings.TrimRight(strings.TrimLeft(regex, "^"), "$") + ")"
	if strings.HasSuffix(regex, "$") {
		return group + "$"
	}
	return group
}

// changeLines changes those that begin with a match.
func (e *editor) changeLines(text, expression string, change func(line string) string) string {
	p := e.compile("regex", expression, 0)
	var edited strings.Builder
	for line := range strings.Lines(text) {
		if p.matchAt(line) != nil {
			line = change(line)
		}
		edited.WriteString(line)
	}
	return edited.String()
}
