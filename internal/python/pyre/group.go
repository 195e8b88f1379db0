package pyre

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// parenthesised translates what follows an opening parenthesis.
func (t *translator) parenthesised() (width, itemKind) {
	t.depth++
	if t.depth > deepestNesting {
		t.fail("too many nested groups")
	}
	defer func() { t.depth-- }()
	if !t.accept('?') {
		return t.capture(), repeatable
	}
	switch r := t.peek(); {
	case t.accept(':'):
		return t.enclosed("(?:"), repeatable
	case t.rules.Atomic && t.accept('>'):
		return t.enclosed("(?>"), repeatable
	case t.accept('P'):
		return t.named(), repeatable
	case t.accept('#'):
		t.readWhile(unbounded, func(r rune) bool { return r != ')' })
		t.closeParenthesis()
		return width{}, comment
	case t.accept('='), t.accept('!'):
		t.enclosed("(?" + string(r))
		return width{}, repeatable
	case t.accept('<'):
		t.lookBehind()
		return width{}, repeatable
	case t.accept('('):
		return t.conditional(), repeatable
	}
	return t.flagged()
}

func (t *translator) closeParenthesis() {
	if !t.accept(')') {
		t.fail("missing ), unterminated subpattern")
	}
}

func (t *translator) enclosed(opening string) width {
	t.write(opening)
	w, _ := t.alternatives(unbounded)
	t.closeParenthesis()
	t.write(")")
	return w
}

func (t *translator) capture() width {
	index := len(t.groups)
	t.groups = append(t.groups, group{})
	w := t.enclosed("(")
	t.groups[index] = group{width: w, closed: true}
	return w
}

func (t *translator) named() width {
	if t.accept('=') {
		if number := t.groupNamed(t.readName(')')); number > 0 {
			return t.backReference(number)
		}
		return width{}
	}
	if !t.accept('<') {
		t.fail("unknown extension ?P")
	}
	name := t.readName('>')
	if !value.IsIdentifier(name) || t.loose && !value.IsASCII(name) {
		t.fail("bad character in group name '%s'", name)
	} else if t.names[name] != 0 {
		t.fail("redefinition of group name '%s'", name)
	}
	if t.names == nil {
		t.names = map[string]int{}
	}
	t.names[name] = len(t.groups) + 1
	return t.capture()
}

func (t *translator) groupNamed(name string) int {
	if t.names[name] == 0 {
		t.fail("unknown group name '%s'", name)
	}
	return t.names[name]
}

func (t *translator) lookBehind() {
	sign := t.read()
	if sign != '=' && sign != '!' {
		t.fail("unknown extension ?<")
	}
	if w := t.enclosed("(?<" + string(sign)); w.least != w.most {
		t.fail("look-behind requires fixed-width pattern")
	}
}

func (t *translator) conditional() width {
	name := t.readName(')')
	number, err := strconv.Atoi(name)
	if err != nil {
		number = t.groupNamed(name)
	} else if number <= 0 {
		t.fail("bad group number")
	}
	t.lastCondition = max(t.lastCondition, number)
	t.write(fmt.Sprintf("(?(%d)", number))
	w, branches := t.alternatives(2)
	if branches == 1 {
		w.least = 0
		t.write("|")
	}
	t.closeParenthesis()
	t.write(")")
	return w
}

func (t *translator) readFlags() (flags Flags) {
	for {
		which := strings.IndexRune("iLmsuxa", t.peek())
		if which < 0 || t.loose && t.peek() == 'a' {
			return flags
		}
		flags |= [...]Flags{IgnoreCase, Locale, Multiline, DotAll, Unicode, Verbose, ASCII}[which]
		t.next++
	}
}

// flagged translates (?flags), which holds for the whole pattern, and (?flags-flags:...).
func (t *translator) flagged() (width, itemKind) {
	const alphabets = Locale | Unicode | ASCII
	on, off := t.readFlags(), Flags(0)
	if on != 0 && t.accept(')') {
		if t.rules.FlagsComeFirst && len(t.out) > 0 {
			t.fail("global flags not at the start of the expression")
		}
		t.inline |= on
		return width{}, comment
	}
	if t.accept('-') {
		off = t.readFlags()
		if off == 0 || off&(alphabets|on) != 0 {
			t.fail("bad inline flags")
		}
	}
	if t.loose || on|off == 0 || on&Locale != 0 || !t.accept(':') {
		t.fail("unknown extension")
	}
	outer := t.flags
	defer func() { t.flags = outer }()
	if on&alphabets != 0 {
		t.flags &^= alphabets
	}
	t.flags = t.flags&^off | on
	return t.enclosed("(?:"), repeatable
}
