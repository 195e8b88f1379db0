package serialize

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

func loadINI(rt *value.Runtime, v value.Value, keywords []value.Keyword) (value.Value, error) {
	f, err := newINI(rt, keywords)
	if err != nil {
		return nil, err
	}
	text, ok := value.AsString(v)
	if !ok {
		return nil, value.TypeError.New("configparser reads a string, not %s", v.Type()).About(v)
	}
	r, number := iniReader{iniFile: f}, 0
	for line := range strings.Lines(text) {
		if err := rt.Budget.Step(); err != nil {
			return nil, err
		}
		number++
		if problem := r.read(line); problem != "" {
			return nil, value.ValueError.New("line %d of the configparser text %s", number, problem)
		}
	}
	r.endOption()
	wrap := func(text string) value.Value { return value.Str(text) }
	if _, isBytes := v.(value.ByteStr); isBytes {
		wrap = rt.Native
	}
	return f.data(wrap)
}

// iniReader fills an iniFile line by line. Its methods return what is wrong with a line, if anything.
type iniReader struct {
	*iniFile
	section *value.Dict
	option  value.Value // the one that a further line would continue
	lines   []string    // its value so far; nil if it has none
	indent  int
}

func trimSpace(text string) string { return strings.TrimFunc(text, value.IsSpace) }

func (r *iniReader) read(line string) (problem string) {
	text, commented := r.uncomment(line)
	if text == "" {
		if !r.Legacy && !commented && r.lines != nil {
			r.lines = append(r.lines, "")
		}
		return ""
	}
	indent := utf8.RuneCountInString(line[:len(line)-len(strings.TrimLeftFunc(line, value.IsSpace))])
	if r.option != nil && indent > r.indent {
		if r.lines == nil {
			return "continues an option that has no value"
		}
		r.lines = append(r.lines, text)
		return ""
	}
	r.endOption()
	if r.Legacy {
		text = strings.TrimSuffix(line, "\n")
		if indent > 0 {
			return "is indented, but continues nothing"
		}
	}
	r.indent = indent
	if name, ok := r.header(text); ok {
		return r.beginSection(name)
	}
	if r.section == nil {
		return "comes before any section header"
	}
	return r.beginOption(text)
}

// uncomment is a line without its comment and surrounding space.
func (r *iniReader) uncomment(line string) (text string, commented bool) {
	text = trimSpace(line)
	if r.Legacy {
		if strings.ContainsAny(line[:1], "#;") || strings.EqualFold(line[:min(3, len(line))], "rem") && trimSpace(line[3:min(4, len(line))]) == "" {
			return "", true
		}
		return text, false
	}
	if slices.ContainsFunc(r.comments, func(prefix string) bool { return strings.HasPrefix(text, prefix) }) {
		return "", true
	}
	previous := ' '
	for at, char := range text {
		if value.IsSpace(previous) && slices.ContainsFunc(r.inlineComments, func(prefix string) bool { return strings.HasPrefix(text[at:], prefix) }) {
			return trimSpace(text[:at]), true
		}
		previous = char
	}
	return text, false
}

func (r *iniReader) header(text string) (name string, ok bool) {
	end := strings.LastIndexByte(text, ']')
	if r.Legacy {
		end = strings.IndexByte(text, ']')
	}
	if text[0] != '[' || end < 2 {
		return "", false
	}
	return text[1:end], true
}

func (r *iniReader) beginSection(name string) (problem string) {
	existing, exists := r.sections.Get(name).(*value.Dict)
	switch {
	case exists && r.strict:
		return "repeats a section"
	case exists:
		r.section = existing
	case name == defaultSection:
		r.section = r.defaults
	default:
		r.section = &value.Dict{}
		r.sections.Set(value.Str(name), r.section)
		if r.Legacy {
			r.section.Set(value.Str("__name__"), value.Str(name))
		}
	}
	return ""
}

