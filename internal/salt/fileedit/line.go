package fileedit

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/pyre"
)

// lineEditor is file.line at work.
type lineEditor struct {
	*editor
	lines   []string // with their ends, and then an empty one if the last has an end
	content string
	loose   bool // it goes by first words
}

func (e *editor) line(text string) string {
	mode := strings.ToLower(e.optionalText("mode"))
	switch {
	case !slices.Contains([]string{"insert", "ensure", "delete", "replace"}, mode):
		e.fail("mode", "the mode of file.line must be insert, ensure, delete or replace")
	case mode != "delete" && !e.has("content"):
		e.fail("mode", "file.line needs content, unless its mode is delete")
	case e.rt.Edits.Line == dialect.LinesByText:
		e.refuse("file.line has rules of its own in Salt %s", e.rt.Release.Salt)
	}
	l := &lineEditor{editor: e, content: e.optionalText("content"), loose: e.rt.Edits.Line == dialect.LinesByFirstWords}
	if text != "" {
		l.lines = strings.SplitAfter(text, "\n")
	}
	l.edit(mode)
	return e.result(text, l.joined())
}

func (l *lineEditor) edit(mode string) {
	after, before, match := l.matching("after"), l.matching("before"), l.matching("match")
	if !l.has("before") && !l.has("after") && !l.flag("match") {
		match = l.matching("content")
	}
	switch {
	case l.err != nil:
	case mode == "insert":
		l.insert(after, before)
	case mode == "ensure":
		l.ensure(after, before)
	case len(match) == 0:
	case mode == "delete":
		unwanted := l.lines[match[0]]
		l.lines = slices.DeleteFunc(l.lines, func(line string) bool { return line == unwanted })
	default:
		l.lines[match[0]] = l.indentedAs(match[0])
	}
}

// matching is the numbers of the lines that hold an argument, as a pattern or as it is.
func (l *lineEditor) matching(argument string) (numbers []int) {
	expression := l.optionalText(argument)
	if expression == "" {
		return nil
	}
	p := l.compile(argument, expression, pyre.DotAll)
	for i, line := range l.lines {
		if p.isIn(line) || strings.Contains(line, expression) {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// areSingle fails unless after and before, where they match at all, match one line each.
func (l *lineEditor) areSingle(after, before []int) bool {
	switch {
	case len(after) > 1:
		l.findNoPlace("after matches %d lines, and must match one", len(after))
	case len(before) > 1:
		l.findNoPlace("before matches %d lines, and must match one", len(before))
	case len(after)+len(before) == 0:
		l.findNoPlace("file.line has no place for its content: neither after nor before matches a line")
	}
	return l.err == nil
}

func (l *lineEditor) insert(after, before []int) {
	switch location := l.optionalText("location"); {
	case location == "start":
		l.lines = slices.Insert(l.lines, 0, l.startingLine())
	case location == "end":
		l.add(len(l.lines), len(l.lines)-1)
	case location != "" || !l.areSingle(after, before):
	case before == nil:
		l.addUnlessAt(after[0]+1, after[0]+1, after[0])
	case after == nil && l.loose:
		l.addUnlessAt(before[0]-1, before[0], before[0])
	case after == nil:
		l.addUnlessAt(l.previous(before[0]), before[0], before[0])
	case !l.loose || after[0] < before[0]:
		l.add(before[0], before[0])
	}
}

func (l *lineEditor) ensure(after, before []int) {
	switch {
	case !l.areSingle(after, before):
	case before == nil:
		l.addUnlessAt(after[0]+1, after[0]+1, after[0])
	case after == nil && l.loose:
		l.addUnlessAt(before[0]-1, before[0], before[0])
	case after == nil:
		l.addUnlessAt(before[0]-1, before[0], l.previous(before[0]))
	case slices.ContainsFunc(l.lines, l.holdsContent):
	case after[0]+1 == before[0]:
		l.add(before[0], after[0])
	case after[0]+2 == before[0] && !l.loose:
		l.lines[after[0]+1] = l.indentedAs(after[0])
	default:
		l.findNoPlace("there are too many lines between after and before")
	}
}

// previous wraps around, as Python's index does.
func (l *lineEditor) previous(number int) int { return (number + len(l.lines) - 1) % len(l.lines) }

func (l *lineEditor) holdsContent(line string) bool {
	if l.loose {
		return strings.Contains(line, l.content)
	}
	return trimLeft(line) == l.content
}

func (l *lineEditor) startingLine() string {
	if len(l.lines) == 0 {
		return l.content + "\n"
	}
	return endedAs(l.lines[0], l.content)
}

// add puts the content at one line, indented as another is.
func (l *lineEditor) add(at, model int) { l.lines = slices.Insert(l.lines, at, l.indentedAs(model)) }

// addUnlessAt is add, unless a neighbour counts as the content already.
func (l *lineEditor) addUnlessAt(neighbour, at, model int) {
	if neighbour >= 0 && neighbour < len(l.lines) {
		line := l.lines[neighbour]
		if l.loose && beginAlike(line, l.content) || !l.loose && withoutEnd(line) == withoutEnd(l.content) {
			return
		}
	}
	l.add(at, model)
}

func (l *lineEditor) indentedAs(model int) string {
	if model < 0 || !l.flagOr("indent", true) {
		return l.content
	}
	line := l.lines[model]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))] + trimLeft(l.content)
}

// joined gives each line but the last an end, like that of its neighbour.
func (l *lineEditor) joined() string {
	for i := range len(l.lines) - 1 {
		if line := l.lines[i]; withoutEnd(line) == line {
			neighbour := i - 1
			if i <= 1 {
				neighbour = 1
			}
			l.lines[i] = endedAs(l.lines[neighbour], line)
		}
	}
	return strings.Join(l.lines, "")
}

func withoutEnd(line string) string { return strings.TrimRight(line, "\r\n") }

func endedAs(model, line string) string {
	if strings.HasSuffix(model, "\r\n") {
		return trimRight(line) + "\r\n"
	}
	return trimRight(line) + "\n"
}

// beginAlike reports whether two lines are equal, or the one with fewer words has several, and its first begins the other.
// A first word of one character is taken for the mark of a comment.
func beginAlike(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	if withoutEnd(a) == withoutEnd(b) {
		return true
	}
	words := func(line string) []string {
		if mark, rest, _ := strings.Cut(withoutEnd(line), " "); len(mark) < 2 && rest != "" {
			line = rest
		}
		return slices.DeleteFunc(strings.Split(trim(line), " "), func(word string) bool { return trim(word) == "" })
	}
	short, long := words(b), words(a)
	if len(long) < len(short) && len(long) > 0 {
		short, long = long, short
	}
	return len(short) > 1 && len(long) > 0 && strings.HasPrefix(long[0], short[0])
}
