package fileedit

import "github.com/saltrender/saltrender/internal/python/value"

func (e *editor) has(argument string) bool { return !value.IsNone(e.Arguments.Get(argument)) }

func (e *editor) flag(argument string) bool { return value.Truthy(e.Arguments.Get(argument)) }

// flagOr is a flag with a default.
func (e *editor) flagOr(argument string, fallback bool) bool {
	if e.Arguments.Get(argument) == nil {
		return fallback
	}
	return e.flag(argument)
}

// text is an argument that must be a string.
func (e *editor) text(argument, fallback string) string {
	given := e.Arguments.Get(argument)
	if given == nil {
		return fallback
	}
	if _, isText := value.AsString(given); !isText {
		e.refuse("its %s is not a string", argument)
	}
	return e.str(given)
}

// optionalText is an argument that must be a string or None, which is empty.
func (e *editor) optionalText(argument string) string {
	if !e.has(argument) {
		return ""
	}
	return e.text(argument, "")
}

// str is Python's str.
func (e *editor) str(v value.Value) string {
	text, err := e.rt.PyStr(v)
	e.keep("", err)
	return e.portable(text)
}

// portable refuses the text that Python 2 would convert between bytes and unicode, which fails in too many ways to follow.
func (e *editor) portable(text string) string {
	if e.rt.Python.ByteStrings && !value.IsASCII(text) {
		e.refuse("its text is not ASCII")
	}
	return text
}

func (e *editor) number(argument string, fallback int) int {
	switch given := e.Arguments.Get(argument).(type) {
	case nil:
	case value.Int:
		return int(given)
	default:
		e.refuse("its %s is not a whole number", argument)
	}
	return fallback
}

// exclusive fails if more than one of the flags is set.
func (e *editor) exclusive(arguments ...string) {
	first := ""
	for _, argument := range arguments {
		if e.flag(argument) && first != "" {
			e.fail(argument, "%s cannot be used together with %s", first, argument)
		} else if e.flag(argument) {
			first = argument
		}
	}
}
