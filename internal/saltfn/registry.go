package saltfn

import (
	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/value"
)

// function is one execution function.
type function struct {
	name   string // with its module, as in "pillar.get"
	params value.Params
	// run gets each parameter's argument at the parameter's index, however it was passed.
	run    func(m *Minion, args value.Args) (value.Value, error)
	absent bool // the dialect's release does not have it
}

// family lists the functions of a module.
func family(d *dialect.Dialect, module string) []function {
	switch module {
	case "hashutil":
		return hashutilFunctions(d)
	case "network":
		return networkFunctions(d)
	}
	return nil
}
