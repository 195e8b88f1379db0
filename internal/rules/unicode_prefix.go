package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// UnicodePrefix is a u'...' that reaches YAML or a file.
var UnicodePrefix = &check.Rule{
	Name:        "unicode-prefix",
	Severity:    check.Error,
	Explanation: "Python 2 prints a unicode string inside a list or map as u'...'. 2018.3 makes every string unicode, and 2019.2 no longer reads the prefix back.",
	Print:       printsUnicodePrefix,
	Explains:    func(c *check.Change) bool { return c.OneHas(unicodeRepr()) },
}

var unicodeRepr = memo.Regexp(`(^|[\s\[{(,])u\\?['"]`)

func printsUnicodePrefix(p *check.Print) *check.Misprint {
	if p.MeantAsCollection() {
		if read, _ := p.ReadBack(); read != nil && !holds(read, keepsPrefix) {
			return nil
		}
	}
	return leakedRepr(p, "Python 2's u'' prefix", func(part check.Part) bool {
		return unicodeRepr().MatchString(part.Text) && holds(part.Value, isUnicode)
	})
}

func keepsPrefix(v value.Value) bool {
	text, _ := value.AsString(v)
	return strings.HasPrefix(text, "u'") || strings.HasPrefix(text, `u"`)
}

func isUnicode(v value.Value) bool {
	_, is := v.(value.Str)
	return is
}
