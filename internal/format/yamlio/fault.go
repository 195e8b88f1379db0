package yamlio

import (
	"fmt"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// yamlError is the class of the failures that bad YAML causes.
const yamlError value.Class = "YAMLError"

// A fault is bad YAML at an offset, before it is placed in a template.
type fault struct {
	class      value.Class
	syntax     bool // the text could not be parsed
	offset     int
	message    string
	hint       string
	note       string
	noteOffset int
}

func faultAt(offset int, format string, args ...any) *fault {
	return &fault{class: yamlError, offset: offset, message: fmt.Sprintf(format, args...)}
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
	err := placeAt(text, f.offset, f.class.New("%s", f.message).WithKind(source.InvalidYAML)).WithHint(f.advice(text))
	if f.note == "" || f.noteOffset == f.offset {
		return err
	}
	if pos := text.PosAt(f.noteOffset); pos.Known() && pos != err.Pos {
		return err.WithNote(pos, "%s", f.note)
	}
	// A loop, or one printed value, wrote both places.
	if index := text.PieceAt(f.offset); !f.syntax && index >= 0 && !text.Pieces[index].Site.Printed {
		err.Hint = "a loop or a macro writes this line more than once: make the key differ each time"
	}
	return err.WithNote(source.Pos{}, "%s line %d of the rendered text", f.note, err.Rendered.File.At(f.noteOffset).Line())
}

// placeAt gives a failure the place of an offset in text.
func placeAt(text *source.Text, offset int, cause error) *source.Error {
	at := text.ErrorAt(offset, "")
	placed := source.Place(at.Pos, cause)
	placed.Rendered = at.Rendered
	return placed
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
