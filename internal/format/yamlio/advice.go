package yamlio

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// advice is the hint for a fault. What the line holds and how the template wrote it often show
// the cause better than YAML's grammar does.
func (f *fault) advice(text *source.Text) string {
	before, after := (&source.File{Text: text.String}).At(f.offset).SplitLine()
	line := before + after
	if !f.syntax {
		return cmp.Or(reprHint(line), f.hint)
	}
	return cmp.Or(reprHint(line), strayLineHint(line), templateHint(text, f.offset, before), f.hint)
}

// reprHint explains a line that holds a collection as Python prints it.
func reprHint(line string) string {
	for _, opening := range [...]string{"{u", "[u", "(u", ", u", ": u"} {
		if strings.Contains(line, opening+"'") || strings.Contains(line, opening+`"`) {
			return "u'...' is how Python 2 prints text, and YAML does not read it as quoted: print the value with | json or | yaml"
		}
	}
	if strings.Contains(line, "OrderedDict([") {
		return "OrderedDict(...) is how Python prints a map, and it is not YAML: print the value with | json or | yaml"
	}
	return ""
}

// strayLineHint explains a line that was not meant for YAML.
func strayLineHint(line string) string {
	starts := func(prefix string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), prefix) }
	switch {
	case starts("<<<<<<<"), starts("======="), starts(">>>>>>>"):
		return "this looks like a merge conflict that was never resolved"
	case starts("{%"):
		return "this Jinja tag reached the YAML without being rendered: check the file's #! line"
	case starts("//"), starts(";"):
		return "a comment starts with '#'"
	case starts("\u00a0"):
		return "the indentation has no-break spaces (U+00A0), as text copied from a web page often does: use plain spaces"
	}
	return ""
}

// templateHint explains a fault in what a template computed. before is the rendered line up to the fault.
func templateHint(text *source.Text, offset int, before string) string {
	index := text.PieceAt(offset)
	if index < 0 {
		return ""
	}
	piece := text.Pieces[index]
	if !piece.Site.Printed {
		first := text.PieceAt(offset - len(strings.TrimLeft(before, " ")))
		if first >= 0 && first < index && joinsLines(text.Pieces[first].Site, piece.Site) {
			return "a '-' in a Jinja tag, as in {%- or -%}, has removed the line break before this"
		}
		return ""
	}
	if !strings.Contains(strings.TrimSpace(text.PieceText(index)), "\n") {
		return "YAML reads a printed value as part of the file: to keep it whole, print it with | json, outside any quotes"
	}
	lead := text.String[strings.LastIndexByte(text.String[:piece.Start], '\n')+1 : piece.Start]
	if strings.Trim(lead, " ") == "" {
		return fmt.Sprintf("only the first line of this value is indented: add | indent(%d)", len(lead))
	}
	return "this value has several lines: print it with | json, or on a line of its own with | indent"
}

// joinsLines reports whether the second site starts a later line of the template than the first ends on.
func joinsLines(first, second *source.Site) bool {
	if first.File != second.File || first.End > second.Offset {
		return false
	}
	between := first.File.Text[first.End:second.Offset]
	return strings.Contains(between, "\n") && (strings.Contains(between, "{%-") || strings.Contains(between, "-%}"))
}

const backslashHint = `write the backslash as \\, or use single quotes`

func quoteHint(first byte) string {
	return fmt.Sprintf("if this is text that starts with '%c', put it in quotes", first)
}

func escapeHint(r rune) string {
	if r > 0xffff {
		return fmt.Sprintf(`write it as \U%08X inside double quotes`, r)
	}
	return fmt.Sprintf(`write it as \u%04X inside double quotes`, r)
}
