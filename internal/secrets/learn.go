package secrets

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// switches are settings, not secrets, whatever key holds them.
var switches = []string{"true", "false", "yes", "no", "on", "off", "none", "null"}

// Learn takes every value in a pillar whose key path looks secret.
func (m *Masker) Learn(pillar *value.Dict) {
	if m != nil && pillar != nil {
		m.learnValue(pillar, "", false, map[visit]bool{})
	}
}

// LearnSecret takes everything in the part of a pillar that has this path.
func (m *Masker) LearnSecret(data value.Value, path string) {
	if m != nil {
		m.learnValue(data, path, true, map[visit]bool{})
	}
}

// visit keeps a container that is shared, or holds itself, from being walked again.
type visit struct {
	container value.Value
	secret    bool
}

func (m *Masker) learnValue(v value.Value, path string, secret bool, seen map[visit]bool) {
	if _, container := v.(value.Sized); container {
		if seen[visit{v, secret}] {
			return
		}
		seen[visit{v, secret}] = true
	}
	items, _ := value.AsSequence(v)
	for _, item := range items {
		m.learnValue(item, path, secret, seen)
	}
	mapping, _ := v.(*value.Dict)
	// A secret under several keys is labelled by the first, which must not depend on the map's order.
	keys := mapping.Keys()
	slices.SortStableFunc(keys, func(a, b value.Value) int { return strings.Compare(scalarText(a), scalarText(b)) })
	for _, key := range keys {
		name := scalarText(key)
		m.learnValue(mapping.Find(key), below(path, name), secret || LooksSecret(name), seen)
	}
	if text := scalarText(v); secret || strings.Contains(text, privateKeyMark) {
		m.add(text, path)
	}
}

// LearnFailure takes what looks secret in the texts that an error quotes. A pillar that does not
// load has no values to learn from, yet its lines appear in the excerpts.
func (m *Masker) LearnFailure(err error) {
	for _, failure := range source.Split(err) {
		m.LearnText(failure.Pos.File)
		m.LearnText(failure.Rendered.File)
	}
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
		if indent <= secretIndent {
			secretIndent = -1
		}
		key, rest := splitEntry(content)
		if secretIndent < 0 && LooksSecret(key) {
			secretIndent, secretKey = indent, key
		}
		if secretIndent >= 0 {
			m.addLiteral(rest, secretKey)
		}
		// A flow map, or a map in Jinja, has several entries on one line.
		for entry := range strings.FieldsFuncSeq(content, func(r rune) bool { return strings.ContainsRune("{},", r) }) {
			if key, rest := splitEntry(entry); LooksSecret(key) && !strings.Contains(content, "{{") {
				m.addLiteral(rest, key)
			}
		}
	}
}

// learnTag takes each string that a Jinja tag gives to a secret name, as in {% set password = '...' %}.
func (m *Masker) learnTag(tag string) {
	for _, found := range namedString().FindAllStringSubmatch(tag, -1) {
		if LooksSecret(found[1]) {
			m.add(found[2]+found[3], found[1])
		}
	}
}

var namedString = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\w-]+)['"]?\s*[=:]\s*(?:'([^']*)'|"([^"]*)")`)
})

// splitEntry splits "key: rest". A line that is not an entry is all rest.
func splitEntry(line string) (key, rest string) {
	key, rest, found := strings.Cut(strings.TrimSpace(line)+" ", ": ")
	if key = strings.Trim(key, `"'`); !found || strings.ContainsAny(key, " {(") {
		return "", line
	}
	return key, rest
}

func (m *Masker) addLiteral(text, key string) {
	if !strings.Contains(text, "{{") && !strings.Contains(text, "{%") {
		text, _, _ = strings.Cut(text, " #")
		m.add(strings.TrimSpace(text), key)
	}
}

func scalarText(v value.Value) string {
	switch v := v.(type) {
	case value.Int:
		return strconv.FormatInt(int64(v), 10)
	case *value.BigInt:
		return v.Int.String()
	case value.Float:
		return value.FloatRepr(float64(v))
	case value.Bytes:
		return string(v)
	}
	text, _ := value.AsString(v)
	return text
}

func isSwitch(text string) bool { return slices.Contains(switches, text) }
