package fileedit

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

// pattern is a regular expression that an argument gave. One that does not compile matches nothing.
type pattern struct {
	*editor
	argument string
	compiled *pyre.Regexp
}

func (e *editor) compile(argument, expression string, flags pyre.Flags) pattern {
	compiled, err := pyre.Compile(e.rt, expression, flags)
	if err != nil {
		e.keep(argument, fmt.Errorf("the %s is not a regular expression: %w", argument, err))
	}
	return pattern{e, argument, compiled}
}

func (p pattern) isIn(text string) bool {
	if p.compiled == nil {
		return false
	}
	found, err := p.compiled.Search(text)
	p.keep(p.argument, err)
	return found != nil
}

// matchAt is the match at the start of a text, or nil.
func (p pattern) matchAt(text string) *pyre.Match {
	if p.compiled == nil {
		return nil
	}
	found, err := p.compiled.Match(text)
	p.keep(p.argument, err)
	return found
}

// search is file.search, which matches bytes.
func (e *editor) search(argument, expression, text string) bool {
	return e.compile(argument, asBytes(expression), pyre.Multiline|pyre.ASCII).isIn(asBytes(text))
}

// asBytes makes a character of each byte, for a pattern that Salt compiles from bytes.
func asBytes(text string) string {
	if value.IsASCII(text) {
		return text
	}
	wide, _ := charmap.ISO8859_1.NewDecoder().String(text) // every byte is a character
	return wide
}

// fromBytes is the reverse of asBytes.
func fromBytes(wide string) string {
	text, _ := charmap.ISO8859_1.NewEncoder().String(wide) // asBytes makes no other characters
	return text
}

// flags reads the flags of file.replace: a number, a name or a list of names.
func (e *editor) flags() (flags pyre.Flags) {
	given := e.Arguments.Get("flags")
	names := []value.Value{given}
	switch given := given.(type) {
	case nil:
		return pyre.Multiline
	case value.Int:
		flags, names = pyre.Flags(given), nil
	case *value.List:
		names = given.Items
	}
	for _, name := range names {
		flags |= e.namedFlag(strings.ToUpper(e.str(name)))
	}
	if flags&^(pyre.IgnoreCase|pyre.Multiline|pyre.DotAll|pyre.Verbose) != 0 || flags == 0 && given != value.Int(0) {
		e.refuse("its flags are unusual")
	}
	return flags
}

func (e *editor) namedFlag(name string) pyre.Flags {
	switch name {
	case "I", "IGNORECASE":
		return pyre.IgnoreCase
	case "M", "MULTILINE":
		return pyre.Multiline
	case "S", "DOTALL":
		return pyre.DotAll
	case "X", "VERBOSE":
		return pyre.Verbose
	case "A", "ASCII", "L", "LOCALE", "U", "UNICODE", "T", "TEMPLATE", "DEBUG", "NOFLAG":
		e.refuse("its flags are unusual")
	default:
		e.fail("flags", "'%s' is not a flag of a regular expression", name)
	}
	return 0
}
