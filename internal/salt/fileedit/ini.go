package fileedit

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
)

// iniSection is a section of an INI file, or the part before the first.
type iniSection struct {
	name    string
	entries []iniEntry
}

// iniEntry is an option, or, with no name, a line that is kept as it is.
type iniEntry struct {
	name, value string
	isComment   bool
}

// iniEditor is ini.options_present at work. As in Salt, it reads and writes the whole file for each change.
type iniEditor struct {
	*editor
	separator string
	option    pattern
	text      string
}

func (e *editor) optionsPresent(text string) string {
	wanted, isMap := e.Arguments.Get("sections").(*value.Dict)
	separator := e.iniSeparator()
	if !isMap && e.flag("sections") {
		e.fail("sections", "sections must be a map")
	}
	if e.err != nil {
		return text
	}
	ini := &iniEditor{editor: e, separator: separator, text: text}
	ini.option = e.compile("separator", `(\s*)(.+?)\s*(\`+separator+`)\s*(.*)\s*`, 0)
	original, top := ini.read(), e.rt.NewDict(value.Plain)
	for name, v := range wanted.All() {
		if _, isSection := v.(*value.Dict); !isSection {
			top.Set(name, v)
		}
	}
	strict := e.flag("strict") && wanted.Len() > 0
	if e.rt.Edits.INIHasOnlySections && (strict || top.Len() > 0) {
		e.refuse("strict and options outside a section have rules of their own in Salt %s", e.rt.Release.Salt)
	}
	ini.set("", top)
	if strict {
		ini.removeOthers(original, "", top)
		ini.removeOtherSections(original, wanted)
	}
	for name, v := range wanted.All() {
		if options, isSection := v.(*value.Dict); isSection {
			if strict {
				ini.removeOthers(original, ini.name(name), options)
			}
			ini.set(ini.name(name), options)
		}
	}
	return e.result(text, ini.text)
}

func (e *editor) iniSeparator() string {
	separator := e.text("separator", "=")
	if len(separator) != 1 || !strings.ContainsAny(separator, "=: ") {
		e.refuse("its separator is unusual")
	}
	return separator
}

func (ini *iniEditor) name(key value.Value) string {
	name, _ := value.AsString(key)
	if name == "" || strings.Contains(name, "\n") || isINIComment(name) {
		ini.refuse("the name of a section or an option is unusual")
	}
	return ini.portable(name)
}

func isINIComment(line string) bool {
	return strings.HasPrefix(trimLeft(line), "#") || strings.HasPrefix(trimLeft(line), ";")
}

func sectionNamed(sections []*iniSection, name string) *iniSection {
	if at := slices.IndexFunc(sections, func(s *iniSection) bool { return s.name == name }); at >= 0 {
		return sections[at]
	}
	return nil
}

func (ini *iniEditor) set(name string, options *value.Dict) {
	sections := ini.read()
	if sectionNamed(sections, name) == nil {
		sections = append(sections, &iniSection{name: name})
	}
	for key, v := range options.All() {
		if _, nested := v.(*value.Dict); nested {
			ini.refuse("it has a section inside a section")
		}
		ini.put(sectionNamed(sections, name), ini.name(key), ini.str(v))
	}
	ini.write(sections, ini.flag("no_spaces"))
}

// put sets an option. A new one takes the place of the first comment that has it.
func (ini *iniEditor) put(s *iniSection, name, v string) {
	at := slices.IndexFunc(s.entries, func(entry iniEntry) bool { return entry.name == name })
	if at < 0 {
		at = slices.IndexFunc(s.entries, func(entry iniEntry) bool {
			return entry.isComment && group(ini.option.matchAt(strings.TrimLeft(entry.value, "#")), optionName) == name
		})
	}
	if at < 0 {
		at, s.entries = len(s.entries), append(s.entries, iniEntry{})
	}
	s.entries[at] = iniEntry{name: name, value: v}
}

// removeOthers removes from a section the options that it first had, and that are not wanted.
func (ini *iniEditor) removeOthers(original []*iniSection, name string, wanted *value.Dict) {
	if sectionNamed(original, name) == nil {
		return
	}
	for _, unwanted := range sectionNamed(original, name).entries {
		if unwanted.name != "" && wanted.Get(unwanted.name) == nil {
			sections := ini.read()
			if s := sectionNamed(sections, name); s != nil {
				s.entries = slices.DeleteFunc(s.entries, func(entry iniEntry) bool { return entry.name == unwanted.name })
			}
			ini.write(sections, false)
		}
	}
}

func (ini *iniEditor) removeOtherSections(original []*iniSection, wanted *value.Dict) {
	for _, unwanted := range original[1:] {
		if ini.rt.Edits.StrictRemovesSections && wanted.Get(unwanted.name) == nil {
			ini.write(slices.DeleteFunc(ini.read(), func(s *iniSection) bool { return s.name == unwanted.name }), false)
		}
	}
}

// The groups of the pattern for an option.
const (
	optionIndent = 1
	optionName   = 2
	optionValue  = 4
)

func group(m *pyre.Match, number int) string {
	if m == nil {
		return ""
	}
	text, _ := m.Group(number)
	return text
}