func (r *iniReader) beginOption(text string) (problem string) {
	name, member, delimited := text, "", false
	for _, delimiter := range r.delimiters {
		if at := strings.Index(text, delimiter); at >= 0 && at < len(name) {
			name, member, delimited = text[:at], text[at+len(delimiter):], true
		}
	}
	if name == "" || !delimited && !r.allowNoValue {
		return "is not an option and its value"
	}
	r.option = r.optionName(trimSpace(name))
	if r.strict && r.section.Find(r.option) != nil {
		return "repeats an option"
	}
	if r.Legacy {
		member = legacyValue(member)
	}
	if delimited {
		r.lines = []string{trimSpace(member)}
	}
	return ""
}

// legacyValue drops the comment that Python 2 allows after a value, and reads "" as empty.
func legacyValue(text string) string {
	text = strings.TrimLeftFunc(text, value.IsSpace)
	if at := strings.IndexByte(text, ';'); at >= 0 {
		// For a semicolon at the start, Python looks back to the last character.
		if before := (at - 1 + len(text)) % len(text); trimSpace(text[before:before+1]) == "" {
			text = text[:at]
		}
	}
	if trimSpace(text) == `""` {
		return ""
	}
	return text
}

func (r *iniReader) endOption() {
	if r.lines != nil {
		r.section.Set(r.option, value.Str(strings.TrimRightFunc(strings.Join(r.lines, "\n"), value.IsSpace)))
	} else if r.option != nil {
		r.section.Set(r.option, value.None)
	}
	r.option, r.lines = nil, nil
}

// data is each section's options, with the defaults and with references expanded.
func (f *iniFile) data(wrap func(string) value.Value) (value.Value, error) {
	if err := f.rt.Budget.AllowItems(f.sections.Len() * f.defaults.Len()); err != nil {
		return nil, err
	}
	data, size := f.rt.NewDict(value.Plain), 0
	for name := range f.sections.Names() {
		options, section := f.defaults.Clone(), f.rt.NewDict(value.Plain)
		options.Update(f.sections.Get(name).(*value.Dict))
		for option := range options.Names() {
			if f.Legacy && option == "__name__" {
				continue
			}
			var out strings.Builder
			text, hasValue := value.AsString(options.Get(option))
			if err := f.expand(&out, text, options, 1); err != nil {
				return nil, err
			}
			size += out.Len()
			if err := f.rt.Budget.AllowBytes(size); err != nil {
				return nil, err
			}
			section.Set(wrap(option), wrap(out.String()))
			if !hasValue && !f.interpolates {
				section.Set(wrap(option), value.None)
			} else if text == "" {
				section.Set(wrap(option), f.rt.Native(""))
			}
		}
		data.Set(wrap(name), section)
	}
	return data, nil
}

func (f *iniFile) expand(out *strings.Builder, text string, options *value.Dict, depth int) error {
	const deepest = 10
	for {
		if err := cmp.Or(f.rt.Budget.Step(), f.rt.Budget.AllowBytes(out.Len())); err != nil {
			return err
		}
		at := strings.IndexByte(text, '%')
		if at < 0 || !f.interpolates {
			out.WriteString(text)
			return nil
		}
		if depth > deepest {
			return value.ValueError.New("configparser references nest more than %d deep", deepest)
		}
		out.WriteString(text[:at])
		if strings.HasPrefix(text[at:], "%%") {
			out.WriteByte('%')
			text = text[at+2:]
			continue
		}
		name, rest, ok := cutReference(text[at:])
		if !ok {
			return value.ValueError.New("in a configparser value, %% must be doubled or start %%(name)s")
		}
		target, ok := value.AsString(options.Find(f.optionName(name)))
		if !ok {
			return value.KeyError.New("a configparser value refers to %q, which has no value", name)
		}
		if err := f.expand(out, target, options, depth+1); err != nil {
			return err
		}
		text = rest
	}
}
