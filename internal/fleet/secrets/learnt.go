package secrets

import (
	"slices"
	"strings"
	"unicode"
)

// catchUp indexes what was learnt since it last ran.
func (m *Masker) catchUp() {
	m.indexLearnt()
	for _, made := range m.made {
		if len(m.find(made.secret)) == 0 && isMadeOfSecret(made.secret) {
			m.add(made.secret, labelFor(made.label))
		}
	}
	m.made = nil
	m.indexLearnt()
}

// isMadeOfSecret passes over what a secret only decided, such as a count, a path or the name of a setting.
func isMadeOfSecret(text string) bool {
	const mostSpaces = 2
	return len(text) > shortest && !strings.ContainsAny(text, "\n{[") && strings.Count(text, " ") <= mostSpaces &&
		!location().MatchString(text) && setting{suspicion: certain}.hides(text)
}

func (m *Masker) indexLearnt() {
	for _, l := range m.learnt[m.indexed:] {
		if !m.words[strings.ToLower(l.secret)] {
			m.indexSecret(l)
		}
	}
	m.indexed = len(m.learnt)
}

func (m *Masker) indexSecret(l learnt) {
	for _, spelling := range spellings(l.secret) {
		m.index(spelling, l, shortest)
	}
	for _, encoding := range encodings(l.secret) {
		m.index(encoding, l, distinctive/2)
	}
	// A diff or an excerpt may show a single line of it, and YAML may have cut a line at its punctuation.
	for line := range strings.Lines(l.secret) {
		m.indexPart(line, l, shortest)
		for _, part := range strings.FieldsFunc(yamlMarks.Replace(line), func(r rune) bool { return strings.ContainsRune(",[]{}", r) }) {
			m.indexPart(part, l, distinctive/2)
			// A message names what YAML took for an alias, an anchor or a tag, and what Jinja took for a tag.
			if name := strings.TrimLeft(part, "*&!%"); name != part {
				m.indexPart(name, l, distinctive/2)
				m.indexPart(name[:len(name)-len(strings.TrimLeftFunc(name, inAnchor))], l, distinctive/2)
			}
		}
	}
}

func inAnchor(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }

var yamlMarks = strings.NewReplacer(": ", ",", " #", ",")

func (m *Masker) indexPart(part string, of learnt, minLength int) {
	part = strings.TrimSpace(part)
	if part != of.secret && !isSwitch(part) && !m.words[strings.ToLower(part)] {
		for _, spelling := range spellings(part) {
			m.index(spelling, of, minLength)
		}
	}
}

func (m *Masker) index(spelling string, of learnt, minLength int) {
	key := folded(spelling)
	if _, taken := m.spellings[key]; taken || len(key) < minLength {
		return
	}
	if m.starts == nil {
		m.starts = make([]bool, startsKept)
	}
	m.spellings[key], m.starts[startOf(key)] = of, true
	if len(key) >= distinctive && !slices.Contains(m.lengths[key[:distinctive]], len(key)) {
		m.lengths[key[:distinctive]] = append(m.lengths[key[:distinctive]], len(key))
	}
}

const startsKept = 1 << 12

func startOf(text string) int { return (int(text[0])<<8 ^ int(text[1])<<4 ^ int(text[2])) % startsKept }

// find searches for what was learnt.
func (m *Masker) find(text string) []stretch {
	if len(m.spellings) == 0 {
		return nil
	}
	plain, offsets := folded(text), make([]int, 0, len(text))
	for i := range len(text) {
		if fold(text[i]) != 0 {
			offsets = append(offsets, i)
		}
	}
	var found []stretch
	for at, start := range offsets[:max(len(offsets)-shortest+1, 0)] {
		if !m.starts[startOf(plain[at:])] {
			continue
		}
		for _, length := range m.lengths[plain[at:min(at+distinctive, len(plain))]] {
			if l, known := m.spellings[plain[at:min(at+length, len(plain))]]; known && at+length <= len(plain) {
				found = append(found, stretch{start, offsets[at+length-1] + 1, l.label, l.secret})
			}
		}
		if !startsWord(text, start) {
			continue
		}
		for end := at + shortest; end < at+distinctive && end <= len(plain); end++ {
			if last := offsets[end-1]; !isWordByte(text, last) || !isWordByte(text, last+1) {
				if l, known := m.spellings[plain[at:end]]; known {
					found = append(found, stretch{start, last + 1, l.label, l.secret})
				}
			}
		}
	}
	return found
}

// startsWord also holds after a flag of one letter, as in -phunter2, and after an escape such as %3A.
func startsWord(text string, at int) bool {
	return !isWordByte(text, at-1) || !isWordByte(text, at) ||
		at >= 2 && text[at-2] == '-' && !isWordByte(text, at-3) || at >= 3 && text[at-3] == '%'
}

// isWordByte takes the letter of an escape such as \n for the break that it stands for.
func isWordByte(text string, at int) bool {
	if at < 0 || at >= len(text) || at > 0 && text[at-1] == '\\' {
		return false
	}
	b := fold(text[at])
	return 'a' <= b && b <= 'z' || '0' <= b && b <= '9'
}
