// Package fileedit is the states that change the text of a file: file.append, file.replace, ini.options_present and their kin.
//
// An edit fails with an *ArgumentError if it would fail on any text, and otherwise because of the text.
// What it cannot do exactly, it refuses with value.Unsupported.
package fileedit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/saltrender/saltrender/internal/python/value"
)

// State is one call of an editing function.
type State struct {
	Function  string // with its module
	Arguments *value.Dict
	// Sources is the rendered text of its source or sources.
	Sources []string
	// Accumulated is the lines that file.accumulated gave it.
	Accumulated []value.Value
}

// ArgumentError is the failure of an edit because of one of its arguments.
type ArgumentError struct {
	Argument string
	Err      error
}

func (e *ArgumentError) Error() string { return e.Err.Error() }

func (e *ArgumentError) Unwrap() error { return e.Err }

// editor carries out one edit. It keeps its first failure, after which its results do not count.
type editor struct {
	State
	rt  *value.Runtime
	err error
}

func find(function string) func(*editor, string) string {
	switch function {
	case "file.append":
		return (*editor).append
	case "file.prepend":
		return (*editor).prepend
	case "file.replace":
		return (*editor).replace
	case "file.blockreplace":
		return (*editor).blockreplace
	case "file.line":
		return (*editor).line
	case "file.comment":
		return (*editor).comment
	case "file.uncomment":
		return (*editor).uncomment
	case "file.keyvalue":
		return (*editor).keyvalue
	case "ini.options_present":
		return (*editor).optionsPresent
	}
	return nil
}

// Has reports whether a function is one that Apply carries out.
func Has(function string) bool { return find(function) != nil }

// Creates reports whether the state makes its file if that is missing, and then edits it as an empty one.
func (s State) Creates(rt *value.Runtime) bool {
	switch s.Function {
	case "file.append", "file.prepend":
		return true
	case "file.line":
		return value.Truthy(s.Arguments.Get("create"))
	case "file.keyvalue":
		return value.Truthy(s.Arguments.Get("create_if_missing"))
	}
	return s.Function == "ini.options_present" && rt.Edits.TidiesINI
}

// Apply is the text that the state leaves of a file. A state can change the text and still fail.
func (s State) Apply(rt *value.Runtime, text string) (string, error) {
	e := &editor{State: s, rt: rt}
	switch {
	case e.flag("encoding"):
		e.refuse("it has an encoding")
	case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		e.refuse("the file is not UTF-8 text")
	case strings.Count(text, "\r") != strings.Count(text, "\r\n"):
		e.refuse("the file has a carriage return that ends no line")
	case rt.Python.ByteStrings && !value.IsASCII(text):
		e.refuse("the file is not ASCII")
	default:
		text = find(s.Function)(e, text)
	}
	return text, e.err
}

func (e *editor) keep(argument string, err error) {
	if err != nil && e.err == nil {
		e.err = &ArgumentError{argument, err}
	}
}

func (e *editor) fail(argument, format string, args ...any) {
	e.keep(argument, value.ValueError.New(format, args...))
}

func (e *editor) findNoPlace(format string, args ...any) {
	e.failOnText(fmt.Errorf(format, args...))
}

func (e *editor) failOnText(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *editor) refuse(format string, args ...any) {
	if e.err == nil {
		e.err = value.Unsupported.New(format, args...)
	}
}

// result is the edited text, or the text as it was if the edit has failed.
func (e *editor) result(before, after string) string {
	if e.err != nil {
		return before
	}
	return after
}

// endLine ends the last line of a text that has one.
func endLine(text, end string) string {
	if text == "" || strings.HasSuffix(text, end) {
		return text
	}
	return text + end
}

func trimLeft(text string) string  { return strings.TrimLeftFunc(text, value.IsSpace) }
func trimRight(text string) string { return strings.TrimRightFunc(text, value.IsSpace) }
func trim(text string) string      { return strings.TrimFunc(text, value.IsSpace) }
