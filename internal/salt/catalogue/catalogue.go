// Package catalogue knows the functions of each release of Salt and their parameters, and checks calls against them.
//
// A name can have several definitions: one for each host, as pkg.install has, and one for each patch release
// that changed it. A call is at fault only if it fits none of them.
package catalogue

import (
	"iter"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Kind is one of Salt's loaders.
type Kind string

// The kinds of function, each named for its folder in Salt.
const (
	State     Kind = "states"
	Execution Kind = "modules"
	Runner    Kind = "runners"
	Wheel     Kind = "wheel"
)

func (k Kind) table() table {
	switch k {
	case State:
		return stateTable
	case Execution:
		return moduleTable
	case Runner:
		return runnerTable
	}
	return wheelTable
}

func (k Kind) noun() string {
	switch k {
	case State:
		return "state"
	case Execution:
		return "execution"
	case Runner:
		return "runner"
	}
	return "wheel"
}

// Catalogue is what a minion can call: a release's functions, its extensions, and the tree's own modules.
// It is safe for concurrent use.
type Catalogue struct {
	dialect    *dialect.Dialect
	line       string
	tree       *fileroots.Tree
	extensions []string

	functions   memo.Map[qualified, *function]
	ownModules  memo.Map[Kind, map[string]bool]
	kwargs      memo.Map[qualified, map[string]bool]
	stateFaults memo.Map[qualified, []*Fault] // by the function with its arguments
}

type qualified struct {
	kind Kind
	name string
}

// function is every definition of a name in the line of releases.
type function struct {
	signatures []signature
	parameters map[string]int // how many of the signatures have each
	missing    *Fault         // why there is no such function, if that is sure
}

// New is the catalogue of a dialect. Each extension is a package, such as saltext-mysql, or the name of a module.
func New(d *dialect.Dialect, tree *fileroots.Tree, extensions []string) *Catalogue {
	return &Catalogue{dialect: d, line: d.Release.Line, tree: tree, extensions: extensions}
}

func moduleOf(name string) string {
	module, _, _ := strings.Cut(name, ".")
	return module
}

// find gives a function with no signatures where nothing can be said of its arguments.
func (c *Catalogue) find(kind Kind, name string) *function {
	return c.functions.Get(qualified{kind, name}, func(qualified) *function {
		f, module := &function{parameters: map[string]int{}}, moduleOf(name)
		makesFunctions := len(during(c.line, kind.table().named(module+".*"))) > 0
		if makesFunctions || c.isAdded(kind, module) {
			return f
		}
		for _, r := range during(c.line, kind.table().named(name)) {
			s := parseSignature(r.words)
			f.signatures = append(f.signatures, s)
			for _, parameter := range s.names {
				f.parameters[parameter]++
			}
		}
		if f.signatures == nil {
			f.missing = c.whyMissing(kind, name)
		}
		return f
	})
}

// Lacks reports whether a function is sure not to exist.
func (c *Catalogue) Lacks(kind Kind, name string) bool { return c.find(kind, name).missing != nil }

// HasModule reports whether the release itself has a module.
func (c *Catalogue) HasModule(kind Kind, module string) bool {
	for range c.names(kind, module+".") {
		return true
	}
	return false
}

// Takes reports whether any definition of a function has a parameter of this name.
func (c *Catalogue) Takes(kind Kind, name, parameter string) bool {
	return c.find(kind, name).parameters[parameter] > 0
}

// names yields the functions of the release that begin with a prefix.
func (c *Catalogue) names(kind Kind, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for r := range kind.table().withPrefix(prefix) {
			if r.holdsIn(c.line) && !yield(r.name) {
				return
			}
		}
	}
}

// keysRead is what a state function or an execution function takes from **kwargs.
func (c *Catalogue) keysRead(kind Kind, name string) map[string]bool {
	return c.kwargs.Get(qualified{kind, name}, func(qualified) map[string]bool {
		keys, rows := map[string]bool{}, moduleKwargsTable
		if kind == State {
			rows = kwargsTable
		}
		for _, r := range during(c.line, rows.named(name)) {
			for key := range strings.FieldsSeq(r.words) {
				keys[key] = true
			}
		}
		return keys
	})
}

// stateKeywords is the arguments that the state system takes for itself, such as require and onlyif.
func (c *Catalogue) stateKeywords() map[string]bool { return c.keysRead(State, "*") }

// IsStateKeyword reports whether the state system takes an argument for itself.
func (c *Catalogue) IsStateKeyword(argument string) bool { return c.stateKeywords()[argument] }

// rowsWith yields the rows by which any release has an argument for a function.
func rowsWith(kind Kind, name, argument string) iter.Seq[row] {
	rows := slices.Collect(kind.table().named(name))
	if kind == State {
		rows = slices.AppendSeq(rows, kwargsTable.named("*"))
	}
	return slices.Values(slices.DeleteFunc(rows, func(r row) bool { return !slices.Contains(parseSignature(r.words).names, argument) }))
}
