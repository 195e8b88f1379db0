package explain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// stretch is a part of a rendered text.
type stretch struct {
	text       *source.Text
	start, end int
}

func (s stretch) String() string { return s.text.String[s.start:s.end] }

// pos is what wrote the first character that is not whitespace.
func (s stretch) pos() source.Pos {
	indent := len(s.String()) - len(strings.TrimLeft(s.String(), " \t"))
	return s.text.PosAt(s.start + min(indent, max(s.end-s.start-1, 0)))
}

// lines have their line ends.
func (s stretch) lines() (lines []stretch) {
	start := s.start
	for line := range strings.Lines(s.String()) {
		lines, start = append(lines, stretch{s.text, start, start + len(line)}), start+len(line)
	}
	return lines
}

// lineWith is the line that holds an excerpt, whose text starts at the line with the index first. Failing that, it is all of s.
func (s stretch) lineWith(part excerpt, first int) stretch {
	if part.text == "" {
		return s
	}
	lines := s.lines()
	holds := func(line stretch) bool { return strings.Contains(line.String(), part.text) }
	equals := func(line stretch) bool { return strings.TrimSpace(line.String()) == part.text }
	if expected := first + part.line; expected < len(lines) && holds(lines[expected]) {
		return lines[expected]
	}
	for _, matches := range []func(stretch) bool{equals, holds} {
		if index := slices.IndexFunc(lines, matches); index >= 0 {
			return lines[index]
		}
	}
	return s
}

// printing is the part of a stretch that one {{ }} wrote.
type printing struct {
	stretch
	site  *source.Site
	whole stretch // all that it wrote
}

func (s stretch) printings() (all []printing) {
	pieces := s.text.Pieces
	for i := max(s.text.PieceAt(s.start), 0); i < len(pieces) && pieces[i].Start < s.end; i++ {
		whole := stretch{s.text, pieces[i].Start, pieces[i].Start + len(s.text.PieceText(i))}
		part := stretch{s.text, max(s.start, whole.start), min(s.end, whole.end)}
		if site := pieces[i].Site; site.Value != nil && (part == whole || strings.TrimSpace(part.String()) != "") {
			all = append(all, printing{part, site, whole})
		}
	}
	return all
}

func (p printing) excerpt() excerpt {
	return excerpt{strings.TrimSpace(p.String()), strings.Count(p.text.String[p.whole.start:p.start], "\n")}
}

// stretchOf is the text that a key or a scalar was loaded from; of one with several lines, that of the excerpt.
func (r *Run) stretchOf(h *history, part excerpt) stretch {
	text, start := h.origin.Text, h.origin.Offset
	s := stretch{text, start, len(text.String)}
	offsets := r.offsetsIn(text)
	if next, _ := slices.BinarySearch(offsets, start+1); next < len(offsets) {
		s.end = offsets[next]
	}
	if h.key != nil {
		keyEnd := min(start+len(value.Show(h.key)), s.end)
		if h.isKey {
			return stretch{text, start, keyEnd}
		}
		s.start = keyEnd + strings.IndexByte(text.String[keyEnd:s.end], ':') + 1
	}
	lines := s.lines()
	if last := len(lines) - 1; last > 0 && strings.Trim(lines[last].String(), " -") == "" {
		s.end, lines = lines[last].start, lines[:last] // the dash is the next item's
	}
	switch {
	case len(lines) == 0:
		return stretch{text, start, s.end}
	case len(lines) > 1 && strings.IndexAny(strings.TrimSpace(lines[0].String()), "|>") == 0:
		return stretch{text, lines[1].start, s.end}.lineWith(part, 0) // a block scalar starts below its key
	case strings.Contains(value.Show(h.value), "\n"):
		return s.lineWith(part, 1)
	}
	return s.untilComment()
}

// untilComment leaves out the comments between a scalar and the next key.
func (s stretch) untilComment() stretch {
	for _, line := range s.lines()[1:] {
		if strings.HasPrefix(strings.TrimSpace(line.String()), "#") {
			return stretch{s.text, s.start, line.start}
		}
	}
	return s
}

// offsetsIn lists, in order, where each key and item of a text starts. An origin does not say where its value ends.
func (r *Run) offsetsIn(text *source.Text) []int {
	offsets, known := r.offsets[text]
	if known {
		return offsets
	}
	eachMember(load(text.String), func(member value.Entry) { offsets = append(offsets, member.Origin.Offset) })
	if len(offsets) == 0 {
		// It is a template, or YAML that only some loaders take.
		for _, line := range (stretch{text, 0, len(text.String)}).lines() {
			offsets = append(offsets, line.start)
		}
	}
	slices.Sort(offsets)
	r.offsets[text] = offsets
	return offsets
}

// load is nil for text that is not YAML.
func load(text string) value.Value {
	for _, loader := range []yamlio.Loader{yamlio.SLS, yamlio.Stock} {
		if data, err := yamlio.LoadString(value.PlainRuntime(), text, loader); err == nil {
			return data
		}
	}
	return nil
}

