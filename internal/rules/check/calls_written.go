package check

import (
	"regexp"
	"strings"
	"sync"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/source"
)

var (
	ownSalt = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:set|for|as|import)\s+(?:[\w\s,]*,\s*)?salt\b[^.\[]`)
	})
	reactionLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^ {1,4}(\w+\.\w+\.\w+):?[ \t]*\r?$`) })
)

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
		if keyword.Name == fault.Argument && fault.Renamed != "" {
			span := call.Bounds()
			at := strings.LastIndex(t.File.Text[:keyword.Value.Bounds().Start], keyword.Name)
			return []Repair{Replacing(span, t.File.Text[span.Start:at]+fault.Renamed+t.File.Text[at+len(keyword.Name):span.End], Matching)}
		}
	}
	return nil
}

// checkReactions reads the text, since a reactor SLS cannot be rendered without its event.
func (t *Template) checkReactions() {
	for _, found := range reactionLine().FindAllStringSubmatchIndex(t.File.Text, -1) {
		client, function, _ := strings.Cut(t.File.Text[found[2]:found[3]], ".")
		if kind, isReaction := kindOfClient(client); isReaction {
			for _, fault := range t.Minion.Catalogue.CheckName(kind, function) {
				t.callFaults = append(t.callFaults, CallFault{Fault: fault, Pos: t.File.At(found[2])})
			}
		}
	}
}

// isGuarded reports whether a template tests for the module of a function that is missing, and so may not call it.
func isGuarded(file *source.File, fault *catalogue.Fault) bool {
	if !fault.IsOfName() {
		return false
	}
	module, _, _ := strings.Cut(fault.Function, ".")
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(module) + `\b[\w.]*['"]?\]?\s+(?:(?:not\s+)?in\s+salt|is\s+(?:not\s+)?(?:un)?defined)\b`).MatchString(file.Text)
}
