package highstate

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// reverser turns the requisites that act on another state (the _in forms, use and prereq) into
// extensions, which are applied together once all have been read.
type reverser struct {
	*lowering
	pending *value.Dict // an *extension for each ID or name, in Python 2's order where that applies
	made    int

	// Built when first needed.
	named map[value.Value]state
	last  state
	bySLS map[string][]state
}

// extension is what is to be added to one ID, and the first requisite that asked for it.
type extension struct {
	body    *value.Dict
	place   place
	cause   MissingRequisiteError
	changes []Change // in a traced run, every requisite that did
}

func (*extension) Type() string { return "extension" }

// reversal is one item of a requisite that is being turned round.
type reversal struct {
	from  state
	kind  string
	place place
}

func isReversed(name string) bool {
	switch name {
	case "require_in", "watch_in", "onfail_in", "onchanges_in", "use", "use_in", "prereq", "prereq_in":
		return true
	}
	return false
}

// reverses reports whether a requisite is to be turned round. A graph links a prereq by itself.
func (j *job) reverses(kind string) bool {
	return isReversed(kind) && !j.disabled(kind) && (kind != "prereq" || !j.rt.States.Requisites.Graph)
}

func (l *lowering) reverseRequisites() {
	l.holders = nil
	r := &reverser{lowering: l, pending: l.rt.NewDict(value.Plain)}
	for id, body := range l.high.All() {
		for module, arguments := range modulesOf(body) {
			from := state{id, module, dictOf(body)}
			for _, argument := range itemsOf(arguments) {
				if key, listed := firstPair(argument); l.reverses(textOf(key)) {
					if err := r.reverse(&from, placeOf(argument), listed); err != nil {
						l.add(source.Place(placeOf(argument).or(l.posOfID(id)), err))
					}
				}
			}
		}
	}
	for name, v := range r.pending.All() {
		e := v.(*extension)
		id := l.extend(place{e.place.pair(name, e.body), name}, e.body, l.rt.States.Requisites.ModuleMustMatch, e.cause)
		l.noteChanges(id, e.changes)
	}
}

func (r *reverser) reverse(from *state, list place, listed value.Value) error {
	kind := textOf(list.key)
	for module, name := range dictOf(listed).All() {
		at := place{dictOf(listed), module}
		if err := r.checkTarget(at, module, name); err != nil {
			return err
		}
		r.pointBack(reversal{*from, kind, at}, state{id: name, module: module}, nil)
	}
	// Salt never clears this list between items, so each item acts again on the earlier targets.
	var targets []state
	for _, item := range itemsOf(listed) {
		target, at, err := r.target(from, list, item)
		switch {
		case err != nil:
			return err
		case target.module == nil:
			continue
		case textOf(target.module) == "sls":
			targets = r.statesIn(textOf(target.id))
		default:
			targets = append(targets, target)
		}
		r.made += len(targets)
		if err := r.rt.Budget.AllowItems(r.made); err != nil {
			return err
		}
		r.actOn(reversal{*from, kind, at}, targets)
	}
	return nil
}

func (r *reverser) checkTarget(at place, module, name value.Value) error {
	switch {
	case !isText(module) || !isScalar(name):
		return source.Errorf(at.pos(), "illegal requisite: '%s: %s' does not name one state", r.show(module), r.show(name))
	case strings.Contains(textOf(module), "."):
		return dottedRequisite(at.pos(), module)
	}
	return nil
}

// target reads one item of a requisite. Its module is nil if Salt passes over the item.
func (r *reverser) target(from *state, list place, item value.Value) (state, place, error) {
	if dictOf(item) != nil {
		module, name := firstPair(item)
		if module == nil {
			return state{}, list, nil
		}
		return state{id: name, module: module}, placeOf(item), r.checkTarget(placeOf(item), module, name)
	}
	switch {
	case !r.rt.States.Requisites.BareTargets:
		return state{}, list, nil
	case !isScalar(item):
		return state{}, list, r.malformedRequisite(list, item)
	case r.high.Find(item) != nil:
		return state{id: item, module: firstModule(r.high.Find(item))}, list, nil
	case len(itemsOf(r.high.Get(excludeKey))) > 0:
		return state{}, list, source.Errorf(list.posOfItem(item), "'%s' is not an ID, and Salt cannot search for a bare name while any SLS has an exclude", r.show(item)).
			WithHint("write the requisite as 'module: name'")
	}
	r.index()
	if r.rt.States.Requisites.BareNameLeaksModule {
		from.module = r.last.module
	}
	return r.named[mapKey(item)], list, nil
}

