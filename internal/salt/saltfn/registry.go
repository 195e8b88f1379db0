package saltfn

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// function is one execution function.
type function struct {
	name   string // with its module, as in "pillar.get"
	params value.Params
	// run gets each parameter's argument at the parameter's index, however it was passed.
	run body
}

// body is what a function does.
type body = func(m *Minion, args value.Args) (value.Value, error)

func (f *function) call(m *Minion, args value.Args) (value.Value, error) {
	run := func(_ *value.Runtime, args value.Args) (value.Value, error) { return f.run(m, args) }
	return (&value.Builtin{Name: f.name, Params: f.params, Run: run}).Call(m.Runtime, args)
}

var registries memo.Map[*dialect.Dialect, map[string]*function]

// registry is a dialect's functions by name.
func registry(d *dialect.Dialect) map[string]*function { return registries.Get(d, newRegistry) }

func newRegistry(d *dialect.Dialect) map[string]*function {
	all := slices.Concat(
		configFunctions(d), cpFunctions(), defaultsFunctions(d), fileFunctions(), grainsFunctions(), hashutilFunctions(),
		jinjaFunctions(), logFunctions(), matchFunctions(d), networkFunctions(), pillarFunctions(d), randomFunctions(),
		slsutilFunctions(), testFunctions(),
	)
	byName := make(map[string]*function, len(all))
	for i, f := range all {
		if !slices.Contains(d.Functions.Absent, f.name) {
			byName[f.name] = &all[i]
		}
	}
	return byName
}

// find is the real function of this name, or nil.
func find(d *dialect.Dialect, name string) *function { return registry(d)[name] }

// inCompleteModule reports whether every function of this name's module is real.
func inCompleteModule(name string) bool {
	module, _, _ := strings.Cut(name, ".")
	return module == "defaults" || module == "jinja" || module == "log" || module == "match" || module == "slsutil"
}
