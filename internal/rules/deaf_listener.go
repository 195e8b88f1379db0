package rules

import (
	"fmt"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
)

// DeafListener is a listen for a state that cannot react.
var DeafListener = &check.Rule{
	Name:        "deaf-listener",
	Severity:    check.Error,
	Explanation: "listen calls the module's mod_watch. Without one, the run fails whenever the other state changes; use onchanges.",
	Run:         findDeafListeners,
	Breaks:      true,
}

func findDeafListeners(r *check.Run) {
	for i := range r.States {
		state := &r.States[i]
		if value.Truthy(state.Arguments.Get("listen")) {
			checkListener(r, state, "listen", state.Module)
		}
		if listeners, isList := state.Arguments.Get("listen_in").(*value.List); isList {
			for _, listener := range listeners.Items {
				named, _ := listener.(*value.Dict)
				for module := range named.Names() {
					checkListener(r, state, "listen_in", module)
				}
			}
		}
	}
}

func checkListener(r *check.Run, state *fleet.State, argument, module string) {
	if r.Catalogue.HasModule(catalogue.State, module) && r.Catalogue.Lacks(catalogue.State, module+".mod_watch") {
		r.ReportState(state, argument, fmt.Sprintf("a %s state cannot listen, since its module has no mod_watch", module))
	}
}
