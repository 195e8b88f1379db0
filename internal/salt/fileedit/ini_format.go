package fileedit

import (
	"slices"
	"strings"
)

// read parses the file as it stands. The first section has no name.
func (ini *iniEditor) read() []*iniSection {
	text := ini.text
	if ini.rt.Edits.TidiesINI {
		text = strings.Join(splitLines(text), "\n")
	}
	sections, name := []*iniSection{}, ""
	var body []string
	for line := range strings.SplitSeq(text, "\n") {
		header := trim(line)
		if len(header) <= len("[]") || header[0] != '[' || header[len(header)-1] != ']' {
			body = append(body, line)
			continue
		}
		// The blank lines around a header belong to it.
		for len(body) > 0 && trim(body[len(body)-1]) == "" {
			body = body[:len(body)-1]
		}
		sections, name, body = ini.addSection(sections, name, body), header[1:len(header)-1], nil
	}
	return ini.addSection(sections, name, body)
}

func (ini *iniEditor) addSection(sections []*iniSection, name string, body []string) []*iniSection {
	for name != "" && len(body) > 0 && trim(body[0]) == "" {
		body = body[1:]
	}
	if sectionNamed(sections, name) != nil || name != "" && slices.ContainsFunc(sections[0].entries, func(entry iniEntry) bool { return entry.name == name }) {
		ini.refuse("the file has the name '%s' twice", name)
	}
	return append(sections, ini.parseSection(name, strings.Trim(strings.Join(body, "\n"), "\n")))
}

func (ini *iniEditor) parseSection(name, body string) *iniSection {
	s, indent := &iniSection{name: name}, ""
	if body == "" {
		return s
	}
	widened := func(spaces string) string { return strings.ReplaceAll(spaces, "\t", "    ") }
	for line := range strings.SplitSeq(body, "\n") {
		switch option := ini.option.matchAt(line); {
		case isINIComment(line):
			s.entries = append(s.entries, iniEntry{value: line, isComment: true})
		case widened(line[:len(line)-len(trimLeft(line))]) > indent:
			if len(s.entries) > 0 {
				s.entries[len(s.entries)-1].value += "\n" + line
			}
		case option != nil:
			indent = widened(group(option, optionIndent))
			ini.put(s, group(option, optionName), group(option, optionValue))
		default:
			s.entries = append(s.entries, iniEntry{value: line})
		}
	}
	return s
}

func (ini *iniEditor) write(sections []*iniSection, tight bool) {
	separator := ini.separator
	if separator != " " && !tight {
		separator = " " + separator + " "
	}
	var text strings.Builder
	for _, s := range sections {
		if s.name != "" && (text.Len() > 0 || !ini.rt.Edits.TidiesINI) {
			text.WriteString("\n")
		}
		if s.name != "" {
			text.WriteString("[" + s.name + "]\n")
		}
		for _, entry := range s.entries {
			if entry.name != "" {
				text.WriteString(entry.name + separator)
			}
			text.WriteString(entry.value + "\n")
		}
	}
	ini.text = text.String()
}
