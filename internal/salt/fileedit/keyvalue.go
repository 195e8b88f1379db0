package fileedit

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// setting is a key of file.keyvalue.
type setting struct {
	key, value string
	wanted     int // how many more lines should have it; every line if negative
}

func (e *editor) keyvalue(text string) string {
	settings, separator := e.settings(), e.text("separator", "=")
	if separator == "" {
		e.refuse("its separator is empty")
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, e.setIn(line, separator, settings))
	}
	appends := e.flag("append_if_not_found") || text == "" && e.flag("create_if_missing")
	for _, s := range settings {
		switch line := s.key + separator + s.value + "\n"; {
		case s.wanted <= 0:
		case appends:
			lines = append(lines, line)
		case e.flag("prepend_if_not_found"):
			lines = slices.Insert(lines, 0, line)
		}
	}
	return e.result(text, strings.Join(lines, ""))
}

func (e *editor) settings() (settings []*setting) {
	count := e.number("count", 1)
	given, isMap := e.Arguments.Get("key_values").(*value.Dict)
	switch single := e.has("key") && e.has("value"); {
	case single && isMap:
		e.refuse("it has both key and key_values")
	case single:
		return []*setting{{e.str(e.Arguments.Get("key")), e.str(e.Arguments.Get("value")), count}}
	case given.Len() == 0:
		e.fail("key_values", "file.keyvalue needs key and value, or a map in key_values")
	}
	for key, v := range given.All() {
		if _, isText := value.AsString(key); !isText {
			e.refuse("a key of its key_values is not a string")
		}
		settings = append(settings, &setting{e.str(key), e.str(v), count})
	}
	return settings
}

// setIn is what becomes of one line, which is empty if it goes.
func (e *editor) setIn(line, separator string, settings []*setting) string {
	bare := trimLeft(line)
	if e.has("uncomment") {
		bare = strings.TrimLeft(line, e.text("uncomment", ""))
	}
	fold := func(flag, text string) string {
		if e.flag(flag) {
			return e.rt.Lower(text)
		}
		return text
	}
	key, old, separated := strings.Cut(bare, separator)
	commented, listed := len(bare) < len(line), false
	for _, s := range settings {
		listed = listed || strings.HasPrefix(fold("key_ignore_case", bare), fold("key_ignore_case", s.key))
		if !separated || fold("key_ignore_case", key) != fold("key_ignore_case", s.key) {
			continue
		}
		differs := fold("value_ignore_case", trim(old)) != fold("value_ignore_case", trim(s.value))
		switch {
		case commented && s.wanted <= 0:
		case s.wanted == 0:
			line = ""
		case commented || differs:
			line = key + separator + s.value + "\n"
		}
		if s.wanted > 0 {
			s.wanted--
		}
	}
	if !listed && e.flag("prune") {
		return ""
	}
	return line
}
