package check

import (
	"regexp"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

var ownSalt = memo.Regexp(`\b(?:set|for|as|import)\s+(?:[\w\s,]*,\s*)?salt\b[^.\[]`)

// CallFaults lists what the catalogue finds wrong with the calls that a template has in any branch, and with its reactions.
func (t *Template) CallFaults() []CallFault {
	if t.callsChecked {
		return t.callFaults
	}
	t.callsChecked = true
	for call := range Expressions[*syntax.Call](t) {
		t.checkCall(call)
	}
	if IsSLS(t.File) {
		t.checkReactions()
	}
	return t.callFaults
}

func (t *Template) checkCall(call *syntax.Call) {
	function, isSalt := syntax.SaltFunction(call.Callee)
	if !isSalt {
		return
	}
	var keywords []string
	for _, keyword := range call.Args.Keywords {
		keywords = append(keywords, keyword.Name)
	}
	spreads := call.Args.Star != nil || call.Args.StarStar != nil
	for _, fault := range t.Minion.Catalogue.Check(catalogue.Execution, function, len(call.Args.Positional), keywords) {
		switch {
		case spreads && fault.Problem == catalogue.MissingArgument, fault.Problem == catalogue.UnknownModule && t.Minion.Has(function):
		case isGuarded(t.File, fault), ownSalt().MatchString(t.File.Text):
		case strings.Contains(t.File.Text, "saltversion"): // the branch may be for another release
		default:
			t.callFaults = append(t.callFaults, CallFault{Fault: fault, Pos: t.File.At(syntax.Focus(call)), Repairs: t.renaming(call, fault)})
		}
	}
}

// renaming gives a call's keyword its new name.
func (t *Template) renaming(call *syntax.Call, fault *catalogue.Fault) []Repair {
	for _, keyword := range call.Args.Keywords {
		if keyword.Name == fault.Argument && fault.Renamed != "" && !fault.Swallowed {
			span := call.Bounds()
			at := strings.LastIndex(t.File.Text[:keyword.Value.Bounds().Start], keyword.Name)
			return []Repair{Replacing(span, t.File.Text[span.Start:at]+fault.Renamed+t.File.Text[at+len(keyword.Name):span.End], Matching)}
		}
	}
	return nil
}

// isGuarded reports whether a template tests for the module of a function that is missing, and so may not call it.
func isGuarded(file *source.File, fault *catalogue.Fault) bool {
	if !fault.IsOfName() {
		return false
	}
	module, _, _ := strings.Cut(fault.Function, ".")
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(module) + `\b[\w.]*['"]?\]?\s+(?:(?:not\s+)?in\s+salt|is\s+(?:not\s+)?(?:un)?defined)\b`).MatchString(file.Text)
}
