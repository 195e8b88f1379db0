package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// SyntaxError is Jinja that does not compile, or rendered text that does not load.
var SyntaxError = &check.Rule{
	Name:        "syntax-error",
	Severity:    check.Error,
	Explanation: "The file is not valid Jinja or YAML for this release.",
	Template:    findSyntaxError,
	Fails:       func(f *check.Failure) bool { return f.Err.Rendered.Known() },
	LintOnly:    true,
	Unreached:   check.IfLiteral,
}

// findSyntaxError reports what the compiler rejects, unless a more telling rule has.
func findSyntaxError(t *check.Template) {
	if t.Err == nil || source.KindOf(t.Err) == source.UnknownFilter || slices.ContainsFunc(t.Findings, func(f check.Finding) bool {
		return f.Rule == LeadingZero && f.Pos.Line() == t.Err.Pos.Line()
	}) {
		return
	}
	t.Report(t.File.At(t.Err.Pos.Offset), check.Describe(t.Err))
}
