package rules

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// isUnquotedText reports whether printed text is meant as an unquoted scalar, or as a part of one.
func isUnquotedText(p *check.Print) bool {
	// At the start of a line, a template prints YAML of its own making.
	startsLine := p.Key == "" && !p.Item && !p.IsKey && !p.InFlow
	listsItems := p.InFlow && strings.Contains(p.Text, ",")
	return p.MeantAsText() && p.Style == check.Plain && !startsLine && !listsItems && strings.TrimSpace(p.Text) != ""
}

// misreadString is what YAML makes of a string that is all of a scalar, and whether that is amiss.
func misreadString(p *check.Print) (read value.Value, misread bool) {
	read, _ = p.ReadBack()
	readText, _ := value.AsString(read)
	return read, readText != strings.TrimSpace(p.Text) && !isYAML(p, read)
}

// isYAML reports whether a string was plainly written to be read as YAML.
func isYAML(p *check.Print, read value.Value) bool {
	if anchor, isAlias := strings.CutPrefix(p.Text, "*"); isAlias && anchor != "" && strings.Contains(p.Document.Text, "&"+anchor) {
		return true
	}
	if key, _, isPair := strings.Cut(p.Text, ": "); isPair && p.Key == "" && !p.IsKey && !strings.Contains(key, " ") {
		return true
	}
	// A block, a quoted scalar or a collection, which the document around it may be needed to read.
	opens := strings.IndexByte("\n|>'\"[{", strings.TrimLeft(p.Text, " ")[0]) >= 0
	return opens && (read != nil || !p.Document.Rejected) || read == nil && !p.Document.Rejected && !hasLines(p.Text)
}

func hasLines(text string) bool { return strings.Contains(strings.TrimSpace(text), "\n") }
