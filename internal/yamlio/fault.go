package yamlio

import (
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/value"
)

// YAMLError is the class of the failures that bad YAML causes.
const YAMLError value.Class = "YAMLError"

const backslashHint = `write the backslash as \\, or use single quotes`

// A fault is bad YAML at an offset, before it is placed in a template.
type fault struct {
	class      value.Class
	offset     int
	message    string
	hint       string
	note       string
	noteOffset int
}

func faultAt(offset int, format string, args ...any) *fault {
	return &fault{class: YAMLError, offset: offset, message: fmt.Sprintf(format, args...)}
}

func (f *fault) hinting(hint string) *fault {
	f.hint = hint
	return f
}

func (f *fault) noting(offset int, note string) *fault {
	f.noteOffset, f.note = offset, note
	return f
}

// in places the fault in the template that produced text.
func (f *fault) in(text *source.Text) error {
	err := placeAt(text, f.offset, f.class.New("%s", f.message)).WithHint(f.hint)
	if hint := reprHint(text.String, f.offset); hint != "" {
		err.Hint = hint
	}
	if f.note == "" {
		return err
	}
	if pos := text.PosAt(f.noteOffset); pos.Known() && pos != err.Pos {
		return err.WithNote(pos, "%s", f.note)
	}
	// A loop, or one printed value, wrote both places.
	return err.WithNote(source.Pos{}, "%s line %d of the rendered text", f.note, err.Rendered.File.At(f.noteOffset).Line())
}

// placeAt gives a failure the place of an offset in text.
func placeAt(text *source.Text, offset int, cause error) *source.Error {
	at := text.ErrorAt(offset, "")
	placed := source.Place(at.Pos, cause)
	placed.Rendered = at.Rendered
	return placed
}

// reprHint explains a fault on a line that holds a collection as Python 2 prints it.
func reprHint(text string, offset int) string {
	before, after := (&source.File{Text: text}).At(offset).SplitLine()
	line := before + after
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

func quoteHint(first byte) string {
	return fmt.Sprintf("if this is text that starts with '%c', put it in quotes", first)
}

func escapeHint(r rune) string {
	if r > 0xffff {
		return fmt.Sprintf(`write it as \U%08X inside double quotes`, r)
	}
	return fmt.Sprintf(`write it as \u%04X inside double quotes`, r)
}

func (o *outliner) reservedFault() *fault {
	c := o.text[o.pos]
	return faultAt(o.pos, "an unquoted value cannot start with the character '%c'", c).hinting(quoteHint(c))
}

func (o *outliner) tabFault(offset int) *fault {
	if strings.Trim(o.text[min(o.lineStart, offset):offset], " \t") == "" {
		return faultAt(offset, "illegal tab character in the indentation").hinting("YAML is indented with spaces only")
	}
	return faultAt(offset, "illegal tab character").hinting("use a space here, or quote the value if the tab is part of it")
}
