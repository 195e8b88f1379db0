package secrets

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/source"
)

// LearnFailure takes what looks secret in the texts that an error quotes. A pillar that does not
// load has no values to learn from, yet its lines appear in the excerpts.
func (m *Masker) LearnFailure(err error) {
	for _, failure := range source.Split(err) {
		m.LearnText(failure.Pos.File)
		m.LearnText(failure.Rendered.File)
	}
}

// LearnPillarFailure also takes the failing value of an imported data file, whose keys do not say
// under which keys of the pillar it would have stood.
func (m *Masker) LearnPillarFailure(err error) {
	m.LearnFailure(err)
	for _, failure := range source.Split(err) {
		if m != nil && failure.Pos.Known() && len(failure.Notes) > 0 && isData(failure.Pos.File) {
			_, rest := splitEntry(strings.TrimLeft(lineAt(failure.Pos), " \t-"))
			m.addWritten(rest, "in "+failure.Pos.File.Name)
		}
	}
}

func isData(file *source.File) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file.Name))
}

func lineAt(pos source.Pos) string {
	before, after := pos.SplitLine()
	return before + after
}

// LearnText takes what looks secret in a file, reading key paths from its indentation alone.
func (m *Masker) LearnText(file *source.File) {
	if m == nil || file == nil || m.read[file] {
		return
	}
	m.read[file] = true
	for _, block := range privateKeys(file.Text) {
		m.add(file.Text[block.start:block.end], "private key")
	}
	secretIndent, secretKey := -1, ""
	for line := range strings.Lines(file.Text) {
		content := strings.TrimLeft(line, " \t-")
		indent := len(line) - len(content)
		if strings.HasPrefix(content, "{%") {
			m.learnTag(content)
			continue
		}
		if strings.TrimSpace(content) == "" {
			continue
		}
		key, rest := splitEntry(content)
		// A line with no key that has lost its indent still belongs to the secret above it.
		if indent <= secretIndent && (key != "" || strings.ContainsAny(content, ":{#")) {
			secretIndent = -1
		}
		if secretIndent < 0 && LooksSecret(key) {
			secretIndent, secretKey = indent, key
		}
		if secretIndent >= 0 {
			m.addWritten(rest, secretKey)
		} else {
			m.learnURL(rest, key)
		}
		// A flow map, or a map in Jinja, has several entries on one line.
		for entry := range strings.FieldsFuncSeq(content, func(r rune) bool { return strings.ContainsRune("{},", r) }) {
			if key, rest := splitEntry(entry); LooksSecret(key) && !strings.Contains(content, "{{") {
				m.addWritten(rest, key)
			}
		}
	}
}

// learnTag takes each string that a Jinja tag gives to a secret name, as in {% set password = '...' %}.
func (m *Masker) learnTag(tag string) {
	if name, assigned, found := strings.Cut(tag, "="); found && strings.Contains(name, "set ") {
		if words := strings.Fields(name); LooksSecret(words[len(words)-1]) {
			m.addStrings(assigned, words[len(words)-1])
		}
	}
	for _, found := range namedString().FindAllStringSubmatch(tag, -1) {
		if LooksSecret(found[1]) {
			m.add(found[2]+found[3], found[1])
		}
	}
}

var (
	namedString = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\w-]+)['"]?\s*[=:]\s*(?:'([^']*)'|"([^"]*)")`)
	})
	// placedString's first group is what makes a string a subscript, a first argument or a side of a test,
	// and its last what makes it a key.
	placedString = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:default\(|([\w\]][\[(]|[=!]=))?\s*(?:'([^']*)'|"([^"]*)")(\s*:)?`)
	})
)

// addStrings takes the strings that a Jinja expression may give as its value.
func (m *Masker) addStrings(expression, key string) {
	for _, found := range placedString().FindAllStringSubmatch(expression, -1) {
		if found[1]+found[4] == "" {
			m.add(found[2]+found[3], key)
		}
	}
}

// splitEntry splits "key: rest", and a secret's "key:rest". A line that is not an entry is all rest.
func splitEntry(line string) (key, rest string) {
	key, rest, found := strings.Cut(strings.TrimSpace(line)+" ", ": ")
	if !found {
		key, rest, found = strings.Cut(key, ":")
		found = found && LooksSecret(key)
	}
	key = strings.Trim(key, `"'`)
	if !found || strings.ContainsAny(key, " {(") {
		return "", line
	}
	return key, rest
}

// addWritten takes a value as a file has it.
func (m *Masker) addWritten(text, key string) {
	if strings.Contains(text, "{{") && strings.Contains(text, "}}") || strings.Contains(text, "{%") && strings.Contains(text, "%}") {
		m.addStrings(text, key)
		return
	}
	text, _, _ = strings.Cut(text, " #")
	text = strings.TrimSpace(text)
	m.add(text, key)
	// A message names what Jinja took for a tag.
	if _, tag, opens := strings.Cut(text, "{%"); opens {
		m.add(tag, key)
	}
}
