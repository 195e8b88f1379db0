package saltfn

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// isSteady reports whether a function depends only on its arguments, the roots and Data. Those that then
// compile pillar count that as an effect themselves, and a mock or a program's own function is one anyway.
func isSteady(name string) bool {
	switch module, _, _ := strings.Cut(name, "."); module {
	case "config", "defaults", "grains", "log", "pillar":
		return true
	case "slsutil":
		return name != "slsutil.renderer"
	}
	return false
}

// Data is all the maps that a template and the steady functions can reach.
func (m *Minion) Data() []*value.Dict {
	data := []*value.Dict{m.Opts, m.Grains, m.Pillar}
	if m.Behind != nil {
		return append(data, m.Behind.Data()...)
	}
	return append(data, m.builtInSettings())
}
