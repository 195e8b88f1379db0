// Package builtins is the filters, tests and globals of Jinja and of Salt, as each Salt release has them.
package builtins

import (
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/memo"
	"github.com/saltrender/saltrender/internal/value"
)

var libraries memo.Map[*dialect.Dialect, *value.Library]

// For is the filters, tests and globals of a dialect. The library is shared, so it must not be changed.
func For(d *dialect.Dialect) *value.Library { return libraries.Get(d, newLibrary) }

// newLibrary adds the families in Salt's order: a later name replaces an earlier one.
func newLibrary(d *dialect.Dialect) *value.Library {
	lib := &value.Library{
		Filters: make(map[string]*value.Builtin, 192),
		Tests:   make(map[string]*value.Builtin, 48),
		Globals: make(map[string]value.Value),
		Foreign: foreignFilter,
		Of:      For,
	}
	addJinja(lib, d)

	addSerializers(lib, d)

	addSalt(lib, d)

	return lib
}

func addJinja(lib *value.Library, d *dialect.Dialect) {
	register(lib.Filters, sequenceFilters(), generatorFilters(d), selectionFilters(), sortingFilters(d),
		numberFilters(), textFilters(d), layoutFilters(d), htmlFilters(d))
	for name := range strings.FieldsSeq(d.Builtins.NeverFolded) {
		lib.Filters[name].Contextual = true
	}
	register(lib.Tests, jinjaTests(d))
	registerGlobals(lib, jinjaGlobals(d))
	lib.Globals["dict"] = value.TypeObject("dict")
	lib.Globals["odict"] = value.TypeObject("OrderedDict")
}

// register adds families of filters or tests to a library's table, each under its Name.
func register(table map[string]*value.Builtin, families ...[]value.Builtin) {
	for _, family := range families {
		for i := range family {
			table[family[i].Name] = &family[i]
		}
	}
}

// registerGlobals adds functions that a template calls by name.
func registerGlobals(lib *value.Library, family []value.Builtin) {
	for i := range family {
		lib.Globals[family[i].Name] = &family[i]
	}
}
