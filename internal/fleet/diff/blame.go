package diff

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// stretch is a part of a rendered text. Its text is nil where the origin is unknown.
type stretch struct {
	text       *source.Text
	start, end int
}

func (s stretch) String() string {
	if s.text == nil {
		return ""
	}
	return s.text.String[s.start:s.end]
}

func (s stretch) pos() source.Pos {
	if s.text == nil {
		return source.Pos{}
	}
	return s.text.PosAt(s.start)
}

// printing is the output of one {{ }}.
type printing struct {
	pos  source.Pos
	text string
}

func printingOf(text *source.Text, piece int) (printing, bool) {
	if piece < 0 || !text.Pieces[piece].Site.Printed {
		return printing{}, false
	}
	return printing{text.Pieces[piece].Site.Pos, text.PieceText(piece)}, true
}

// printingAt is the printing that holds an offset of the stretch, or ends there.
func (s stretch) printingAt(offset int) (p printing, found bool) {
	if s.text == nil {
		return p, false
	}
	p, found = printingOf(s.text, s.text.PieceAt(s.start+offset))
	if !found && offset > 0 {
		return printingOf(s.text, s.text.PieceAt(s.start+offset-1))
	}
	return p, found
}

// printings lists those that overlap the stretch.
func (s stretch) printings() (all []printing) {
	if s.text == nil {
		return nil
	}
	for i := max(s.text.PieceAt(s.start), 0); i < len(s.text.Pieces) && s.text.Pieces[i].Start < s.end; i++ {
		if p, found := printingOf(s.text, i); found {
			all = append(all, p)
		}
	}
	return all
}

// parting is the offset at which two texts first differ.
func parting(a, b string) (at int) {
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	return at
}

// blameText finds why two stretches of output differ: what wrote the first byte in which they do.
func (c *comparison) blameText(before, after stretch) Blame {
	at := parting(before.String(), after.String())
	old, wasPrinted := before.printingAt(at)
	now, isPrinted := after.printingAt(at)
	switch {
	case c.indents(after, at).Known() && differOnlyInSpace(before.String(), after.String()):
		return Blame{Pos: c.indents(after, at), Rule: rules.IndentFilter}
	case wasPrinted && isPrinted && old.text != now.text:
		return c.blamePrinting(now.pos, old.text, now.text)
	case isPrinted && !wasPrinted:
		return c.blamePrinting(now.pos, "", now.text)
	case wasPrinted && !isPrinted && c.acrossReleases:
		return c.blamePrinting(old.pos, old.text, "")
	}
	side := after
	if after.text == nil || at == len(after.String()) && before.text != nil {
		side = before
	}
	side.start += min(at, max(side.end-side.start-1, 0))
	return c.blamePresence(side.pos())
}

// indents is the place of an indent filter that wrote the whitespace around an offset of a stretch, if one did.
func (c *comparison) indents(s stretch, offset int) source.Pos {
	if s.text == nil || !c.acrossReleases || c.before.Dialect.Builtins.IndentKeepsLines == c.after.Dialect.Builtins.IndentKeepsLines {
		return source.Pos{}
	}
	end := s.start + offset
	start := max(len(strings.TrimRight(s.text.String[:end], " \t\r\n"))-1, 0)
	for i := max(s.text.PieceAt(start), 0); i <= s.text.PieceAt(end); i++ {
		if pos := s.text.Pieces[i].Site.Pos; pos.Known() && rules.Indents(c.place(pos)) {
			return pos
		}
	}
	return source.Pos{}
}

func (c *comparison) blamePrinting(pos source.Pos, before, after string) Blame {
	if !c.acrossReleases {
		return Blame{Pos: pos}
	}
	// One template often serves many files in a row.
	if last := &c.lastPrinting; !last.Pos.Known() || last.Pos != pos || last.before != before || last.after != after {
		*last = blamedPrinting{Blame{Pos: pos, Rule: c.cause(check.Change{Before: before, After: after, Place: c.place(pos)})}, before, after}
	}
	return c.lastPrinting.Blame
}

type blamedPrinting struct {
	Blame
	before, after string
}

// blamePresence is for output that only one side has. Between releases, the condition around it is why.
func (c *comparison) blamePresence(pos source.Pos) Blame {
	if !c.acrossReleases || !pos.Known() {
		return Blame{Pos: pos}
	}
	blame := Blame{Pos: pos, Rule: c.explain(pos)}
	if start, found := conditionAround(c.place(pos)); found {
		blame.Pos = pos.File.At(start)
	}
	return blame
}

// conditionAround is the offset of the innermost if or for tag around a place.
func conditionAround(place check.Place) (start int, found bool) {
	for _, node := range place.Around() {
		if tag, isTag := node.(syntax.Tag); isTag && slices.Contains([]string{"if", "elif", "for"}, tag.Head().Keyword) {
			return node.Bounds().Start, true
		}
	}
	return 0, false
}

// blameOrder is for output that has moved. Between releases, the loop around it is why.
func (c *comparison) blameOrder(pos source.Pos) Blame {
	blame := Blame{Pos: pos}
	if !c.acrossReleases || !pos.Known() {
		return blame
	}
	if start, found := rules.UnsortedLoop(c.place(pos)); found {
		blame.Pos = pos.File.At(start)
	}
	blame.Rule = c.explain(blame.Pos)
	if blame.Rule == nil && (c.before.Dialect.Python.HashOrder || c.after.Dialect.Python.HashOrder) {
		blame.Rule = rules.DictOrder
	}
	return blame
}

// blameReading is for the same text read as different data.
func (c *comparison) blameReading(text stretch, otherwise *check.Rule) Blame {
	blame := Blame{Pos: text.pos(), Rule: otherwise}
	for i, p := range text.printings() {
		if rules.IsCollection(p.text) || rules.IsRepr(p.text) {
			blame = Blame{Pos: p.pos, Rule: c.misread(p.text)}
			break
		} else if i == 0 && !strings.Contains(strings.TrimSpace(text.String()), "\n") {
			blame.Pos = p.pos
		}
	}
	if !c.acrossReleases {
		blame.Rule = nil
	}
	return blame
}

// place is a position in its parsed file, if it is known.
func (c *Comparer) place(pos source.Pos) check.Place {
	if !pos.Known() {
		return check.Place{}
	}
	return check.Place{Offset: pos.Offset, Tree: c.trees.Get(pos.File, func(file *source.File) *check.Tree {
		body, _ := check.Parse(dialect.Safe, file, syntax.DefaultOptions) // what is no template shows no hazard
		return check.NewTree(body)
	})}
}

// cause is the hazard that explains a change, or nil. Only releases have hazards.
func (c *comparison) cause(change check.Change) *check.Rule {
	if !c.acrossReleases {
		return nil
	}
	change.From, change.To = c.before.Dialect, c.after.Dialect
	return rules.CauseOf(&change)
}

// explain is the hazard that the template shows at a place, or nil.
func (c *comparison) explain(pos source.Pos) *check.Rule {
	return c.cause(check.Change{Place: c.place(pos)})
}

// misread is the hazard in printed text that YAML did not read as it was meant, or nil.
func (c *comparison) misread(printed string) *check.Rule {
	return c.cause(check.Change{After: printed, Misread: true})
}
