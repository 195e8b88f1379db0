package rules

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// serialized gives the repairs that print a value through a serializer.
func serialized(tag *check.PrintTag) []check.Repair {
	switch m := tag.Misprint; {
	case m.Intact == "" && !isText(m.Value):
		return tag.Filtered("|json") // no filter writes what Python did, so this is only ever shown
	case m.Intact == "" || !m.Slot.Whole():
		return nil
	case m.Slot.Style != check.Plain:
		return withoutQuotes(tag, "|json", "|yaml_dquote")
	case isText(m.Value):
		return tag.Filtered("|json", "|yaml_dquote")
	}
	return tag.Filtered("|json", "|yaml", "|json(sort_keys=False)")
}

// withoutQuotes gives the repairs that put a filter in place of the quotes around a tag.
func withoutQuotes(tag *check.PrintTag, filters ...string) (all []check.Repair) {
	quoted := syntax.Span{Start: tag.Start - 1, End: tag.End + 1}
	if !isQuoted(tag.File, quoted) {
		return nil
	}
	for _, filter := range filters {
		all = append(all, tag.Rewritten(quoted, "", check.Operand(tag.File, tag.Value)+filter))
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
