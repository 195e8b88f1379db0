// Package secrets keeps passwords, tokens and keys out of reports, snapshots and error excerpts.
//
// A scanner finds the secrets that a text shows by itself, by their shapes and by the names beside them.
// A Masker also learns values from data, and searches for them in any text, however they are spelt.
package secrets

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

const (
	// shortest is the length below which a value is too common to search for.
	shortest = 3
	// distinctive is the length from which a value is masked even inside a longer word.
	distinctive = 8
)

// Masker replaces secrets by labels. A nil Masker shows everything. It belongs to one goroutine.
type Masker struct {
	learnt []learnt // in order, since the first label of a secret wins
	known  map[string]bool
	// made holds what templates printed from secrets, each with the name of its secret, until it is judged.
	made    []learnt
	wasMade map[learnt]bool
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
		read: map[*source.File]bool{}, printed: map[*source.Text]bool{}, wasMade: map[learnt]bool{},
	}
}

// Absorb takes the secrets that another masker has learnt, and keeps nothing else of it.
func (m *Masker) Absorb(other *Masker) {
	if m == nil {
		return
	}
	for _, l := range other.learnt {
		if !m.known[l.secret] && !other.words[strings.ToLower(l.secret)] {
			m.add(l.secret, l.label)
		}
	}
}

func (m *Masker) add(secret, label string) {
	if !m.known[secret] && len(secret) >= shortest && !isSwitch(secret) && blankLabels(secret) == secret {
		secret = strings.Clone(secret)
		m.known[secret], m.learnt = true, append(m.learnt, learnt{secret, label})
	}
}

// addMade keeps none of the text around what was made.
func (m *Masker) addMade(text, name string) {
	if !m.wasMade[learnt{text, name}] {
		made := learnt{strings.Clone(text), name}
		m.made, m.wasMade[made] = append(m.made, made), true
	}
}

// ForgetTexts lets go of what minions printed, which a masker for a whole fleet could not hold. Its secrets stay.
func (m *Masker) ForgetTexts() {
	if m != nil {
		clear(m.printed)
	}
}

// NoteWord takes the name of a user, a service or the like, which a tree prints everywhere.
func (m *Masker) NoteWord(text string) {
	if m != nil && isWord(text) {
		m.words[strings.ToLower(text)] = true
	}
}

// Mask is text without its secrets. Every line stays a line, so line numbers still hold.
func (m *Masker) Mask(text string) string { return m.MaskWith(text, Masked.label) }

// MaskLearnt masks only what was learnt. It is for text that another masker has been over.
func (m *Masker) MaskLearnt(text string) string { return m.replaceLearnt(text, Masked.label) }

// Erase leaves out what was learnt, without the labels that differ between minions.
func (m *Masker) Erase(text string) string {
	// Every minion asks this, and a look for each of a few secrets costs less than their index.
	const few = 64
	plain := folded(text)
	isIn := func(l learnt) bool { return strings.Contains(plain, folded(l.secret)) }
	if m != nil && len(m.learnt)+len(m.made) <= few && !slices.ContainsFunc(m.learnt, isIn) && !slices.ContainsFunc(m.made, isIn) {
		return text
	}
	return m.replaceLearnt(text, func(Masked) string { return "" })
}

func (m *Masker) replaceLearnt(text string, relabel func(Masked) string) string {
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
