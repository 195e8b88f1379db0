package highstate

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// lowering turns a private copy of the high data into chunks.
type lowering struct {
	*Result
	problems
	high *value.Dict
	// holders lists the IDs that may have an argument of some value under some module. It is built when first needed.
	holders map[moduleArgument][]value.Value
}

type moduleArgument struct {
	module string
	value  value.Value
}

// soleValue is the value of an argument that has one key, or nil.
func soleValue(argument value.Value) value.Value {
	if _, v := firstPair(argument); dictOf(argument).Len() == 1 {
		return v
	}
	return nil
}

func (l *lowering) noteHolder(id, module value.Value, arguments ...value.Value) {
	for _, argument := range arguments {
		if v := soleValue(argument); l.holders != nil && v != nil && isScalar(v) {
			key := moduleArgument{textOf(module), mapKey(v)}
			l.holders[key] = append(l.holders[key], id)
		}
	}
}

// find lists the IDs that name stands for under a module: itself, or else those with any argument
// of that value. If strict, an ID without the module does not count.
func (l *lowering) find(name, module value.Value, strict bool) []value.Value {
	if body := l.high.Find(name); body != nil && (!strict || dictOf(body).Find(module) != nil) {
		return []value.Value{name}
	}
	if l.holders == nil {
		l.holders = map[moduleArgument][]value.Value{}
		for id, body := range l.high.All() {
			for module, arguments := range modulesOf(body) {
				l.noteHolder(id, module, itemsOf(arguments)...)
			}
		}
	}
	var ids []value.Value
	checked := map[value.Value]bool{}
	for _, id := range l.holders[moduleArgument{textOf(module), mapKey(name)}] {
		for _, argument := range itemsOf(dictOf(l.high.Find(id)).Find(module)) {
			if !checked[mapKey(id)] && mapKey(soleValue(argument)) == mapKey(name) {
				ids = append(ids, id)
			}
		}
		checked[mapKey(id)] = true
	}
	return ids
}

// applyExtensions carries out each SLS's extend.
func (l *lowering) applyExtensions() {
	for _, extension := range itemsOf(l.high.Delete(value.Str(extendKey))) {
		for name, body := range dictOf(extension).All() {
			target := place{dictOf(extension), name}
			changes := l.changesOf(target, dictOf(body))
			id := l.extend(target, dictOf(body), l.rt.States.ExtendNeedsModule, MissingRequisiteError{Kind: "extend"})
			l.noteChanges(id, changes)
		}
	}
}

// extend lays body over the state that target names, and returns its ID, or nil. The cause describes a failure to find it.
func (l *lowering) extend(target place, body *value.Dict, strict bool, cause MissingRequisiteError) value.Value {
	module := firstModule(body)
	if module == nil {
		if l.rt.States.Requisites.ModuleMustMatch || l.high.Find(target.key) == nil {
			l.addf(target.pos(), "the extension of '%s' has no state module", l.show(target.key))
		}
		return nil
	}
	ids := l.find(target.key, module, strict)
	if len(ids) != 1 {
		cause.Module, cause.Target = textOf(module), l.show(target.key)
		l.add(l.unextendable(target.pos(), &cause, ids))
		return nil
	}
	extended := dictOf(l.high.Find(ids[0]))
	if extended == nil || l.rt.States.ExcludeDropsExtensions && l.excludesByName(body.Get(slsKey)) {
		return nil
	}
	for module, listed := range modulesOf(body) {
		if extended.Find(module) == nil {
			place{body, module}.set(extended, module, listed)
		} else if err := l.extendState(extended.Find(module), listed); err != nil {
			l.add(source.Place(place{body, module}.or(target.pos()), err))
		}
		l.noteHolder(ids[0], module, itemsOf(listed)...)
	}
	return ids[0]
}

func (l *lowering) unextendable(pos source.Pos, cause *MissingRequisiteError, ids []value.Value) error {
	if len(ids) == 0 {
		return l.missing(pos, cause, cause.Target, l.high.Names(), "is the SLS that declares it included?")
	}
	return source.Errorf(pos, "cannot extend '%s': it is no ID, and %d %s states have it as an argument", cause.Target, len(ids), cause.Module).
		WithNote(l.posOfID(ids[0]), "one is at").WithNote(l.posOfID(ids[1]), "another is at").WithHint("name the state by its ID")
}

