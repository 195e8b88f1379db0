package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// MissingSource is a URL that matches no file.
var MissingSource = &check.Rule{
	Name:        "missing-source",
	Severity:    check.Error,
	Explanation: "A salt:// source names a file that no root holds.",
	Fails:       func(f *check.Failure) bool { return f.Is(source.MissingSource) },
	LintOnly:    true,
	Unreached:   check.IfLiteral,
}
