package catalogue

import (
	"fmt"
	"iter"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// Problem is a way in which a call can be wrong.
type Problem uint8

// The problems. Salt fails the call for all but the last.
const (
	UnknownModule   Problem = iota // in no release, so perhaps installed in a way that we cannot see
	RemovedModule                  // an earlier release had it
	UnknownFunction                // also a module that is misspelt, or that a later release added
	UnknownArgument
	MissingArgument
	SurplusArgument // one too many by position, or one given twice
	IgnoredArgument // it is accepted, and has no effect
)

// Fault is what is wrong with a call.
type Fault struct {
	Problem  Problem
	Function string
	Argument string // the keyword at fault, if any
	Renamed  string // the keyword that took its place, with the same meaning
	// Swallowed is set for an ignored argument that **kwargs takes, so that Salt does not even warn.
	Swallowed bool

	message, hint string
}

// IsOfName reports whether the function itself is missing.
func (f *Fault) IsOfName() bool { return f.Problem <= UnknownFunction }

func (f *Fault) Error() string { return f.message }

// Hint implements source.Hinter.
func (f *Fault) Hint() string { return f.hint }

const listHint = "if the minions have it from elsewhere, list it under extensions in .saltrender.yaml"

// whyMissing is the fault of calling a function that the release does not have, or nil if something else may provide it.
func (c *Catalogue) whyMissing(kind Kind, name string) *Fault {
	module := moduleOf(name)
	fault := &Fault{Problem: UnknownFunction, Function: name}
	if c.HasModule(kind, module) {
		fault.message = fmt.Sprintf("Salt %s has no %s function '%s'", c.line, kind.noun(), name)
		fault.hint = history(around(c.line, kind.table().named(name)))
		if near := source.Nearest(name[len(module):], c.suffixes(kind, module)); fault.hint == "" && near != "" {
			fault.hint = didYouMean(module + near)
		}
		return fault
	}
	fault.message = fmt.Sprintf("Salt %s has no %s module '%s'", c.line, kind.noun(), module)
	switch before, after := around(c.line, kind.table().withPrefix(module+".")); {
	case before != "":
		fault.Problem, fault.hint = RemovedModule, removalHint(kind, module, before)
	case after != "":
		fault.hint = history(before, after)
	case c.hasUnknownExtension():
		return nil
	default:
		fault.Problem, fault.hint = UnknownModule, listHint
		if near := c.inNearModule(kind, name); near != "" {
			fault.Problem, fault.hint = UnknownFunction, didYouMean(near)+"\n"+listHint
		}
	}
	return fault
}

func removalHint(kind Kind, module, last string) string {
	if extension := extensionWith(module); extension != "" && last >= lastBeforeExtensions {
		return fmt.Sprintf("after %s it moved to %s: install that on the minions, and list it under extensions in .saltrender.yaml", last, extension)
	}
	return fmt.Sprintf("%s was the last to have it: replace it, or keep a copy in the tree's _%s\n%s", last, kind, listHint)
}

// suffixes yields the functions of a module, each with its dot.
func (c *Catalogue) suffixes(kind Kind, module string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range c.names(kind, module+".") {
			if !yield(name[len(module):]) {
				return
			}
		}
	}
}

// inNearModule is the same function in a module of nearly the same name, or empty.
func (c *Catalogue) inNearModule(kind Kind, name string) string {
	module := moduleOf(name)
	for other := range c.names(kind, "") {
		if strings.HasSuffix(other, name[len(module):]) && isSlip(module, moduleOf(other)) {
			return other
		}
	}
	return ""
}

func didYouMean(name string) string { return fmt.Sprintf("did you mean %q?", name) }

// history says which other release has a name.
func history(before, after string) string {
	switch {
	case before != "" && after != "":
		return "Salt " + before + " and " + after + " have it"
	case before != "":
		return "Salt " + before + " was the last to have it"
	case after != "":
		return "Salt " + after + " is the first to have it"
	}
	return ""
}
