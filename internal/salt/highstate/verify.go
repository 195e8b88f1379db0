package highstate

import (
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// state is one module under one ID.
type state struct {
	id, module value.Value
	body       *value.Dict
}

func (s state) arguments() []value.Value { return itemsOf(s.body.Find(s.module)) }

func (r *Result) posOfState(s state) source.Pos { return place{s.body, s.module}.or(r.posOfID(s.id)) }

// verifier makes Salt's checks on the shape of states.
type verifier struct {
	*Result
	problems
	// waits has, for each ID, only the last list of requisites that was read. That is all that
	// Salt compares at this stage, so it finds only some of the cycles between two states.
	waits map[value.Value]*waiting
}

type waiting struct {
	module  string
	targets map[value.Value]value.Value // the requisites, by the ID or name that each gives
}

func (r *Result) verify(high *value.Dict) error {
	v := &verifier{Result: r, waits: map[value.Value]*waiting{}}
	for id, body := range high.All() {
		if isInternal(id) {
			continue
		}
		if !isText(id) {
			v.add(r.idNotText(r.posOfID(id), id))
		}
		for module, arguments := range modulesOf(body) {
			if v.full() {
				return v.err()
			}
			v.checkState(state{id, module, dictOf(body)}, arguments)
		}
	}
	return v.err()
}

func (j *job) idNotText(pos source.Pos, id value.Value) error {
	cause := value.TypeError.New("the ID '%s' is not a string, but of type %s", j.show(id), id.Type()).About(id)
	return source.Place(pos, cause).WithHint("put it in quotes").WithKind(source.InvalidState)
}

func (v *verifier) checkState(s state, listed value.Value) {
	module := textOf(s.module)
	if listed == value.None {
		v.addf(v.posOfState(s), "'%s' under the ID '%s' has a trailing colon but no arguments", module, v.show(s.id)).
			WithHint("leave out the colon, or write [] after it")
		return
	}
	if _, isList := listed.(*value.List); !isList {
		v.addf(v.posOfState(s), "the arguments of '%s' under the ID '%s' are not a list", module, v.show(s.id)).
			WithHint("begin each argument with a dash")
		return
	}
	var functions []value.Value
	if _, function, dotted := splitFunction(s.module); dotted {
		functions = append(functions, value.Str(function))
	}
	for _, argument := range itemsOf(listed) {
		if isText(argument) {
			functions = append(functions, argument)
		} else if dictOf(argument) != nil {
			v.checkArgument(s, dictOf(argument))
		}
	}
	v.checkFunctions(s, functions)
}

func (v *verifier) checkFunctions(s state, functions []value.Value) {
	at, module := place{s.body, s.module}, textOf(s.module)
	for _, function := range functions {
		if strings.Contains(strings.TrimFunc(textOf(function), value.IsSpace), " ") {
			v.addf(at.posOfItem(function), "the function '%s' of the ID '%s' has whitespace", textOf(function), v.show(s.id)).
				WithHint("if it is an argument, it is missing a colon")
			return
		}
	}
	switch {
	case len(functions) > 1:
		v.addf(at.posOfItem(functions[0]), "too many functions for '%s' under the ID '%s': '%s' and '%s'", module, v.show(s.id), textOf(functions[0]), textOf(functions[1])).
			WithHint("an argument needs a colon and a space after its name")
	case len(functions) > 0:
	case module != "require" && module != "watch":
		v.add(v.noFunction(s))
	case v.rt.States.Requisites.StrictShape:
		v.add(v.noFunction(s).WithHint("a requisite is an argument of a state: indent it under the state, and begin it with a dash"))
	}
}

func (v *verifier) noFunction(s state) *source.Error {
	return source.Errorf(v.posOfState(s), "no function is declared for '%s' under the ID '%s'", textOf(s.module), v.show(s.id)).WithKind(source.NoFunction)
}

// checksShape reports whether a kind of requisite is checked before the run.
func (v *verifier) checksShape(kind string) bool {
	if v.rt.States.Requisites.StrictShape {
		return v.accumulates(kind)
	}
	return kind == "require" || kind == "watch" || kind == "prereq" || kind == "onchanges"
}

func (v *verifier) checkArgument(s state, argument *value.Dict) {
	key, given := firstPair(argument)
	at, kind := place{argument, key}, textOf(key)
	_, isList := given.(*value.List)
	switch {
	case key == nil:
		v.addf(v.posOfState(s), "an argument of the ID '%s' is an empty map", v.show(s.id))
	case kind == "names" && !isList:
		v.addf(at.or(v.posOfState(s)), "the names of the ID '%s' is not a list", v.show(s.id))
	case !v.checksShape(kind):
	case !isList:
		v.add(unlistedRequisite(at.or(v.posOfState(s)), kind, v.show(s.id)))
	default:
		v.checkRequisites(s, argument)
	}
}

func (v *verifier) checkRequisites(s state, argument *value.Dict) {
	key, given := firstPair(argument)
	at, kind := place{argument, key}, textOf(key)
	v.waits[mapKey(s.id)] = &waiting{module: textOf(s.module), targets: map[value.Value]value.Value{}}
	for _, requisite := range itemsOf(given) {
		v.checkRequisite(s, at, requisite)
	}
	if argument.Len() > 1 {
		extra := argument.Keys()[1]
		v.addf(argument.PosOf(extra), "'%s' shares one item with the %s of the ID '%s'", v.show(extra), kind, v.show(s.id)).
			WithHint("begin each argument with a dash of its own")
	}
}

func (v *verifier) checkRequisite(s state, list place, requisite value.Value) {
	module, target := requisiteParts(requisite)
	switch {
	case !isText(module):
		v.add(v.malformedRequisite(list, requisite))
	case dictOf(requisite).Len() > 1 && v.rt.States.Requisites.StrictShape:
		v.add(v.malformedRequisite(list, requisite).WithHint("give each target a dash of its own"))
	case strings.Contains(textOf(module), "."):
		v.add(dottedRequisite(list.posOfItem(requisite), module))
	case !isScalar(target):
		v.addf(list.posOfItem(requisite), "illegal requisite: '%s' is followed by a %s", textOf(module), target.Type()).
			WithHint("name one state in each requisite")
	case !v.rt.States.Requisites.Graph:
		v.waits[mapKey(s.id)].targets[mapKey(target)] = requisite
		other := v.waits[mapKey(target)]
		if other == nil || other.module != textOf(module) {
			return
		}
		back := other.targets[mapKey(s.id)]
		if backModule, _ := requisiteParts(back); textOf(backModule) != textOf(s.module) {
			return
		}
		cycle := &RequisiteCycleError{IDs: []string{v.show(s.id)}}
		err := source.Place(list.posOfItem(requisite), cycle)
		if mapKey(target) != mapKey(s.id) {
			cycle.IDs = append(cycle.IDs, v.show(target))
			err = err.WithNote(placeOf(back).pos(), "'%s' waits for '%s' at", v.show(target), v.show(s.id))
		}
		v.add(err)
	}
}

// anyModule is the module of a requisite that gives only an ID or a name.
const anyModule = "id"

// requisiteParts reads "module: target" or a bare target. The module is nil for anything else.
func requisiteParts(requisite value.Value) (module, target value.Value) {
	if isText(requisite) {
		return value.Str(anyModule), requisite
	}
	return firstPair(requisite)
}

func (j *job) malformedRequisite(list place, requisite value.Value) *source.Error {
	return source.Errorf(list.posOfItem(requisite), "the requisite '%s' is neither an ID nor 'module: ID'", j.show(requisite)).
		WithKind(source.MalformedRequisite)
}

func unlistedRequisite(pos source.Pos, kind, id string) error {
	return source.Errorf(pos, "the %s of the ID '%s' is not a list", kind, id).WithKind(source.MalformedRequisite)
}

func dottedRequisite(pos source.Pos, module value.Value) error {
	plain, _, _ := splitFunction(module)
	return source.Errorf(pos, "invalid requisite type '%s': it must not contain a dot", textOf(module)).
		WithHint("did you mean \"" + plain + "\"?").WithKind(source.MalformedRequisite)
}