func (l *lowering) extendState(existing, listed value.Value) error {
	additions, err := l.rt.Collect(listed)
	if err != nil {
		return value.TypeError.New("the arguments of an extension are not a list")
	}
	arguments, isList := existing.(*value.List)
	if !isList {
		return nil // the checks that follow report it
	}
	for i, addition := range additions {
		if err := l.extendArguments(arguments, addition, listOf(listed).OriginAt(i)); err != nil {
			return err
		}
	}
	return nil
}

// extendArguments replaces the function or the arguments of the same name. Requisites add up.
func (l *lowering) extendArguments(arguments *value.List, addition value.Value, origin source.Origin) error {
	key, added := firstPair(addition)
	merged := false
	for i, argument := range arguments.Items {
		existingKey, existing := firstPair(argument)
		same := key != nil && mapKey(key) == mapKey(existingKey)
		switch {
		case same && l.accumulates(textOf(key)):
			requisites, isList := existing.(*value.List)
			more, err := l.rt.Collect(added)
			if !isList || err != nil {
				return value.TypeError.New("cannot add to a %s that is not a list", textOf(key))
			}
			if err := l.rt.Budget.AllowItems(len(requisites.Items) + len(more)); err != nil {
				return err
			}
			for i, requisite := range more {
				requisites.AppendAt(requisite, cmp.Or(listOf(added).OriginAt(i), placeOf(addition).origin()))
			}
			merged = true
		case same || isText(addition) && isText(argument):
			arguments.SetAt(i, addition, origin)
			merged = true
		case textOf(key) == "name" && textOf(existingKey) == "names":
			arguments.SetAt(i, addition, origin)
		}
	}
	if !merged {
		arguments.AppendAt(addition, origin)
	}
	return nil
}

// accumulates reports whether an argument is a requisite, which an extension adds to.
func (j *job) accumulates(name string) bool {
	switch name {
	case "require", "watch", "onchanges", "onfail", "onfail_stop", "prereq", "prerequired", "listen":
		return true
	case "require_any", "watch_any", "onchanges_any", "onfail_any":
		return j.rt.States.Requisites.AnyForms
	}
	return name == "onfail_all" && j.rt.States.Requisites.OnfailAll
}

func (j *job) isRequisite(name string) bool { return j.accumulates(name) || isReversed(name) }

func (l *lowering) excludesByName(sls value.Value) bool {
	return sls != nil && slices.ContainsFunc(itemsOf(l.high.Get(excludeKey)), func(exclusion value.Value) bool {
		return exclusion == sls || dictOf(exclusion).Get("sls") == sls
	})
}

// applyExclusions removes the states that any SLS excludes, by ID or by a glob on their SLS.
func (l *lowering) applyExclusions() {
	exclusions := itemsOf(l.high.Delete(value.Str(excludeKey)))
	if len(exclusions) == 0 {
		return
	}
	ids := l.high.Keys()
	var bySLS globIndex
	for i, id := range ids {
		if sls := textOf(dictOf(l.high.Find(id)).Get(slsKey)); sls != "" && !isInternal(id) {
			bySLS.add(sls, i)
		}
	}
	for _, exclusion := range exclusions {
		kind, target := value.Value(value.Str("sls")), exclusion
		if !isText(exclusion) {
			kind, target = firstPair(exclusion)
		}
		switch kind := textOf(kind); {
		case dictOf(exclusion).Len() > 1:
		case kind == "id" && isScalar(target):
			l.high.Delete(target)
		case kind == "sls" && isText(target):
			for _, i := range bySLS.matching(textOf(target)) {
				l.high.Delete(ids[i])
			}
		case kind == "id" || kind == "sls":
			l.addf(placeOf(exclusion).pos(), "the excluded %s '%s' is not a name", kind, l.show(target))
		}
	}
}