// eachMember visits those of loaded data at any depth, in the order of their text.
func eachMember(data value.Value, visit func(value.Entry)) {
	for member := range value.Members(data) {
		visit(member)
		eachMember(member.Value, visit)
	}
}

// membersOnLine finds what a line of a printed map or list shows, by loading the text again. It fails for a format other than YAML or JSON.
func (r *Run) membersOnLine(p printing, data value.Value) (shown []*history, isData bool) {
	if p.text == nil || !value.HasMembers(data) {
		return nil, false
	}
	members, shift := r.membersOf(p.whole, data)
	first, _ := slices.BinarySearchFunc(members, p.start+shift, func(member value.Entry, offset int) int { return member.Origin.Offset - offset })
	last, _ := slices.BinarySearchFunc(members, p.end+shift, func(member value.Entry, offset int) int { return member.Origin.Offset - offset })
	onLine := members[first:last]
	if len(onLine) == 0 && first > 0 && strings.ContainsFunc(p.String(), isWordCharacter) {
		onLine = members[first-1 : first] // a long scalar goes on here
	}
	var keys []*history
	for _, member := range onLine {
		original := member.Origin.Original()
		entry := value.Entry{Key: member.Key, Value: original.Value, Origin: original.Origin}
		if original.Value != nil && !value.HasMembers(member.Value) {
			shown = append(shown, r.historyOf(r.followMember(entry, false, nil)))
		} else if original.Value != nil && member.Key != nil {
			entry.Value = member.Key
			keys = append(keys, r.historyOf(r.followMember(entry, true, nil)))
		}
	}
	if len(shown) == 0 {
		shown = keys
	}
	return shown, len(members) > 0
}

// serialized is a map or a list with the text that may show it.
type serialized struct {
	text stretch
	data value.Value
}

// membersOf loads a printed map or list again, and lists its members in order. Their offsets are those in the whole text, plus shift.
func (r *Run) membersOf(printed stretch, data value.Value) (members []value.Entry, shift int) {
	// The lines after the first may be indented to where it starts.
	column := printed.start - strings.LastIndexByte(printed.text.String[:printed.start], '\n') - 1
	shift = column - printed.start
	members, known := r.members[serialized{printed, data}]
	if known {
		return members, shift
	}
	loaded := load(strings.Repeat(" ", column) + printed.String())
	value.LinkCopy(loaded, data)
	linkRespaced(loaded, data)
	eachMember(loaded, func(member value.Entry) { members = append(members, member) })
	if !slices.ContainsFunc(members, func(member value.Entry) bool { return member.Origin.Original().Value != nil }) {
		members = nil
	}
	slices.SortStableFunc(members, func(a, b value.Entry) int { return a.Origin.Offset - b.Origin.Offset })
	r.members[serialized{printed, data}] = members
	return members, shift
}

// linkRespaced links the strings that differ from their originals only in whitespace, as after a filter has dropped blank lines.
func linkRespaced(loaded, data value.Value) {
	originals, _ := data.(*value.Dict)
	for member := range value.Members(loaded) {
		if linked := member.Origin.Original().Value; linked != nil {
			linkRespaced(member.Value, linked)
		} else if member.Key != nil && member.Origin.Known() {
			original := originals.Entry(member.Key)
			before, wasText := value.AsString(original.Value)
			if now, _ := value.AsString(member.Value); wasText && slices.Equal(strings.Fields(before), strings.Fields(now)) {
				member.Origin.NoteOriginal(source.Original{Value: original.Value, Origin: original.Origin})
			}
		}
	}
}

// membersShown finds those of a map or a list whose text is in a line: with their keys, if any is.
func (r *Run) membersShown(container value.Value, line string) []*history {
	var shown, withKeys []*history
	eachScalar(container, func(member value.Entry) {
		h, text := r.historyOf(member.Value), strings.TrimSpace(value.Show(member.Value))
		if h != nil && (hasWord(strings.ToLower(line), strings.ToLower(text)) || strings.Contains(text, "\n") && strings.Contains(text, line)) {
			shown = append(shown, h)
			if member.Key != nil && hasWord(line, value.Show(member.Key)) {
				withKeys = append(withKeys, h)
			}
		}
	})
	if len(withKeys) > 0 {
		return withKeys
	}
	return shown
}

func isWordCharacter(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// hasWord reports whether text has the word other than as a part of a longer one.
func hasWord(text, word string) bool {
	for at := 0; word != ""; at++ {
		skipped := strings.Index(text[at:], word)
		if skipped < 0 {
			break
		}
		at += skipped
		end := at + len(word)
		if (at == 0 || !isWordCharacter(rune(text[at-1]))) && (end == len(text) || !isWordCharacter(rune(text[end]))) {
			return true
		}
	}
	return false
}
