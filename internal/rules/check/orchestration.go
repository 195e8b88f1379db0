package check

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/catalogue"
)

// sentCall is a call that an orchestration or a reaction sends to minions or to the master.
type sentCall struct {
	kind       catalogue.Kind
	function   string
	positional int
	keywords   []string
	open       bool // it may have other arguments than these
}

// take adds what arg and kwarg give, either of which may be nil.
func (c *sentCall) take(arg, kwarg value.Value) {
	if list, isList := arg.(*value.List); isList && !slices.ContainsFunc(list.Items, mayBeKeyword) {
		c.positional = len(list.Items)
	} else if !value.IsNone(arg) {
		c.open = true
	}
	if named, isMap := kwarg.(*value.Dict); isMap {
		c.keywords = slices.AppendSeq(c.keywords, named.Names())
	} else if !value.IsNone(kwarg) {
		c.open = true
	}
}

// mayBeKeyword is true of an item of arg such as refresh=True, which Salt reads as it does a command line.
func mayBeKeyword(item value.Value) bool {
	text, _ := value.AsString(item)
	_, isMap := item.(*value.Dict)
	return isMap || strings.Contains(text, "=")
}

func (c *sentCall) faults(known *catalogue.Catalogue) []*catalogue.Fault {
	return slices.DeleteFunc(known.Check(c.kind, c.function, c.positional, c.keywords), func(fault *catalogue.Fault) bool {
		// Salt gives a runner its saltenv.
		return fault.Problem == catalogue.MissingArgument && (c.open || fault.Argument == "saltenv")
	})
}

func (r *Run) checkSaltFunction(state *fleet.State) {
	if value.Truthy(state.Arguments.Get("ssh")) {
		return // salt-ssh has functions of its own
	}
	call := sentCall{kind: catalogue.Execution, function: state.Name}
	call.take(state.Arguments.Get("arg"), state.Arguments.Get("kwarg"))
	r.noteSent(state, &call)
}

// checkOnMaster takes salt.runner and salt.wheel, which pass on the arguments that the state system leaves them.
func (r *Run) checkOnMaster(state *fleet.State, kind catalogue.Kind) {
	call := sentCall{kind: kind, function: state.Name}
	call.keywords = slices.DeleteFunc(namesBut(state.Arguments, "name", "arg", "kwarg", "jid"), r.Catalogue.IsStateKeyword)
	call.take(state.Arguments.Get("arg"), state.Arguments.Get("kwarg"))
	r.noteSent(state, &call)
}

// noteSent puts each fault at the argument of the state that has it.
func (r *Run) noteSent(state *fleet.State, call *sentCall) {
	for _, fault := range call.faults(r.Catalogue) {
		argument := "name"
		if kwarg, _ := state.Arguments.Get("kwarg").(*value.Dict); kwarg.Get(fault.Argument) != nil {
			argument = "kwarg"
		} else if state.Arguments.Get(fault.Argument) != nil {
			argument = fault.Argument
		}
		r.note(state, argument, []*catalogue.Fault{fault})
	}
}
