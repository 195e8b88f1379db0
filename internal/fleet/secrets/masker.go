// Package secrets keeps passwords, tokens and keys out of reports, snapshots and error excerpts.
package secrets

import (
	"cmp"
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

	privateKeyMark = "PRIVATE KEY"
)

// Masker replaces the secrets that it has learnt by labels. A nil Masker shows everything.
// It belongs to one goroutine.
type Masker struct {
	labels  map[string]string // by folded spelling
	lengths map[string][]int  // of the distinctive spellings, by their start
	learnt  map[string]bool
	read    map[*source.File]bool
}

// New makes a masker that so far knows only private-key blocks.
func New() *Masker {
	return &Masker{
		labels: map[string]string{}, lengths: map[string][]int{},
		learnt: map[string]bool{}, read: map[*source.File]bool{},
	}
}

func (m *Masker) add(secret, path string) {
	if plain := folded(secret); m.learnt[secret] || len(plain) < shortest || isSwitch(plain) || strings.HasPrefix(secret, "salt://") {
		return
	}
	m.learnt[secret] = true
	label := "[secret " + path + "]"
	for _, spelling := range spellings(secret) {
		m.index(spelling, label, shortest)
	}
	for _, encoding := range encodings(secret) {
		m.index(encoding, label, distinctive/2)
	}
	// A diff or an excerpt may show a single line of it, and YAML may have cut a line at its punctuation.
	for line := range strings.Lines(secret) {
		m.addPart(line, secret, label)
		for _, part := range strings.FieldsFunc(yamlMarks.Replace(line), func(r rune) bool { return strings.ContainsRune(",[]{}", r) }) {
			m.addPart(part, line, label)
		}
		// A message names what YAML took for an alias, an anchor or a tag.
		if name := strings.TrimLeft(line, "*&!"); name != line {
			m.addPart(name, line, label)
			m.addPart(name[:len(name)-len(strings.TrimLeftFunc(name, inAnchor))], line, label)
		}
	}
}

func inAnchor(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }

var yamlMarks = strings.NewReplacer(": ", ",", " #", ",")

func (m *Masker) addPart(part, whole, label string) {
	if part != whole && !isSwitch(folded(part)) {
		for _, spelling := range spellings(strings.TrimSpace(part)) {
			m.index(spelling, label, distinctive/2)
		}
	}
}

func (m *Masker) index(spelling, label string, minLength int) {
	key := folded(spelling)
	if len(key) < minLength || m.labels[key] != "" {
		return
	}
	m.labels[key] = label
	if len(key) >= distinctive && !slices.Contains(m.lengths[key[:distinctive]], len(key)) {
		m.lengths[key[:distinctive]] = append(m.lengths[key[:distinctive]], len(key))
	}
}

// stretch is a part of a text to hide.
type stretch struct {
	start, end int
	label      string
}

// Mask is text without its secrets. Every line stays a line, so line numbers still hold.
func (m *Masker) Mask(text string) string {
	if m == nil {
		return text
	}
	hidden := append(m.find(text), privateKeys(text)...)
	if len(hidden) == 0 {
		return text
	}
	slices.SortStableFunc(hidden, func(a, b stretch) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	done := 0
	for _, part := range hidden {
		if part.start >= done {
			out.WriteString(text[done:part.start] + part.label)
		}
		if part.end > done {
			out.WriteString(strings.Repeat("\n"+part.label, strings.Count(text[max(part.start, done):part.end], "\n")))
			done = part.end
		}
	}
	return out.String() + text[done:]
}

func (m *Masker) find(text string) []stretch {
	if len(m.labels) == 0 {
		return nil
	}
	plain, offsets := folded(text), make([]int, 0, len(text))
	for i := range len(text) {
		if fold(text[i]) != 0 {
			offsets = append(offsets, i)
		}
	}
	var found []stretch
	for at, start := range offsets {
		for _, length := range m.lengths[plain[at:min(at+distinctive, len(plain))]] {
			if label := m.labels[plain[at:min(at+length, len(plain))]]; label != "" && at+length <= len(plain) {
				found = append(found, stretch{start, offsets[at+length-1] + 1, label})
			}
		}
		if isWordByte(text, start-1) && isWordByte(text, start) {
			continue
		}
		for end := at + shortest; end < at+distinctive && end <= len(plain); end++ {
			last := offsets[end-1]
			if label := m.labels[plain[at:end]]; label != "" && (!isWordByte(text, last) || !isWordByte(text, last+1)) {
				found = append(found, stretch{start, last + 1, label})
			}
		}
	}
	return found
}

// isWordByte takes the letter of an escape such as \n for the break that it stands for.
func isWordByte(text string, at int) bool {
	if at < 0 || at >= len(text) || at > 0 && text[at-1] == '\\' {
		return false
	}
	b := fold(text[at])
	return 'a' <= b && b <= 'z' || '0' <= b && b <= '9'
}

// privateKeys finds each PEM or PGP private-key block. One that is cut short runs to the end of the text.
func privateKeys(text string) []stretch {
	const begin, end, dashes = "-----BEGIN ", "-----END ", "-----"
	var blocks []stretch
	for rest := text; ; {
		before, after, found := strings.Cut(rest, begin)
		if !found {
			return blocks
		}
		start := len(text) - len(rest) + len(before)
		kind, body, _ := strings.Cut(after, dashes)
		rest = after
		if strings.Contains(kind, privateKeyMark) {
			_, closing, _ := strings.Cut(body, end)
			_, rest, _ = strings.Cut(closing, dashes)
			blocks = append(blocks, stretch{start, len(text) - len(rest), "[secret private key]"})
		}
	}
}

// MarkChanged relabels the secrets in masked text, to tell it from an earlier text that masks to the same.
func MarkChanged(masked string) string {
	return strings.ReplaceAll(masked, "[secret ", "[changed secret ")
}
