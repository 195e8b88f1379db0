package observe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/lint/finding"
	"github.com/saltrender/saltrender/internal/source"
)

// Finding is the misprint as a finding at pos, where the template has node. It is not ok if the
// template shows that the result is meant.
func (m *Misprint) Finding(pos source.Pos, node syntax.Node) (_ finding.Finding, ok bool) {
	f := finding.Finding{Rule: m.Rule, Pos: pos, Message: m.Message, Example: m.Example, Sample: m.Sample}
	tag, isPrint := node.(*syntax.Print)
	if !isPrint || m.value == nil {
		return f, true
	}
	f.Repairs = m.repairs(pos.File, tag)
	return f, m.Breaks || m.Rule != hazard.RetypedString && m.Rule != hazard.BrokenString || !writesYAML(tag.Value)
}

// writesYAML reports whether an expression spells its result for YAML: through a serializer, or as a constant.
func writesYAML(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Filter:
		return strings.Contains(e.Name, "yaml") || strings.Contains(e.Name, "json") || e.Name == "lower" && writesYAML(e.Input) ||
			slices.Contains([]string{"indent", "trim", "safe"}, e.Name) && writesYAML(e.Input)
	case *syntax.Conditional:
		_, thenConstant := e.Then.(*syntax.Literal)
		_, elseConstant := e.Else.(*syntax.Literal)
		return thenConstant && (elseConstant || e.Else == nil)
	}
	return false
}

func (m *Misprint) repairs(file *source.File, tag *syntax.Print) (all []finding.Repair) {
	value, operand := tag.Value.Bounds(), finding.Operand(file, tag.Value)
	offer := func(span syntax.Span, before, after string, expressions ...string) {
		for _, e := range expressions {
			repair := finding.Replacing(span, before+e+after, finding.Printing)
			repair.Site = min(tag.Start, span.Start)
			all = append(all, repair)
		}
	}
	opening, closing := file.Text[tag.Start:value.Start], file.Text[value.End:tag.End]
	switch s := m.slot; {
	case m.Rule == hazard.ContentsMap:
		before, _ := file.At(tag.Start).SplitLine()
		margin := len(before) - len(strings.TrimLeft(before, " ")) + len("-   ")
		header := "|" + lineEnd(file, tag.Start) + strings.Repeat(" ", margin)
		asJSON := jsonOf(file, tag.Value)
		offer(tag.Span, header+opening, closing, asJSON, fmt.Sprintf("%s|indent(%d)", asJSON, margin))
	case m.Rule == hazard.DictView:
		offer(value, operand, "", "|list", "|list|json")
		for i := range all {
			all[i].Needs = finding.Running // it may write into a file
		}
	case m.Rule == hazard.BrokenString && s.style == block:
		indent := fmt.Sprintf("|indent(%d)", s.indent)
		if filter, isFilter := tag.Value.(*syntax.Filter); isFilter && filter.Name == "indent" {
			offer(value, operand, "", "|trim")
		} else {
			offer(value, operand, "", indent, indent+"|trim", "|trim")
		}
	case m.intact == "" && !isText(m.value):
		// No filter writes what Python did, so this is only ever shown.
		offer(value, operand, "", "|json")
	case m.intact == "" || !s.whole():
	case s.style != plain:
		if quoted := (syntax.Span{Start: tag.Start - 1, End: tag.End + 1}); isQuoted(file, quoted) {
			offer(quoted, opening+operand, closing, "|json", "|yaml_dquote")
		}
	case isText(m.value):
		offer(value, operand, "", "|json", "|yaml_dquote")
	default:
		offer(value, operand, "", "|json", "|yaml", "|json(sort_keys=False)")
	}
	return all
}

func isQuoted(file *source.File, span syntax.Span) bool {
	if span.Start < 0 || span.End > len(file.Text) {
		return false
	}
	first, last := file.Text[span.Start], file.Text[span.End-1]
	return first == last && (first == '"' || first == '\'')
}

// jsonOf is an expression that writes as JSON what e writes as a map.
func jsonOf(file *source.File, e syntax.Expr) string {
	text := finding.Operand(file, e)
	switch filter, _ := e.(*syntax.Filter); {
	case filter == nil:
	case strings.HasSuffix(filter.Name, "json"):
		return text
	case filter.Name == "yaml":
		return text[:strings.LastIndex(text, "yaml")] + "json"
	}
	return text + "|json"
}

// lineEnd is that of the line at an offset, or of the one before it.
func lineEnd(file *source.File, offset int) string {
	end := strings.IndexByte(file.Text[offset:], '\n') + offset
	if end < offset {
		end = strings.LastIndexByte(file.Text, '\n')
	}
	if end > 0 && file.Text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
