package check

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Misprint is a {{ }} whose text does not carry its value.
type Misprint struct {
	Message         string
	Example, Sample string // as in a finding
	Breaks          bool   // YAML rejects it, or takes a part of it for more of the document
	// Damaged says that what YAML reads is beyond anyone's meaning: it has lost its line ends, or holds Python's spelling.
	// A value that is only retyped or cut short may be just what the tree relies on.
	Damaged bool
	// Intact is text that carries the value; for a whole scalar, with quotes of its own.
	Intact string
	// MeantIf, if set, reports whether the printed expression shows that the result is meant.
	MeantIf func(syntax.Expr) bool
	// Repairs gives the candidates, best first.
	Repairs func(*PrintTag) []Repair

	// A rule leaves these unset.
	Site  *source.Site
	Rule  *Rule
	Slot  Slot
	Value value.Value
}

// Finding is the misprint as a finding at pos, where the template has node. It is not ok if the
// template shows that the result is meant.
func (m *Misprint) Finding(pos source.Pos, node syntax.Node) (_ Finding, ok bool) {
	f := Finding{Rule: m.Rule, Pos: pos, Message: m.Message, Example: m.Example, Sample: m.Sample}
	tag, isPrint := node.(*syntax.Print)
	if !isPrint {
		return f, true
	}
	f.Repairs = m.Repairs(&PrintTag{Print: tag, File: pos.File, Misprint: m})
	return f, m.Breaks || m.MeantIf == nil || !m.MeantIf(tag.Value)
}

// PrintTag is the {{ }} of a misprint.
type PrintTag struct {
	*syntax.Print
	File     *source.File
	Misprint *Misprint
}

// Filtered gives the repairs that add a filter, one for each.
func (t *PrintTag) Filtered(filters ...string) (all []Repair) {
	for _, filter := range filters {
		all = append(all, t.replacing(t.Value.Bounds(), Operand(t.File, t.Value)+filter))
	}
	return all
}

// Rewritten is the repair that puts, in place of a span around the tag, some text and the tag with another expression.
func (t *PrintTag) Rewritten(span syntax.Span, before, expression string) Repair {
	printed := t.Value.Bounds()
	return t.replacing(span, before+t.File.Text[t.Start:printed.Start]+expression+t.File.Text[printed.End:t.End])
}

func (t *PrintTag) replacing(span syntax.Span, text string) Repair {
	repair := Replacing(span, text, Printing)
	repair.Site = min(t.Start, span.Start)
	return repair
}
