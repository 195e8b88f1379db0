package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/render"
)

// ByteOrderMark is one in front of a #! line.
var ByteOrderMark = &check.Rule{
	Name:        "byte-order-mark",
	Severity:    check.Error,
	Explanation: "Behind a byte-order mark Salt does not see the #! line, and renders the file with its default pipe.",
	Template:    findByteOrderMark,
}

func findByteOrderMark(t *check.Template) {
	rest, marked := strings.CutPrefix(t.File.Text, check.ByteOrderMark)
	if _, named := render.NamedPipe(rest); marked && named && check.IsSLS(t.File) {
		t.Report(t.File.At(0), "a byte-order mark hides the #! line",
			check.Replacing(syntax.Span{End: len(check.ByteOrderMark)}, "", check.Reading))
	}
}
