package rules

import (
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// LeadingZero is a number such as 0600.
var LeadingZero = &check.Rule{
	Name:        "leading-zero",
	Severity:    check.Error,
	Explanation: "Jinja reads 0600 as the decimal number 600 up to 2.10, and later rejects it.",
	Template:    findLeadingZeros,
	Fails:       func(f *check.Failure) bool { return f.Is(source.InvalidJinja) && startsWithLeadingZero(f.Err.Pos) },
}

func findLeadingZeros(t *check.Template) {
	if !t.Runtime.Jinja.RadixPrefixes {
		return
	}
	for literal := range check.Expressions[*syntax.Literal](t) {
		digits := strings.TrimLeft(t.Text(literal), "0")
		if digits != t.Text(literal) && digits != "" && strings.Trim(digits, "0123456789") == "" {
			t.Report(t.File.At(literal.Start), "a number cannot start with 0", check.Replacing(literal.Span, digits, check.Nothing))
		}
	}
}

// startsWithLeadingZero reports whether a position lies just behind the first digit of a number such as 0600.
func startsWithLeadingZero(pos source.Pos) bool {
	if !pos.Known() {
		return false
	}
	before, after := pos.SplitLine()
	return strings.HasSuffix(before, "0") && after != "" && unicode.IsDigit(rune(after[0]))
}
