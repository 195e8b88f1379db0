package highstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// answer is what can be told of a real run without the minion.
type answer uint8

const (
	no answer = iota
	perhaps
	yes
)

func answerOf(known bool) answer {
	if known {
		return yes
	}
	return no
}

// effect is what a state does in a real run. One that we do not follow is taken to succeed.
type effect struct {
	changes answer
	// failure is the ID of the state that failed: this one, or one that it needs.
	failure  string
	fromEdit bool // that state is an edit
	certain  bool // the state is an edit that was carried out, on a file whose text is sure
}

// gate is whether a state's function is called.
type gate struct {
	open   answer
	reason string // why it is not, or may not be
	effect effect // where it is not
	// certain is set if it waits for a change or a failure of edits alone, whose effects are certain.
	certain bool
}

// effects follows what the states of a run do to each other.
type effects struct {
	targets
	known  map[*step]effect
	halted *effect // of a state with failhard
}

func (r *Result) newEffects() *effects {
	ordered := r.runOrder().chunks
	return &effects{targets: r.newTargets(ordered), known: make(map[*step]effect, len(ordered))}
}

func (e *effects) record(s *step, result effect) {
	e.known[s] = result
	if result.fromEdit && e.halted == nil && value.Truthy(cmp.Or(s.Data.Get("failhard"), e.option("failhard"))) {
		e.halted = &result
	}
}

func (e *effects) gateOf(s *step) gate {
	if e.halted != nil {
		return gate{open: no, reason: "the run ends when '" + e.halted.failure + "' fails", effect: *e.halted}
	}
	requisites, _ := e.requisitesOf(s) // RunOrder reports one that is malformed
	awaited := map[string][]effect{}
	for _, q := range requisites {
		if len(q.group.steps) == 0 && !q.null {
			return gate{open: no, reason: "its " + q.kind + " names no state", effect: effect{failure: s.ID}}
		}
		for _, other := range q.group.steps {
			awaited[q.kind] = append(awaited[q.kind], e.known[other])
		}
	}
	narrowest := gate{open: yes}
	for _, kind := range requisiteKinds {
		if len(awaited[kind]) == 0 {
			continue
		}
		if g := gateBy(kind, awaited[kind]); g.open < narrowest.open {
			narrowest = g
		}
	}
	for _, condition := range []string{"onlyif", "unless", "creates"} {
		if narrowest.open == yes && s.Data.Get(condition) != nil {
			narrowest = gate{open: perhaps, reason: "its " + condition + " depends on the minion"}
		}
	}
	return narrowest
}

// gateBy is the gate that the states named by one kind of requisite make.
func gateBy(kind string, awaited []effect) gate {
	family, form, _ := strings.Cut(kind, "_")
	failed := slices.DeleteFunc(slices.Clone(awaited), func(e effect) bool { return e.failure == "" })
	certain := !slices.ContainsFunc(awaited, func(e effect) bool { return !e.certain })
	switch {
	case family == "onfail":
		return gate{open: answerOf(len(failed) == len(awaited) || len(failed) > 0 && form != "all"), reason: "it runs only if another state fails", certain: certain}
	case len(failed) == len(awaited) || len(failed) > 0 && form != "any":
		cause := failed[max(0, slices.IndexFunc(failed, func(e effect) bool { return e.fromEdit }))]
		return gate{open: no, reason: "it needs '" + cause.failure + "', which fails", effect: effect{failure: cause.failure, fromEdit: cause.fromEdit}}
	case family == "onchanges":
		most := slices.MaxFunc(awaited, func(a, b effect) int { return cmp.Compare(a.changes, b.changes) })
		return gate{open: most.changes, reason: "it runs only if another state makes changes", certain: certain}
	case family == "prereq":
		return gate{open: perhaps, reason: "it runs only if another state would make changes"}
	}
	return gate{open: yes}
}

// presumedEffect is that of a state which we do not carry out.
func presumedEffect(c *Chunk) effect {
	switch c.Call() {
	case "cmd.run", "cmd.script", "test.succeed_with_changes":
		return effect{changes: yes}
	case "test.nop", "test.succeed_without_changes", "test.show_notification", "file.accumulated":
		return effect{changes: no}
	case "test.fail_with_changes", "test.fail_without_changes":
		return effect{failure: c.ID}
	}
	return effect{changes: perhaps}
}
