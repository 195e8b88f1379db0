package fix

import (
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
)

// withNewNames is an outcome in which each argument that its release still takes for another has that other's name.
// So a repair that renames one changes nothing, exactly where the two mean the same.
func withNewNames(o *fleet.Outcome) *fleet.Outcome {
	if o.Catalogue == nil {
		return o
	}
	renamed := *o
	renamed.States = slices.Clone(o.States)
	for i, state := range o.States {
		for old := range state.Arguments.Names() {
			if name := o.Catalogue.Synonym(state.Call(), old); name != "" && state.Arguments.Get(name) == nil {
				arguments := renamed.States[i].Arguments.Clone()
				arguments.Set(value.Str(name), arguments.Get(old))
				arguments.Delete(value.Str(old))
				renamed.States[i].Arguments = arguments
			}
		}
	}
	return &renamed
}
