package pyre

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

const (
	unbounded      = math.MaxInt32
	deepestNesting = 200
)

// width is the least and the most characters that part of a pattern can match.
type width struct{ least, most int }

var oneCharacter = width{1, 1}

func (w width) plus(other width) width {
	return width{min(w.least+other.least, unbounded), min(w.most+other.most, unbounded)}
}

func (w width) times(count width) width {
	return width{min(w.least*count.least, unbounded), min(w.most*count.most, unbounded)}
}

type group struct {
	width
	closed bool
}

// translator writes a regexp2 pattern that needs no options, and in which every group is numbered.
type translator struct {
	scanner
	rules         dialect.Patterns
	out           []byte
	flags         Flags // those in force here
	inline        Flags // those that the pattern sets for all of itself
	groups        []group
	names         map[string]int
	depth         int
	lastCondition int // the highest group that a conditional tests
}

func translate(pattern string, flags Flags, python dialect.Python) (*translator, error) {
	t := &translator{rules: python.Patterns, flags: flags}
	t.scanner = scanner{text: value.Runes(pattern), loose: t.rules.LooseSyntax, unicodeVersion: python.UnicodeVersion}
	if t.rules.ASCII && flags&Unicode == 0 {
		t.flags |= ASCII
	} else if t.rules.ASCII {
		t.flags &^= ASCII
	}
	t.alternatives(unbounded)
	if t.inline&^flags != 0 {
		return translate(pattern, flags|t.inline, python)
	}
	switch {
	case t.peek() != endOfText:
		t.fail("unbalanced parenthesis")
	case t.lastCondition > len(t.groups):
		t.fail("invalid group reference %d", t.lastCondition)
	case !t.rules.ASCII && (flags&Locale != 0 || flags&(ASCII|Unicode) == ASCII|Unicode):
		t.fail("the flags are incompatible")
	}
	return t, t.err
}

func (t *translator) write(text string) { t.out = append(t.out, text...) }

// alternatives translates up to limit branches, and counts them.
func (t *translator) alternatives(limit int) (w width, branches int) {
	w = t.sequence()
	for branches = 1; branches < limit && t.accept('|'); branches++ {
		t.write("|")
		branch := t.sequence()
		w = width{min(w.least, branch.least), max(w.most, branch.most)}
	}
	return w, branches
}

// itemKind is what a quantifier would apply to.
type itemKind int

const (
	comment itemKind = iota
	anchor
	repeatable
	repeated
)

func (t *translator) sequence() width {
	var before, last width
	lastKind, lastStart := anchor, 0
	for r := t.peek(); r != endOfText && r != '|' && r != ')'; r = t.peek() {
		start := len(t.out)
		if count, ok := t.quantifier(); ok {
			t.repeat(count, lastKind, lastStart)
			last, lastKind = last.times(count), repeated
		} else if w, kind := t.item(); kind != comment {
			before, last, lastKind, lastStart = before.plus(last), w, kind, start
		}
	}
	return before.plus(last)
}

func (t *translator) quantifier() (count width, ok bool) {
	start := t.next
	switch t.read() {
	case '?':
		return width{0, 1}, true
	case '*':
		return width{0, unbounded}, true
	case '+':
		return width{1, unbounded}, true
	case '{':
		least := t.readWhile(unbounded, isDigit)
		most, hasComma := least, t.accept(',')
		if hasComma {
			most = t.readWhile(unbounded, isDigit)
		}
		if (hasComma || least != "") && t.accept('}') {
			return width{repeatCount(least, 0), repeatCount(most, unbounded)}, true
		}
	}
	t.next = start
	return width{}, false
}

func repeatCount(digits string, absent int) int {
	if digits == "" {
		return absent
	}
	count, _ := strconv.Atoi(digits)
	return min(count, unbounded-1)
}

// repeat applies a quantifier to the item that was written from start on.
func (t *translator) repeat(count width, kind itemKind, start int) {
	switch {
	case count.most < count.least:
		t.fail("min repeat greater than max repeat")
	case kind == anchor:
		t.fail("nothing to repeat")
	case kind == repeated:
		t.fail("multiple repeat")
	case count.most == unbounded:
		t.write(fmt.Sprintf("{%d,}", count.least))
	default:
		t.write(fmt.Sprintf("{%d,%d}", count.least, count.most))
	}
	if t.accept('?') {
		t.write("?")
	} else if t.rules.Atomic && t.accept('+') {
		t.out = append(slices.Insert(t.out, start, []byte("(?>")...), ')')
	}
}

func (t *translator) choose(flag Flags, with, without string) {
	if t.flags&flag != 0 {
		t.write(with)
	} else {
		t.write(without)
	}
}

func (t *translator) item() (width, itemKind) {
	switch r := t.read(); {
	case t.flags&Verbose != 0 && strings.ContainsRune(" \t\n\r\v\f", r):
		return width{}, comment
	case t.flags&Verbose != 0 && r == '#':
		t.readWhile(unbounded, func(r rune) bool { return r != '\n' })
		return width{}, comment
	case r == '(':
		return t.parenthesised()
	case r == '\\':
		return t.escape()
	case r == '^':
		t.choose(Multiline, `(?m:^)`, `\A`)
		return width{}, anchor
	case r == '$':
		t.choose(Multiline, `(?m:$)`, `\Z`)
		return width{}, anchor
	case r == '.':
		t.choose(DotAll, anyCharacter, `.`)
	case r == '[':
		t.writeSet(t.readSet())
	default:
		t.literal(r)
	}
	return oneCharacter, repeatable
}

func (t *translator) escape() (width, itemKind) {
	letter := t.read()
	var set characterSet
	switch {
	case strings.ContainsRune("AZbB", letter), letter == 'z' && t.rules.LowercaseEnd:
		t.boundary(letter)
		return width{}, anchor
	case isDigit(letter):
		group, character := t.numbered(letter)
		if group > 0 {
			return t.backReference(group), repeatable
		}
		t.literal(character)
	case t.addCategory(&set, letter):
		t.writeSet(set)
	default:
		t.literal(t.character(letter))
	}
	return oneCharacter, repeatable
}

func (t *translator) boundary(letter rune) {
	pattern := `\A`
	switch letter {
	case 'Z', 'z':
		pattern = `\z`
	case 'b':
		pattern = `(?:(?<=W)(?!W)|(?<!W)(?=W))`
	case 'B':
		pattern = `(?:(?<=W)(?=W)|(?<!W)(?!W))`
		if !t.rules.EmptyTextIsInsideWord {
			pattern += `(?!\A\z)`
		}
	}
	t.write(strings.ReplaceAll(pattern, "W", "["+t.category('w')+"]"))
}

func (t *translator) backReference(number int) width {
	switch {
	case number > len(t.groups):
		t.fail("invalid group reference %d", number)
	case !t.groups[number-1].closed:
		t.fail("cannot refer to an open group")
	default:
		t.choose(IgnoreCase, "(?i:", "(?:")
		t.write(fmt.Sprintf(`\k<%d>)`, number))
		return t.groups[number-1].width
	}
	return width{}
}
