package pyre

import (
	"fmt"
	"strings"
	"unicode"
)

const anyCharacter = `(?s:.)`

// characterSet is a class in regexp2's syntax, without its brackets.
type characterSet struct {
	negated bool
	members string
	// complements are the categories of \W and its kin, whose opposites are also members.
	complements []string
}

func spell(r rune) string {
	if isLetter(r) || isDigit(r) || r > 0xffff {
		return string(r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

func (t *translator) literal(r rune) {
	if t.flags&IgnoreCase == 0 {
		t.write(spell(r))
		return
	}
	var set characterSet
	t.addRange(&set, r, r)
	t.writeSet(set)
}

// category is the members of \d, \s or \w.
func (t *translator) category(letter rune) string {
	which := strings.IndexRune("dsw", letter)
	if t.flags&ASCII != 0 {
		return [...]string{`0-9`, `\t-\r `, `a-zA-Z0-9_`}[which]
	}
	return [...]string{`\p{Nd}`, `\t-\r\u001c-\u001f\u0085\p{Z}`, `\p{L}\p{N}_`}[which]
}

func (t *translator) addCategory(set *characterSet, letter rune) bool {
	switch letter {
	case 'd', 's', 'w':
		set.members += t.category(letter)
	case 'D', 'S', 'W':
		set.complements = append(set.complements, t.category(unicode.ToLower(letter)))
	default:
		return false
	}
	return true
}

// addRange also adds the other cases of its letters, if case is ignored.
func (t *translator) addRange(set *characterSet, low, high rune) {
	members := []string{set.members, spell(low), "-", spell(high)}
	for _, cased := range unicode.CaseRanges {
		if t.flags&IgnoreCase == 0 || t.flags&ASCII != 0 && cased.Lo > unicode.MaxASCII {
			break
		}
		for r := max(low, rune(cased.Lo)); r <= min(high, rune(cased.Hi)); r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				if (other < low || other > high) && (t.flags&ASCII == 0 || other <= unicode.MaxASCII) {
					members = append(members, spell(other))
				}
			}
		}
	}
	set.members = strings.Join(members, "")
}

// readSet reads what follows an opening bracket.
func (t *translator) readSet() characterSet {
	set := characterSet{negated: t.accept('^')}
	for first := true; t.err == nil && (first || !t.accept(']')); first = false {
		low, single := t.readMember(&set)
		high := low
		if t.peek() == '-' && t.peekAt(1) != ']' {
			t.next++
			var highIsSingle bool
			high, highIsSingle = t.readMember(&set)
			if !single || !highIsSingle || high < low {
				t.fail("bad character range")
			}
		}
		if single {
			t.addRange(&set, low, high)
		}
	}
	return set
}

// readMember reads a single character, or else adds a category to the set.
func (t *translator) readMember(set *characterSet) (r rune, single bool) {
	r = t.read()
	switch r {
	case endOfText:
		t.fail("unterminated character set")
	case '\\':
		r = t.read()
		if t.addCategory(set, r) {
			return 0, false
		}
		r = t.character(r)
	}
	return r, t.err == nil
}

func (t *translator) writeSet(set characterSet) {
	var classes []string
	if set.members != "" {
		classes = append(classes, "["+set.members+"]")
	}
	for _, complement := range set.complements {
		classes = append(classes, "[^"+complement+"]")
	}
	switch {
	case len(classes) == 1 && !set.negated:
		t.write(classes[0])
	case len(set.complements) == 0:
		t.write("[^" + set.members + "]")
	case set.negated:
		t.write("(?:(?!" + strings.Join(classes, "|") + ")" + anyCharacter + ")")
	default:
		t.write("(?:(?=" + strings.Join(classes, "|") + ")" + anyCharacter + ")")
	}
}
