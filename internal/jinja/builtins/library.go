// Package builtins is Jinja's own filters, tests and globals, as each of its releases has them.
package builtins

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
)

// New is a library of Jinja's filters, tests and globals.
func New(d *dialect.Dialect) *value.Library {
	lib := &value.Library{
		Filters: make(map[string]*value.Builtin, 192),
		Tests:   make(map[string]*value.Builtin, 48),
		Globals: make(map[string]value.Value),
		Foreign: foreignFilter,
	}
	Register(lib.Filters, sequenceFilters(), Without(d.Builtins.Lacks, generatorFilters()), selectionFilters(), sortingFilters(d),
		numberFilters(), textFilters(d), layoutFilters(d), htmlFilters(d))
	for name := range strings.FieldsSeq(d.Builtins.NeverFolded) {
		lib.Filters[name].Contextual = true
	}
	Register(lib.Tests, Without(d.Builtins.LacksTests, jinjaTests()))
	RegisterGlobals(lib, Without(d.Builtins.Lacks, jinjaGlobals()))
	lib.Globals["dict"] = value.TypeObject("dict")
	lib.Globals["odict"] = value.TypeObject("OrderedDict")
	return lib
}

// Without drops from a family the members that a release lacks.
func Without(lacked dialect.Names, family []value.Builtin) []value.Builtin {
	return slices.DeleteFunc(family, func(b value.Builtin) bool { return lacked.Has(b.Name) })
}

// Register adds families of filters or tests to a library's table, each under its Name.
func Register(table map[string]*value.Builtin, families ...[]value.Builtin) {
	for _, family := range families {
		for i := range family {
			table[family[i].Name] = &family[i]
		}
	}
}

// RegisterGlobals adds functions that a template calls by name.
func RegisterGlobals(lib *value.Library, family []value.Builtin) {
	for i := range family {
		lib.Globals[family[i].Name] = &family[i]
	}
}
