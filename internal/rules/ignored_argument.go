package rules

import (
	"regexp"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/source"
)

// IgnoredArgument is one that a function accepts, and does nothing with.
var IgnoredArgument = &check.Rule{
	Name:        "ignored-argument",
	Severity:    check.Warning,
	Explanation: "Salt accepts the argument and does nothing with it, so the function runs as if it were not there.",
	Template:    problems(catalogue.IgnoredArgument).inTemplate,
	Run:         findIgnoredArguments,
	Breaks:      true,
	Unreached:   check.IfLiteral,
}

func findIgnoredArguments(r *check.Run) {
	faultTest(func(f *check.CallFault) bool {
		if f.Problem != catalogue.IgnoredArgument || f.State == nil {
			return f.Problem == catalogue.IgnoredArgument
		}
		given, _ := value.AsString(f.State.Arguments.Get(f.Argument))
		asksForDefault := f.Renamed == "runas" && given == "root"
		return !asksForDefault && !isTemplateVariable(r, f)
	}).inRun(r)
}

// isTemplateVariable reports whether an argument may be meant for the state's template, which gets any that are left over.
func isTemplateVariable(r *check.Run, f *check.CallFault) bool {
	if !f.Swallowed || !value.Truthy(f.State.Arguments.Get("template")) {
		return false
	}
	inTag := regexp.MustCompile(`\{[{%][^}]*\b` + regexp.QuoteMeta(f.Argument) + `\b`)
	rendered := false
	for _, file := range r.Files {
		if &r.States[file.State] != f.State || file.Text == nil {
			continue
		}
		rendered = true
		read := map[*source.File]bool{nil: true}
		for _, piece := range file.Text.Pieces {
			if template := piece.Site.File; !read[template] && inTag.MatchString(template.Text) {
				return true
			}
			read[piece.Site.File] = true
		}
	}
	// A template that did not render may need it, and one that fails for want of it is reported for that.
	return !rendered && f.State.Arguments.Get("source") != nil
}
