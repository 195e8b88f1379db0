// Package secrets keeps passwords, tokens and keys out of reports, snapshots and error excerpts.
//
// A scanner finds the secrets that a text shows by itself, by their shapes and by the names beside them.
// A Masker also learns values from data, and hunts for them in any text, however they are spelt.
package secrets

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/source"
)

const (
	// shortest is the length below which a value is too common to hunt for.
	shortest = 3
	// distinctive is the length from which a value is masked even inside a longer word.
	distinctive = 8
)

// Masker replaces secrets by labels. A nil Masker shows everything. It belongs to one goroutine.
type Masker struct {
	learnt []learnt // in order, since the first label of a secret wins
	known  map[string]bool
	// made holds what templates printed from secrets, each with the name of its secret, until it is judged.
	made []learnt
	// aliases are the ordinary keys under which a secret was met, as in a template's context.
	aliases map[string]bool
	// words are the names of users, services and the like. A password that is one of them is only masked
	// beside its name: to mask it everywhere would spoil a report, and give the password away.
	words map[string]bool

	// The index is made when there is something to mask, which in most runs is never.
	indexed   int
	spellings map[string]learnt // by the folded spelling
	lengths   map[string][]int  // of the distinctive spellings, by their start
	starts    []bool            // by a hash of the first bytes of every spelling, which rules out most places at once

	read    map[*source.File]bool
	files   []*source.File // those of read, in order
	printed map[*source.Text]bool
}

type learnt struct{ secret, label string }

// New makes a masker that has learnt nothing yet.
func New() *Masker {
	return &Masker{
		known: map[string]bool{}, aliases: map[string]bool{}, words: wordSet("password secret token"), spellings: map[string]learnt{}, lengths: map[string][]int{},
		read: map[*source.File]bool{}, printed: map[*source.Text]bool{},
	}
}

// Absorb takes the secrets that another masker has learnt, and keeps nothing else of it.
func (m *Masker) Absorb(other *Masker) {
	if m == nil {
		return
	}
	for _, l := range other.learnt {
		if !m.known[l.secret] && !other.words[strings.ToLower(l.secret)] {
			m.add(strings.Clone(l.secret), l.label)
		}
	}
}

func (m *Masker) add(secret, label string) {
	if !m.known[secret] && len(secret) >= shortest && !isSwitch(secret) && blankLabels(secret) == secret {
		m.known[secret], m.learnt = true, append(m.learnt, learnt{secret, label})
	}
}

// NoteWord takes the name of a user, a service or the like, which a tree prints everywhere.
func (m *Masker) NoteWord(text string) {
	if m != nil && isWord(text) {
		m.words[strings.ToLower(text)] = true
	}
}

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
		m.indexPart(line, l)
		for _, part := range strings.FieldsFunc(yamlMarks.Replace(line), func(r rune) bool { return strings.ContainsRune(",[]{}", r) }) {
			m.indexPart(part, l)
			// A message names what YAML took for an alias, an anchor or a tag, and what Jinja took for a tag.
			if name := strings.TrimLeft(part, "*&!%"); name != part {
				m.indexPart(name, l)
				m.indexPart(name[:len(name)-len(strings.TrimLeftFunc(name, inAnchor))], l)
			}
		}
	}
}

func inAnchor(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }

var yamlMarks = strings.NewReplacer(": ", ",", " #", ",")

func (m *Masker) indexPart(part string, of learnt) {
	if part = strings.TrimSpace(part); part != of.secret && !isSwitch(part) && !m.words[strings.ToLower(part)] {
		for _, spelling := range spellings(part) {
			m.index(spelling, of, distinctive/2)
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

// Mask is text without its secrets. Every line stays a line, so line numbers still hold.
func (m *Masker) Mask(text string) string { return m.MaskWith(text, Masked.label) }

// MaskLearnt masks only what was learnt. It is for text that another masker has been over.
func (m *Masker) MaskLearnt(text string) string { return m.hunt(text, Masked.label) }

// Erase leaves out what was learnt, without the labels that differ between minions.
func (m *Masker) Erase(text string) string { return m.hunt(text, func(Masked) string { return "" }) }

func (m *Masker) hunt(text string, relabel func(Masked) string) string {
	if m == nil {
		return text
	}
	m.catchUp()
	return cover(text, m.find(blankLabels(text)), relabel)
}

// MaskWith is Mask, with what relabel makes of each masked stretch in its place.
func (m *Masker) MaskWith(text string, relabel func(Masked) string) string {
	if m == nil {
		return text
	}
	m.catchUp()
	hidden := m.find(blankLabels(text))
	if !isPlain(text) {
		hidden = append(hidden, scan(text, setting{}).found...)
	}
	for i := range hidden {
		hidden[i].label = m.safeLabel(hidden[i].label)
	}
	return cover(text, hidden, relabel)
}

// safeLabel is for a label that was made from a name with a secret in it.
func (m *Masker) safeLabel(label string) string {
	if name, named := strings.CutPrefix(label, "[secret "); named && len(m.find(name)) > 0 {
		return labelFor(m.MaskPath(strings.TrimSuffix(name, "]")))
	}
	return label
}

// find hunts for what was learnt.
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
