package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/source"
)

// node is one side's value at some path, or nil, with where it was set.
type node struct {
	value  value.Value
	origin source.Origin
}

// entry is the node of a key. Where the key's origin is unknown, that of the map stands in.
func (n node) entry(key value.Value) node {
	own, _ := n.value.(*value.Dict)
	return node{value.FindAlike(own, key), cmp.Or(own.OriginOf(key), n.origin)}
}

// span is the node's text, from its key to the end of its value.
func (n node) span() stretch {
	if !n.origin.Known() {
		return stretch{}
	}
	s := stretch{text: n.origin.Text, start: n.origin.Offset}
	text := s.text.String
	column := s.start - strings.LastIndexByte(text[:s.start], '\n') - 1
	s.end = s.start
	for line := range strings.Lines(text[s.start:]) {
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		outdented := s.end > s.start && strings.TrimSpace(content) != "" && (indent < column || indent == column && content[0] != '-')
		// A flow collection that one {{ }} folded may go on at any indent.
		if piece := s.text.PieceAt(s.end); outdented && (piece < 0 || piece != s.text.PieceAt(s.end-1) || !rules.IsCollection(s.text.PieceText(piece))) {
			break
		}
		s.end += len(line)
	}
	return s
}

// printedWhole reports whether one {{ }} wrote all of a map, which then has one cause however much of it differs.
func (n node) printedWhole() bool {
	own, _ := n.value.(*value.Dict)
	var first *source.Site
	for e := range own.Entries() {
		text := e.Origin.Text
		if text == nil || text.PieceAt(e.Origin.Offset) < 0 {
			return false
		}
		index := text.PieceAt(e.Origin.Offset)
		piece := text.Pieces[index]
		if first == nil {
			first = piece.Site
			if !strings.Contains(text.PieceText(index), ": ") {
				return false
			}
		}
		if !piece.Site.Printed || piece.Site != first {
			return false
		}
	}
	return first != nil
}

// dataChange is a value that differs, below some root.
type dataChange struct {
	path          string
	before, after node
}

// changesIn walks down two values to the parts that differ.
func changesIn(path string, before, after node, found []dataChange) []dataChange {
	if value.Alike(before.value, after.value) {
		return found
	}
	old, wasMap := before.value.(*value.Dict)
	now, isMap := after.value.(*value.Dict)
	olds, wasList := value.AsSequence(before.value)
	nows, isList := value.AsSequence(after.value)
	switch {
	case strings.Count(path, ":") > deepestShown:
	case wasMap && isMap && (path == "" || !after.printedWhole()):
		for _, key := range keysOfBoth(old, now) {
			found = changesIn(below(path, value.Show(key)), before.entry(key), after.entry(key), found)
		}
		return found
	case wasList && isList && len(olds) == len(nows) && !permutes(olds, nows) && !slices.ContainsFunc(nows, isNotMap):
		for i := range olds {
			found = changesIn(below(path, strconv.Itoa(i)), node{olds[i], before.origin}, node{nows[i], after.origin}, found)
		}
		return found
	}
	return append(found, dataChange{path, before, after})
}

func isNotMap(v value.Value) bool {
	_, isMap := v.(*value.Dict)
	return !isMap
}

func keysOfBoth(before, after *value.Dict) []value.Value {
	keys := after.Keys()
	for key := range before.All() {
		if value.FindAlike(after, key) == nil {
			keys = append(keys, key)
		}
	}
	return keys
}

func below(path, key string) string {
	if path == "" {
		return key
	}
	return path + ":" + key
}

// permutes reports whether two lists have the same items.
func permutes(before, after []value.Value) bool {
	return len(before) == len(after) && slices.Equal(sortedTexts(before), sortedTexts(after))
}

func sortedTexts(items []value.Value) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = canonical(item)
	}
	slices.Sort(texts)
	return texts
}

func (c *comparison) kindOf(change dataChange) Kind {
	olds, wasList := value.AsSequence(change.before.value)
	nows, isList := value.AsSequence(change.after.value)
	old, wasText := value.AsString(change.before.value)
	now, isText := value.AsString(change.after.value)
	switch {
	case wasList && isList && permutes(olds, nows):
		return Reordered
	case wasText && isText && differOnlyInSpace(old, now):
		return Whitespace
	case wasText && isText && c.acrossReleases && rules.SameItems(old, now):
		return Reordered
	}
	return Changes
}

func differOnlyInSpace(before, after string) bool {
	at := parting(before, after)
	if at < min(len(before), len(after)) && isVisible(before[at]) && isVisible(after[at]) {
		return false
	}
	return slices.Equal(strings.Fields(before), strings.Fields(after))
}

func isVisible(b byte) bool { return '!' <= b && b <= '~' }

func (c *comparison) blameData(change dataChange, kind Kind) Blame {
	before, after := change.before.span(), change.after.span()
	switch {
	case change.after.value == nil && before.text != nil:
		return c.blameKey(before)
	case change.before.value == nil || before.text == nil:
		return cmp.Or(c.blameBlock(change, after), c.blameKey(after))
	case before.String() == after.String() && kind == Reordered:
		return c.blameOrder(after.pos())
	case before.String() == after.String():
		return c.blameReading(after, rules.YAMLLoader)
	}
	blame := c.blameText(before, after)
	if kind == Reordered && blame.Rule != rules.DictOrder {
		after.start += parting(before.String(), after.String())
		return c.blameOrder(after.pos())
	}
	return blame
}

// blameBlock finds the line that differs in a text of many, where the earlier has no source map, as in a snapshot.
func (c *comparison) blameBlock(change dataChange, written stretch) Blame {
	old, wasText := value.AsString(change.before.value)
	now, _ := value.AsString(change.after.value)
	start := strings.LastIndexByte(now[:parting(old, now)], '\n') + 1
	oldLine, _, _ := strings.Cut(old[start:], "\n")
	line, _, _ := strings.Cut(now[start:], "\n")
	at := strings.Index(written.String(), line+"\n")
	if !wasText || !strings.Contains(now, "\n") || line == "" || at < 0 {
		return Blame{}
	}
	at += written.start
	return c.blameText(stretch{&source.Text{String: oldLine}, 0, len(oldLine)}, stretch{written.text, at, at + len(line)})
}

// blameKey is for a key that only one side has.
func (c *comparison) blameKey(written stretch) Blame {
	if p, printed := written.printingAt(0); printed && c.acrossReleases && c.misread(p.text) != nil {
		return Blame{Pos: p.pos, Rule: c.misread(p.text)}
	}
	return c.blamePresence(written.pos())
}

func (c *comparison) pillar() {
	before, after := node{value: cmp.Or(c.before.Pillar, &value.Dict{})}, node{value: cmp.Or(c.after.Pillar, &value.Dict{})}
	for _, change := range changesIn("", before, after, nil) {
		kind := c.kindOf(change)
		blame := c.blameData(change, kind)
		blame.inPillar = true
		changed := values{before: change.before.value, after: change.after.value}
		c.add(Difference{Kind: kind, Subject: Subject{Pillar: change.path}, Blame: blame, values: changed, describe: func(m *secrets.Masker) Change {
			return describeData("pillar "+change.path, kind, change.before.value, change.after.value, m, change.path)
		}})
	}
}
