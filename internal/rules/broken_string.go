package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// BrokenString is a string that YAML rejects or cuts.
var BrokenString = &check.Rule{
	Name:        "broken-string",
	Severity:    check.Error,
	Explanation: "A printed string holds YAML's own punctuation or several lines, so it is cut, changed or rejected.",
	Print:       printsBrokenString,
}

func printsBrokenString(p *check.Print) *check.Misprint {
	switch {
	case !p.MeantAsText():
		return nil
	case p.Style == check.InBlock:
		return inBlock(p)
	case p.Style != check.Plain:
		return inQuotes(p)
	case !isUnquotedText(p):
		return nil
	case !p.Whole():
		return inPlain(p)
	}
	read, misread := misreadString(p)
	if !misread || isRetyped(p, read) {
		return nil
	}
	m := broken(p, read, "without quotes")
	m.Intact = p.Flow(value.Str(p.Text))
	return m
}

func inBlock(p *check.Print) *check.Misprint {
	margin := strings.Repeat(" ", p.Indent)
	escapes := func(lines string) bool {
		return slices.ContainsFunc(strings.Split(lines, "\n")[1:], func(line string) bool {
			return strings.TrimSpace(line) != "" && !strings.HasPrefix(line, margin)
		})
	}
	m := &check.Misprint{Breaks: true, Repairs: indented}
	switch {
	case escapes(p.Text):
		m.Message, m.Intact = "the later lines of this value are not indented, so they leave the block scalar", strings.ReplaceAll(p.Text, "\n", "\n"+margin)
	case escapes(p.Document.Text[p.Start:p.Scalar.End]):
		m.Message, m.Intact = "this value ends in a line end, so the rest of the line leaves the block scalar", strings.TrimRight(p.Text, " \n")
	default:
		return nil
	}
	return m
}

func indented(tag *check.PrintTag) []check.Repair {
	if filter, isFilter := tag.Value.(*syntax.Filter); isFilter && filter.Name == "indent" {
		return tag.Filtered("|trim")
	}
	indent := fmt.Sprintf("|indent(%d)", tag.Misprint.Slot.Indent)
	return tag.Filtered(indent, indent+"|trim", "|trim")
}

func inQuotes(p *check.Print) *check.Misprint {
	quote, escaped := `'`, []string{`''`}
	if p.Style == check.DoubleQuoted {
		quote, escaped = `"`, []string{`\"`, `\\`}
	}
	read := p.Document.Read(quote + p.Text + quote)
	readText, _ := value.AsString(read)
	switch {
	case read == nil && !p.Document.Rejected, slices.Equal(strings.Fields(readText), strings.Fields(p.Text)) && !hasLines(p.Text):
		return nil
	case read != nil && slices.ContainsFunc(escaped, func(escape string) bool { return strings.Contains(p.Text, escape) }):
		return nil // it was escaped for these quotes
	case readText == strings.ReplaceAll(p.Text, `\n`, "\n") && !strings.Contains(p.Text, `:\`) && !hasLines(p.Text):
		return nil // so were its line ends, unless it is a Windows path
	}
	m := broken(p, read, "inside quotes")
	m.Intact = p.Flow(value.Str(p.Text))
	if !p.Whole() {
		m.Intact = harmless(p.Text)
	}
	return m
}

// inPlain judges a part of an unquoted scalar.
func inPlain(p *check.Print) *check.Misprint {
	padded := p.Text
	if p.Start > p.Scalar.Start {
		padded = "x" + padded
	}
	if p.End < p.Scalar.End {
		padded += "x"
	}
	read := p.Document.Read(padded)
	readText, isText := value.AsString(read)
	if read == nil && !p.Document.Rejected || read != nil && (!isText || readText == strings.TrimSpace(padded) || p.Start == p.Scalar.Start) {
		return nil
	}
	m := broken(p, read, "in an unquoted scalar")
	m.Intact = harmless(p.Text)
	return m
}

// harmless stands in for text that no edit of its {{ }} can carry, so that the rest of the document can be read.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, text)
}

func broken(p *check.Print, read value.Value, where string) *check.Misprint {
	m := &check.Misprint{Breaks: read == nil && p.Document.Rejected, MeantIf: writesYAML, Repairs: serialized}
	switch {
	case hasLines(p.Text):
		m.Message = "a value of several lines is printed " + where + ", which loses its line ends or fails"
		m.Damaged = isText(read)
	case read == nil:
		m.Message = "YAML rejects this value " + where
	default:
		m.Message = "YAML cuts or changes this value " + where
	}
	return m
}
