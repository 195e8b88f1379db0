package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
	"github.com/saltrender/saltrender/internal/source"
)

// CallFault is a fault of a call that a state, a template or a reaction makes.
type CallFault struct {
	*catalogue.Fault
	Pos     source.Pos
	State   *fleet.State // nil if no state makes the call
	OfState bool         // the function is that of a state, or one that a state names
	Repairs []Repair
}

// Advice is the first line of the fault's hint.
func (f *CallFault) Advice() string {
	advice, _, _ := strings.Cut(f.Hint(), "\n")
	return advice
}

// CallFaults lists what the catalogue finds wrong with the run's states, with the functions
// that they name, and with the calls that mocks stand in for.
func (r *Run) CallFaults() []CallFault {
	if r.callsChecked || r.Catalogue == nil {
		return r.callFaults
	}
	r.callsChecked = true
	for i := range r.States {
		r.checkState(&r.States[i])
	}
	for _, call := range r.HostCalls {
		for _, fault := range r.Catalogue.Check(catalogue.Execution, call.Function, call.Positional, call.Keywords) {
			// A mock is the user's word that a module is there.
			if fault.Problem != catalogue.UnknownModule && strings.Contains(call.Function, ".") && !isGuarded(call.Pos.File, fault) {
				r.callFaults = append(r.callFaults, CallFault{Fault: fault, Pos: call.Pos})
			}
		}
	}
	return r.callFaults
}

func (r *Run) note(state *fleet.State, argument string, faults []*catalogue.Fault) {
	for _, fault := range faults {
		r.callFaults = append(r.callFaults, CallFault{Fault: fault, State: state, OfState: true, Pos: state.PosOf(cmp.Or(argument, fault.Argument))})
	}
}

// isState is false for what only looks like one: a reaction, a Thorium formula, a target of some other top file, or data such as a sample pillar.
func (r *Run) isState(state *fleet.State) bool {
	if _, isClient := kindOfClient(state.Module); isClient && (state.Module != "cmd" || r.Catalogue.HasModule(catalogue.Execution, state.Function) && r.Catalogue.Lacks(catalogue.State, state.Call())) {
		return false
	}
	if state.ID == "mine_functions" || strings.Contains(state.SLS, "thorium") {
		return false
	}
	return !strings.HasSuffix(state.SLS, "_top") && !slices.ContainsFunc(r.Failures, func(f fleet.Failure) bool {
		return f.SLS == state.SLS && source.KindOf(f.Err) == source.InvalidState
	})
}

func (r *Run) checkState(state *fleet.State) {
	if !r.isState(state) {
		return
	}
	r.note(state, "", r.Catalogue.CheckState(state.Call(), namesBut(state.Arguments, "__env__")))
	r.checkConditions(state)
	if strings.HasPrefix(state.Name, "__slot__:") {
		return
	}
	switch state.Call() {
	case "module.run", "module.wait", "module.watch":
		r.checkModuleRun(state)
	case "salt.function":
		r.checkSaltFunction(state)
	case "salt.runner":
		r.checkOnMaster(state, catalogue.Runner)
	case "salt.wheel":
		r.checkOnMaster(state, catalogue.Wheel)
	}
}

// checkConditions takes the functions that unless and onlyif name with fun.
func (r *Run) checkConditions(state *fleet.State) {
	for _, argument := range []string{"onlyif", "unless"} {
		for member := range value.Members(state.Arguments.Get(argument)) {
			call, _ := member.Value.(*value.Dict)
			function, named := value.AsString(call.Get("fun"))
			if !named {
				continue
			}
			positional, _ := call.Get("args").(*value.List)
			if positional == nil && call.Get("args") != nil {
				continue
			}
			keywords := namesBut(call, "fun", "args", "get_return")
			r.note(state, argument, r.Catalogue.Check(catalogue.Execution, function, len(cmp.Or(positional, value.NewList()).Items), keywords))
		}
	}
}

func namesBut(arguments *value.Dict, others ...string) []string {
	names := slices.AppendSeq(make([]string, 0, arguments.Len()), arguments.Names())
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(others, name) })
}

// checkModuleRun takes both forms: the function as the state's name, and functions as arguments with lists of their own.
func (r *Run) checkModuleRun(state *fleet.State) {
	var functions, others []string
	for name := range state.Arguments.Names() {
		if strings.Contains(name, ".") {
			functions = append(functions, name)
		} else if name != "name" && !r.Catalogue.IsStateKeyword(name) {
			others = append(others, name)
		}
	}
	if functions == nil || others != nil && !r.Dialect.Calls.OldModuleRun {
		r.note(state, "name", r.Catalogue.CheckNamedRun(state.Name, others))
		return
	}
	for _, key := range functions {
		function, _, _ := strings.Cut(key, ":") // what follows only tells two calls apart
		listed, isList := state.Arguments.Get(key).(*value.List)
		if state.Arguments.Get(key) == value.None {
			listed = value.NewList()
		} else if !isList {
			r.note(state, key, r.Catalogue.CheckName(catalogue.Execution, function))
			continue
		}
		positional, keywords := 0, []string(nil)
		for _, item := range listed.Items {
			if named, isMap := item.(*value.Dict); isMap {
				keywords = slices.AppendSeq(keywords, named.Names())
			} else {
				positional++
			}
		}
		r.note(state, key, slices.DeleteFunc(r.Catalogue.Check(catalogue.Execution, function, positional, keywords),
			// Salt moves some keywords into the positions, so it is not Python's rule that counts those.
			func(fault *catalogue.Fault) bool { return fault.Problem == catalogue.SurplusArgument }))
	}
}
