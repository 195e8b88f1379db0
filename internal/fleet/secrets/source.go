package secrets

import (
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// reading is what a file's own text shows.
type reading struct {
	secrets []stretch
	tags    map[int]*tag // by their offsets
	choices func() map[string][]choice

	keysPrinted     []string
	namedForSecrets bool
}

// readings holds a *reading for each file that is in use, since every minion reads the same.
var readings sync.Map

// recentReadings serves what minions render, which is a new file each time but mostly the same text.
var recentReadings = memo.Bounded[namedText, *reading]{Budget: 16 << 20}

type namedText struct{ name, text string }

const readingBytesPerByte = 4

func read(file *source.File) *reading {
	key := weak.Make(file)
	if known, found := readings.Load(key); found {
		return known.(*reading)
	}
	r := recentReadings.Recall(namedText{file.Name, file.Text}, readingBytesPerByte*len(file.Text), func() *reading { return readAfresh(file) })
	readings.Store(key, r)
	runtime.AddCleanup(file, func(key weak.Pointer[source.File]) { readings.Delete(key) }, key)
	return r
}

func readAfresh(file *source.File) *reading {
	text := file.Text
	if strings.Contains(text, "\x00") {
		text = ""
	}
	s := scan(text, settingOfFile(file))
	r := &reading{secrets: s.found, tags: map[int]*tag{}, namedForSecrets: namesSecrets(file.Name)}
	r.choices = sync.OnceValue(func() map[string][]choice { return choicesIn(text) })
	for i := range s.tags {
		r.tags[s.tags[i].start] = &s.tags[i]
		if key := s.tags[i].key; key != "" {
			r.keysPrinted = append(r.keysPrinted, key)
		}
	}
	return r
}

// settingOfFile suspects all that a data file such as passwords.yaml holds.
func settingOfFile(file *source.File) setting {
	name := strings.TrimSuffix(path.Base(file.Name), path.Ext(file.Name))
	if isData(file) && (setting{}.below(name).suspicion == certain || name == "vault") {
		return setting{name: "in " + file.Name, suspicion: possible, collection: true}
	}
	return setting{}
}

func isData(file *source.File) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file.Name))
}

func isTemplate(file *source.File) bool {
	return slices.Contains([]string{".sls", ".jinja", ".jinja2", ".j2"}, path.Ext(file.Name))
}

// MaskFile is a file's text without the secrets that it shows by itself. It is the same for every minion.
func MaskFile(file *source.File) string {
	return cover(file.Text, slices.Clone(read(file).secrets), Masked.label)
}

// WrittenIn lists the secrets that a file shows by itself.
func WrittenIn(file *source.File) (all []string) {
	for _, found := range read(file).secrets {
		all = append(all, found.secret)
	}
	return all
}

// LearnText takes the secrets that are written in a file. Outside a data file the scanner may be
// wrong about a short word, which is too common to be searched for on a guess.
func (m *Masker) LearnText(file *source.File) {
	if m == nil || file == nil || m.read[file] {
		return
	}
	m.read[file], m.files = true, append(m.files, file)
	if !isData(file) && !isTemplate(file) {
		m.LearnFile(file.Name, file.Text)
	}
	for _, found := range read(file).secrets {
		if isData(file) || !readsAsSetting(found.secret) && (isMixed(found.secret) || isTemplate(file)) {
			m.add(found.secret, found.label)
		}
	}
}

// LearnPrinted takes what a template has made of secrets, as by hashing, slicing or reversing them.
func (m *Masker) LearnPrinted(text *source.Text) {
	if m == nil || text == nil || m.printed[text] {
		return
	}
	m.printed[text] = true
	var file *source.File
	var tags map[int]*tag
	for i, piece := range text.Pieces {
		if piece.Site.File != file && piece.Site.File != nil {
			file, tags = piece.Site.File, read(piece.Site.File).tags
			m.LearnText(file)
		}
		if !piece.Site.Printed {
			continue
		}
		if name := m.secretBehind(tags[piece.Site.Offset]); name != "" {
			m.addMade(unquoted(strings.TrimSpace(text.PieceText(i))), name)
		}
	}
}

// secretBehind names the secret from which a tag, which may be nil, makes its output.
func (m *Masker) secretBehind(t *tag) string {
	if t == nil {
		return ""
	}
	if at := slices.IndexFunc(t.reads, func(name string) bool { return m.aliases[name] }); at >= 0 && t.prints == "" {
		return t.reads[at]
	}
	return t.prints
}

// LearnFailure takes what looks secret in the texts that an error quotes. A file that does not
// load has no values to learn from, yet its lines appear in the excerpts, and bits of them in the message.
func (m *Masker) LearnFailure(err error) {
	for _, failure := range source.Split(err) {
		m.LearnLine(failure.Pos)
		m.LearnLine(failure.Rendered)
		if m != nil && failure.Pos.Known() && failure.Rendered.Known() {
			m.learnRenderedLine(failure.Pos, lineAt(failure.Rendered))
		}
	}
}

// LearnLine is LearnText for a line that is to be quoted, of which even the short words count.
func (m *Masker) LearnLine(pos source.Pos) {
	if m == nil || !pos.Known() {
		return
	}
	m.LearnText(pos.File)
	before, after := pos.SplitLine()
	for _, found := range read(pos.File).secrets {
		if found.end >= pos.Offset-len(before) && found.start <= pos.Offset+len(after) {
			m.add(found.secret, found.label)
		}
	}
}

// learnRenderedLine is LearnPrinted where the source map is gone: if a line prints a secret, any word that it gained may be that.
func (m *Masker) learnRenderedLine(pos source.Pos, rendered string) {
	before, after := pos.SplitLine()
	for offset := pos.Offset - len(before); offset < pos.Offset+len(after); offset++ {
		if name := m.secretBehind(read(pos.File).tags[offset]); name != "" {
			for word := range strings.FieldsFuncSeq(rendered, func(r rune) bool { return strings.ContainsRune(` :,"'{}[]`, r) }) {
				if !strings.Contains(before+after, word) && !readsAsSetting(word) {
					m.addMade(word, name)
				}
			}
		}
	}
}

// LearnPillarFailure also takes the failing value of an imported data file, whose keys do not say
// under which keys of the pillar it would have stood.
func (m *Masker) LearnPillarFailure(err error) {
	m.LearnFailure(err)
	for _, failure := range source.Split(err) {
		if m != nil && failure.Pos.Known() && len(failure.Notes) > 0 && isData(failure.Pos.File) {
			line := strings.TrimLeft(lineAt(failure.Pos), " \t-")
			m.add(strings.TrimSpace(line[len(yamlKey().FindString(line)):]), labelFor("in "+failure.Pos.File.Name))
		}
	}
}

func lineAt(pos source.Pos) string {
	before, after := pos.SplitLine()
	return before + after
}
