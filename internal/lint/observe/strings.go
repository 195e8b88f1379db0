package observe

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/python/value"
)

// text judges printed text that is meant to be, or to be a part of, a string.
func (r *reader) text(s slot, text string) *Misprint {
	switch {
	case s.style == block:
		return r.inBlock(s, text)
	case s.style == singleQuoted || s.style == doubleQuoted:
		return r.inQuotes(s, text)
	case s.style == ignored, s.key == "" && !s.item && !s.isKey && !s.inFlow:
		return nil // at the start of a line, a template prints YAML of its own making
	case s.inFlow && strings.Contains(text, ","), strings.TrimSpace(text) == "":
		return nil
	case s.whole():
		return r.unquoted(s, text)
	}
	return r.inPlain(s, text)
}

func (r *reader) inBlock(s slot, text string) *Misprint {
	margin := strings.Repeat(" ", s.indent)
	escapes := func(lines string) bool {
		return slices.ContainsFunc(strings.Split(lines, "\n")[1:], func(line string) bool {
			return strings.TrimSpace(line) != "" && !strings.HasPrefix(line, margin)
		})
	}
	m := &Misprint{Rule: hazard.BrokenString, Breaks: true}
	switch {
	case escapes(text):
		m.Message, m.intact = "the later lines of this value are not indented, so they leave the block scalar", strings.ReplaceAll(text, "\n", "\n"+margin)
	case escapes(r.document[s.start:s.scalar.end]):
		m.Message, m.intact = "this value ends in a line end, so the rest of the line leaves the block scalar", strings.TrimRight(text, " \n")
	default:
		return nil
	}
	return m
}

func (r *reader) inQuotes(s slot, text string) *Misprint {
	quote, escaped := `'`, []string{`''`}
	if s.style == doubleQuoted {
		quote, escaped = `"`, []string{`\"`, `\\`}
	}
	read := r.read(quote + text + quote)
	readText, _ := value.AsString(read)
	switch {
	case read == nil && !r.rejected, slices.Equal(strings.Fields(readText), strings.Fields(text)) && !hasLines(text):
		return nil
	case read != nil && slices.ContainsFunc(escaped, func(escape string) bool { return strings.Contains(text, escape) }):
		return nil // it was escaped for these quotes
	case readText == strings.ReplaceAll(text, `\n`, "\n") && !strings.Contains(text, `:\`) && !hasLines(text):
		return nil // so were its line ends, unless it is a Windows path
	}
	m := r.broken(text, read, "inside quotes")
	m.intact = r.flow(value.Str(text))
	if !s.whole() {
		m.intact = harmless(text)
	}
	return m
}

// inPlain judges a part of an unquoted scalar.
func (r *reader) inPlain(s slot, text string) *Misprint {
	padded := text
	if s.start > s.scalar.start {
		padded = "x" + padded
	}
	if s.end < s.scalar.end {
		padded += "x"
	}
	read := r.read(padded)
	readText, isText := value.AsString(read)
	if read == nil && !r.rejected || read != nil && (!isText || readText == strings.TrimSpace(padded) || s.start == s.scalar.start) {
		return nil
	}
	m := r.broken(text, read, "in an unquoted scalar")
	m.intact = harmless(text)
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

func hasLines(text string) bool { return strings.Contains(strings.TrimSpace(text), "\n") }

func (r *reader) broken(text string, read value.Value, where string) *Misprint {
	m := &Misprint{Rule: hazard.BrokenString, Breaks: read == nil && r.rejected}
	switch {
	case hasLines(text):
		m.Message = "a value of several lines is printed " + where + ", which loses its line ends or fails"
		m.Damaged = isText(read)
	case read == nil:
		m.Message = "YAML rejects this value " + where
	default:
		m.Message = "YAML cuts or changes this value " + where
	}
	return m
}

// unquoted judges a string that is all of a scalar.
func (r *reader) unquoted(s slot, text string) *Misprint {
	read := r.read(text)
	readText, isText := value.AsString(read)
	if readText == strings.TrimSpace(text) || r.isYAML(s, text, read) {
		return nil
	}
	m := r.broken(text, read, "without quotes")
	if read != nil && !isText && !hasLines(text) && text[0] != '#' {
		shown, err := r.rt.PyStr(read)
		if err != nil || meantAs(s.key, strings.TrimSpace(text), shown) {
			return nil
		}
		m.Rule, m.Message = hazard.RetypedString, fmt.Sprintf("YAML reads this string as a value of type %s", read.Type())
		m.Example, m.Sample = text+" becomes "+shown, text
	}
	m.intact = r.flow(value.Str(text))
	return m
}

// isYAML reports whether a string was plainly written to be read as YAML.
func (r *reader) isYAML(s slot, text string, read value.Value) bool {
	if anchor, isAlias := strings.CutPrefix(text, "*"); isAlias && anchor != "" && strings.Contains(r.document, "&"+anchor) {
		return true
	}
	if key, _, isPair := strings.Cut(text, ": "); isPair && s.key == "" && !s.isKey && !strings.Contains(key, " ") {
		return true
	}
	// A block, a quoted scalar or a collection, which the document around it may be needed to read.
	opens := strings.IndexByte("\n|>'\"[{", strings.TrimLeft(text, " ")[0]) >= 0
	return opens && (read != nil || !r.rejected) || read == nil && !r.rejected && !hasLines(text)
}

// meantAs reports whether a string was meant to become what is shown: nothing is lost, or the key wants that type.
func meantAs(key, text, shown string) bool {
	switch lower := strings.ToLower(text); {
	case lower == strings.ToLower(shown), lower == "null":
		return true
	case shown == "True" || shown == "False":
		return isSwitch(key)
	}
	return strings.TrimLeft(text, "0") == shown && (strings.HasSuffix(key, "mode") || strings.HasSuffix(key, "umask")) ||
		slices.Contains([]string{"minute", "hour", "daymonth", "month", "dayweek"}, key)
}

// isSwitch reports whether a key is one that Salt's states take as a boolean.
func isSwitch(key string) bool {
	return slices.Contains([]string{
		"clean", "create", "createhome", "disabled", "enable", "enabled", "failhard", "force", "gpgcheck", "hold", "makedirs",
		"mkmnt", "persist", "refresh", "reload", "replace", "restart", "show_changes", "skip_verify", "system",
	}, key)
}
