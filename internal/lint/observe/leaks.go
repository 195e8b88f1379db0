package observe

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// reprRule is the hazard in the text of a value, if only Python can read that text.
func reprRule(v value.Value, text string) hazard.Rule {
	if isText(v) {
		return hazard.Rule{}
	}
	switch rule := hazard.OfPrinting(text); {
	case rule == hazard.PrintedCollection:
		return hazard.Rule{}
	case rule == hazard.UnicodePrefix && !strings.HasPrefix(text, "dict_") && !holds(v, isUnicode):
		return hazard.Rule{}
	default:
		return rule
	}
}

func isText(v value.Value) bool {
	_, is := value.AsString(v)
	return is
}

func isUnicode(v value.Value) bool {
	_, is := v.(value.Str)
	return is
}

// holds tests the keys and scalars of data that was printed, and so is finite.
func holds(v value.Value, test func(value.Value) bool) bool {
	items, _ := value.AsSequence(v)
	if set, isSet := v.(*value.Set); isSet {
		items = set.Items()
	}
	mapping, _ := v.(*value.Dict)
	for key, item := range mapping.All() {
		if test(key) || holds(item, test) {
			return true
		}
	}
	return test(v) || slices.ContainsFunc(items, func(item value.Value) bool { return holds(item, test) })
}

// leak is the misprint, if any, of text that stays text.
func (l *Log) leak(p printing, destination string) *Misprint {
	v := l.printed[p]
	if v == nil {
		return nil
	}
	rule := reprRule(v, p.text)
	for i := 0; i < len(l.reprs) && rule.Name == "" && isText(v); i++ {
		if strings.Contains(p.text, l.reprs[i]) {
			rule = reprRule(l.converted[l.reprs[i]], l.reprs[i])
		}
	}
	what := "a Python repr"
	switch rule {
	case hazard.Rule{}:
		return nil
	case hazard.UnicodePrefix:
		what = "Python 2's u'' prefix"
	case hazard.DictView:
		what = "the repr of a dict's view"
	}
	return &Misprint{Site: p.site, Rule: rule, Message: what + " is written into " + destination, value: v}
}

// Inspect adds the misprints of what the session gave in the end.
func (l *Log) Inspect(outcome *fleet.Outcome) {
	for _, file := range outcome.Files {
		for i := 0; file.Text != nil && i < len(file.Text.Pieces); i++ {
			if site := file.Text.Pieces[i].Site; site.Printed {
				if m := l.leak(printing{site, file.Text.PieceText(i)}, "a managed file"); m != nil {
					l.Misprints = append(l.Misprints, *m)
				}
			}
		}
	}
	l.confirmContents(outcome)
}

// confirmContents keeps to the contents of file.managed, and adds those that no one {{ }} wrote.
func (l *Log) confirmContents(outcome *fleet.Outcome) {
	type line struct {
		file   *source.File
		number int
	}
	var places []source.Pos
	printed := map[line]bool{} // of each line with such contents, whether a misprint has it
	for _, state := range outcome.States {
		if contents, _ := state.Arguments.Get("contents").(*value.Dict); contents != nil && state.Module == "file" && state.Function == "managed" {
			pos := state.Arguments.PosOf(value.Str("contents"))
			places, printed[line{pos.File, pos.Line()}] = append(places, pos), false
		}
	}
	l.Misprints = slices.DeleteFunc(l.Misprints, func(m Misprint) bool {
		if m.Rule != hazard.ContentsMap {
			return false
		}
		at := line{m.Site.File, m.Site.Line()}
		_, confirmed := printed[at]
		printed[at] = true
		return !confirmed && !m.Breaks
	})
	for _, pos := range places {
		if pos.Known() && !printed[line{pos.File, pos.Line()}] {
			l.Misprints = append(l.Misprints, Misprint{Site: &source.Site{Pos: pos}, Rule: hazard.ContentsMap, Message: contentsMessage})
		}
	}
}
