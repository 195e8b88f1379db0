package saltfn

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Python runs the tree's own code. What would need the host goes to the mocks.
type Python interface {
	// Find says what the tree's modules have to do with a function, which may be built in too.
	Find(m *Minion, name string, builtIn bool) (Presence, error)
	// Call runs a function that is Present, or says why its module is Unloadable.
	Call(m *Minion, name string, args value.Args) (value.Value, error)
	// Render is what a file's run() returns. The file lies at path on the minion, and its variables are doc.Context.
	Render(doc Document, path string) (value.Value, error)
	// ExternalPillar is nil, with no error, if the tree has none of this name.
	ExternalPillar(m *Minion, name string, pillar *value.Dict, args value.Args) (value.Value, error)
	// LoadAfresh sets the modules aside, with their globals and their __context__, until restore is called.
	LoadAfresh(forPillar bool) (restore func())
	// Close frees the process that runs the code.
	Close()
}

// Presence is whether the tree has a function.
type Presence uint8

// The answers.
const (
	Elsewhere  Presence = iota // if anything has it, Salt does
	Present                    // a module of the tree has it
	Absent                     // a file of the tree takes its module's place, and lacks it
	Unloadable                 // a module that may have it failed to load, or needs the host for that
)

// PythonAdvice is for a failure that the tree's own Python would prevent.
const PythonAdvice = "to run the tree's own Python, pass --python python3, in a dialect of Python 3"

// OwnPython is nil unless the user has named a Python, and the release runs on Python 3.
func (m *Minion) OwnPython() Python {
	if m.Python == nil || m.Runtime.Python.ByteStrings {
		return nil
	}
	return m.Python
}

// Close frees what the minion's run holds outside this process.
func (m *Minion) Close() {
	if m.Python != nil {
		m.Python.Close()
	}
}

// InTree is Elsewhere for a function of the program's, which overrides the tree's.
func (m *Minion) InTree(name string) (Presence, error) {
	if m.OwnPython() == nil || m.Session.Functions()[name] != nil {
		return Elsewhere, nil
	}
	return m.Python.Find(m, name, find(m.Runtime.Dialect, name) != nil)
}

// needsPython reports whether a function's module is a file of the tree that cannot run.
func (m *Minion) needsPython(name string) bool {
	module, _, _ := strings.Cut(name, ".")
	return m.OwnPython() == nil && len(m.Files.Files("base", "_modules/"+module+".py")) > 0
}

// CallAsTemplate is Call as a template makes it.
func (m *Minion) CallAsTemplate(name string, args value.Args) (value.Value, error) {
	if m.Behind != nil {
		return m.Behind.CallAsTemplate(name, args)
	}
	return handle{m, name}.Call(m.Runtime, args)
}

// CompileTemplate sends a file through its render pipe, or else the given one, with some variables.
func (m *Minion) CompileTemplate(file *source.File, pipe string, keywords []value.Keyword) (value.Value, error) {
	doc := Document{File: file, Pipe: pipe, Env: "base", Context: m.Runtime.NewDict(value.Plain), Minion: m}
	if err := doc.takeKeywords(m.Runtime, keywords); err != nil {
		return nil, err
	}
	return m.renderPipe(doc)
}
