package secrets

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/support/memo"
)

// blank stands for each byte of a Jinja tag, a certificate or a label, while the text around it is read.
const blank = '\x01'

// scanner finds the secrets that a text shows by itself, by their shapes and by the names beside them.
// It reads any format, and broken text too, so it goes by lines and indentation alone.
type scanner struct {
	original string
	text     string // the original, with blanks
	found    []stretch

	parents []parent
	tags    []tag
	// feeding holds the Jinja variables from which a secret is made, and derived those that are made from one.
	feeding map[string]bool
	derived map[string]string
}

// parent is a secret name whose value is the indented lines below it.
type parent struct {
	setting
	indent int
	isText bool // a block scalar
}

// scan reads a text that stands in a known place, which may be the zero setting.
func scan(text string, within setting) *scanner {
	s := &scanner{original: text, text: blankLabels(text)}
	s.blankTags()
	if within.suspicion > ordinary {
		s.parents = []parent{{setting: within, indent: -1}}
	}
	s.readBlocks()
	start := 0
	for line := range strings.Lines(s.text) {
		end, found := start+len(strings.TrimRight(line, " \t\r\n")), hintsIn(line)
		for i := 0; found != 0 && i < len(shapes); i++ {
			if found&(1<<i) != 0 {
				s.findShape(&shapes[i], start, end)
			}
		}
		if len(s.parents) > 0 || found&secretName != 0 {
			s.readLine(start, end)
		}
		// Such as a line of a key file.
		if word := strings.TrimLeft(s.text[start:end], " \t"); len(line) < len(s.text) && looksRandom(word) {
			s.judge(end-len(word), end, setting{name: "random text"})
		}
		start += len(line)
	}
	s.readTags()
	return s
}

// blank takes stretches, each given by its start and its end, out of the text that is still to be read.
func (s *scanner) blank(stretches [][2]int) {
	if len(stretches) == 0 {
		return
	}
	text := []byte(s.text)
	for _, at := range stretches {
		copy(text[at[0]:], blanks(s.text[at[0]:at[1]]))
	}
	s.text = string(text)
}

func blanks(text string) string { return strings.Repeat(string(blank), len(text)) }

// judge takes a value if its place says so. The tags in it then print a secret, and the text between them is part of one.
func (s *scanner) judge(start, end int, place setting) {
	text := s.text[start:end]
	if !strings.ContainsRune(text, blank) {
		if place.hides(text) {
			s.add(start, end, place.name)
		}
		return
	}
	filled := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == blank }), "")
	if place.suspicion <= ordinary || reference().MatchString(strings.ReplaceAll(text, string(blank), "a")) {
		return
	}
	s.placeTags(start, end, place)
	if place.hides(filled) {
		s.add(start, end, place.name)
	}
}

// add takes a stretch, without its blanks, and without the punctuation that only joins them.
func (s *scanner) add(start, end int, name string) {
	whole := s.text[start:end]
	for part := range strings.SplitSeq(whole, string(blank)) {
		if part == whole || strings.Trim(part, " \t\r\n-_:./@'\"") != "" {
			s.found = append(s.found, stretch{start, start + len(part), labelFor(name), s.original[start : start+len(part)]})
		}
		start += len(part) + 1
	}
}

var (
	// lineStart matches what may stand before the first name of a line.
	lineStart = memo.Regexp(`^[\s\x01]*(?:[-#;] *|// *)*(?:export +|set +)?`)
	yamlKey   = memo.Regexp(`^("[^"]*"|'[^']*'|[^\s"'{\[][^\s]*?) *:(?: +|$)`)
	// opening matches what a key has on its own line when its value follows below.
	opening       = memo.Regexp(`^(?:[&!]\S+ *)*([|>][-+\d]*)?[{\[]?(?: *#.*)?$`)
	stateFunction = memo.Regexp(`^[a-z_0-9]+\.[a-z_]+$`)
)

func (s *scanner) readLine(start, end int) {
	line := s.text[start:end]
	content := strings.TrimLeft(line, " \t-")
	if strings.Trim(content, " \x01") == "" && !strings.Contains(s.original[start:end], "{{") {
		return
	}
	indent, isComment := len(line)-len(content), strings.HasPrefix(content, "#")
	key := yamlKey().FindStringSubmatch(content)
	// A lone word that has lost its indent still belongs to the text above it.
	for len(s.parents) > 0 && !isComment && indent <= s.innermost().indent && (!s.innermost().isText || strings.ContainsAny(content, " :=")) {
		s.parents = s.parents[:len(s.parents)-1]
	}
	switch above := s.innermost(); {
	case isComment && (!above.isText || indent <= above.indent):
	case above.isText && above.suspicion == certain, above.suspicion > ordinary && key == nil:
		s.readValue(start+indent, end, above.setting, toLineEnd)
	case key != nil && !above.isText:
		s.readKey(strings.Trim(key[1], `"'`), indent, start+indent+len(key[0]), end)
	}
	s.readEntries(start, end)
}

func (s *scanner) innermost() parent {
	if len(s.parents) == 0 {
		return parent{}
	}
	return s.parents[len(s.parents)-1]
}

// readKey reads what follows a key of YAML.
func (s *scanner) readKey(name string, indent, start, end int) {
	place := s.innermost().below(name)
	marks := opening().FindStringSubmatch(s.text[start:end])
	holdsMore := marks != nil || s.text[start] == '['
	if strings.Contains(name, "/") && holdsMore || indent > 0 && holdsMore && stateFunction().MatchString(name) && !LooksSecret(name[strings.IndexByte(name, '.'):]) {
		// The ID of a state says nothing of its arguments.
		place = setting{}
	}
	if marks != nil {
		s.parents = append(s.parents, parent{place, indent, marks[1] != ""})
	} else if len(s.parents) > 0 && place.suspicion > ordinary {
		s.readValue(start, end, place, toLineEnd)
	}
	if !slices.ContainsFunc(s.parents, func(p parent) bool { return p.suspicion > ordinary }) {
		s.parents = nil
	}
}