// index notes the first state with each name, the last state of all, and the states of each SLS.
func (r *reverser) index() {
	if r.named != nil {
		return
	}
	r.named, r.bySLS = map[value.Value]state{}, map[string][]state{}
	for id, body := range r.high.All() {
		for module, arguments := range modulesOf(body) {
			s, sls := state{id, module, dictOf(body)}, textOf(dictOf(body).Get(slsKey))
			r.last, r.bySLS[sls] = s, append(r.bySLS[sls], s)
			for _, argument := range itemsOf(arguments) {
				if name := dictOf(argument).Get("name"); name != nil && r.named[mapKey(name)].id == nil {
					r.named[mapKey(name)] = s
				}
			}
		}
	}
}

func (r *reverser) statesIn(sls string) []state {
	r.index()
	return slices.Clip(r.bySLS[sls])
}

// manyTargets is the number of targets from which they share one requisite, to save memory.
// Below it each has its own, so that YAML output shows no aliases.
const manyTargets = 64

func (r *reverser) actOn(v reversal, targets []state) {
	var shared *value.Dict
	if len(targets) >= manyTargets {
		shared = v.place.pair(v.from.module, v.from.id)
	}
	for _, target := range targets {
		switch v.kind {
		case "prereq", "use", "use_in":
			for _, id := range r.find(target.id, target.module, r.rt.States.Requisites.ModuleMustMatch) {
				r.actOnFound(v, state{id, target.module, dictOf(r.high.Find(id))})
			}
		case "prereq_in":
			if !r.rt.States.Requisites.Graph {
				r.prerequire(v, v.from, target)
			}
			fallthrough
		default:
			r.pointBack(v, target, shared)
		}
	}
}

func (r *reverser) actOnFound(v reversal, found state) {
	switch v.kind {
	case "prereq":
		r.prerequire(v, found, v.from)
	case "use":
		r.lend(v, found, v.from)
	default:
		r.lend(v, v.from, found)
	}
}

// additions is the list of arguments that are to be added to a state.
func (r *reverser) additions(v reversal, to state) (*value.List, *value.Dict) {
	e, known := r.pending.Find(to.id).(*extension)
	if !known {
		e = &extension{body: &value.Dict{}, place: v.place, cause: MissingRequisiteError{ID: r.show(v.from.id), Kind: v.kind}}
		r.pending.Set(to.id, e)
	}
	if r.tracing() {
		e.changes = append(e.changes, Change{Kind: v.kind, By: r.show(v.from.id), Pos: v.place.pos(), module: textOf(to.module)})
	}
	list, known := e.body.Find(to.module).(*value.List)
	if !known {
		list = value.NewList()
		e.body.Set(to.module, list)
	}
	return list, e.body
}

// pointBack gives the target the plain form of the requisite, naming the state that had it.
func (r *reverser) pointBack(v reversal, target state, requisite *value.Dict) {
	if requisite == nil {
		requisite = v.place.pair(v.from.module, v.from.id)
	}
	additions, body := r.additions(v, target)
	body.Set(value.Str(slsKey), v.from.body.Get(slsKey))
	plain := strings.TrimSuffix(v.kind, "_in")
	for _, addition := range additions.Items {
		if requisites, exists := dictOf(addition).Get(plain).(*value.List); exists {
			requisites.Append(requisite)
			return
		}
	}
	additions.Append(v.place.pair(r.text(plain), value.NewList(requisite)))
}

// prerequire notes on a state that another must be tried before it.
func (r *reverser) prerequire(v reversal, later, earlier state) {
	additions, _ := r.additions(v, later)
	additions.Append(v.place.pair(r.text("prerequired"), value.NewList(v.place.pair(earlier.module, earlier.id))))
}

// lend gives the borrower each of the lender's arguments that it lacks, except names and most requisites.
func (r *reverser) lend(v reversal, lender, borrower state) {
	if lender.body.Find(lender.module) == nil {
		r.add(source.Place(v.place.pos(), &MissingRequisiteError{r.show(v.from.id), v.kind, textOf(lender.module), r.show(lender.id)}))
		return
	}
	additions, _ := r.additions(v, borrower)
	kept := map[value.Value]bool{}
	for _, argument := range borrower.arguments() {
		if key, _ := firstPair(argument); soleValue(argument) != nil {
			kept[mapKey(key)] = true
		}
	}
	for _, argument := range lender.arguments() {
		key, _ := firstPair(argument)
		switch textOf(key) {
		case "name", "names", "require", "watch", "onfail", "onfail_stop", "onchanges":
		default:
			if soleValue(argument) != nil && !kept[mapKey(key)] && !isReversed(textOf(key)) {
				additions.Append(argument)
			}
		}
	}
}
