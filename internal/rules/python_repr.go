package rules

import (
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// PythonRepr is an object's repr that reaches YAML or a file.
var PythonRepr = &check.Rule{
	Name:        "python-repr",
	Severity:    check.Error,
	Explanation: "A Python object is printed as its repr, which differs between releases: 3008 writes OrderedDict({...}) for OrderedDict([...]).",
	Print: func(p *check.Print) *check.Misprint {
		return leakedRepr(p, "a Python repr", func(part check.Part) bool { return objectRepr().MatchString(part.Text) })
	},
	Fails:     func(f *check.Failure) bool { return f.Is(source.PrintsAddress) },
	Explains:  func(c *check.Change) bool { return c.OneHas(objectRepr()) || c.OneHas(orderedDictBraces()) },
	Unreached: check.Never,
}

var objectRepr = memo.Regexp(`OrderedDict\(|\bset\(\[|datetime\.date|Markup\(|range\(\d|(^|[\s\[{(,])b['"]|\dL[,\]})]`)

var orderedDictBraces = memo.Regexp(`OrderedDict\(\{`)
