package highstate

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
)

// declare sorts a rendered SLS into its states, extensions and exclusions, and returns its includes.
// What is malformed is reported and left out.
func (l *loader) declare(u *unit, data *value.Dict) []slsEntry {
	u.states = data
	includes := l.takeIncludes(u)
	u.extensions, _ = data.Delete(value.Str(extendKey)).(*value.List)
	u.exclusions, _ = data.Delete(value.Str(excludeKey)).(*value.List)
	l.takeExtensions(u)
	l.takeExclusions(u)
	for _, id := range data.Keys() {
		if !l.declareID(u, id) {
			data.Delete(id)
		}
	}
	return includes
}

// take removes a key that is not an ID, and gives its value and its place.
func (u *unit) take(name string) (value.Value, place) {
	key := value.Str(name)
	v := u.states.Find(key)
	if v == nil {
		return nil, place{}
	}
	kept := place{u.states, key}.pair(key, v)
	u.states.Delete(key)
	return v, place{kept, key}
}

func (l *loader) takeIncludes(u *unit) []slsEntry {
	listed, at := u.take("include")
	if _, isList := listed.(*value.List); listed != nil && !isList {
		failure := u.addf(at.or(u.File.At(0)), "the include of '%s' is not a list", u.Name)
		if listed == value.None {
			failure.WithHint("nothing is listed under it: if a condition removes every item, put the include inside the condition too")
		}
	}
	var includes []slsEntry
	for _, name := range itemsOf(listed) {
		includes = append(includes, slsEntry{name, at})
	}
	return includes
}

func (l *loader) takeExclusions(u *unit) {
	listed, at := u.take("exclude")
	if list, isList := listed.(*value.List); isList {
		u.exclusions = appended(u.exclusions, list.Items...)
	} else if listed != nil {
		u.addf(at.or(u.File.At(0)), "the exclude of '%s' is not a list", u.Name)
	}
}

// takeExtensions lists each extended ID in a map of its own.
func (l *loader) takeExtensions(u *unit) {
	listed, at := u.take("extend")
	extended := dictOf(listed)
	if extended == nil {
		if listed != nil {
			u.addf(at.or(u.File.At(0)), "the extend of '%s' is not a map of IDs", u.Name)
		}
		return
	}
	u.extensions = appended(u.extensions)
	for id, v := range extended.All() {
		body, idPlace := dictOf(v), place{extended, id}
		if body == nil {
			u.addf(idPlace.or(u.File.At(0)), "the extension of '%s' is not a map of state modules", l.show(id))
			continue
		}
		l.stamp(u, body)
		if l.splitFunctions(u, idPlace, body, false) {
			u.extensions.Append(idPlace.pair(id, body))
		}
	}
}

func appended(list *value.List, items ...value.Value) *value.List {
	if list == nil {
		list = value.NewList()
	}
	list.Append(items...)
	return list
}

// declareID brings the states under an ID to their long form, and reports whether it could.
func (l *loader) declareID(u *unit, id value.Value) bool {
	at, declared := place{u.states, id}, u.states.Find(id)
	if !isText(id) && u.includers != nil {
		u.add(l.idNotText(u.posOf(id), id))
		return false
	}
	if module, function, isShort := splitFunction(declared); isShort {
		body := l.rt.NewDict(value.Plain)
		l.stamp(u, body)
		u.states.Replace(id, at.set(body, l.text(module), value.NewList(l.text(function))))
		return true
	}
	body := dictOf(declared)
	if body == nil {
		u.addf(u.posOf(id), "the ID '%s' is not followed by a map of states", l.show(id)).
			WithHint("under an ID goes a module and its function, such as pkg.installed")
		return false
	}
	defer l.stamp(u, body)
	return l.splitFunctions(u, at, body, true)
}

// stamp notes on an ID where it was declared.
func (l *loader) stamp(u *unit, body *value.Dict) {
	body.Reserve(2)
	if body.Get(slsKey) == nil {
		body.Set(l.text(slsKey), l.text(u.Name))
	}
	if body.Get(envKey) == nil {
		body.Set(l.text(envKey), l.text(u.Env))
	}
}

// splitFunction reads "module.function". Whatever follows a second dot is dropped.
func splitFunction(v value.Value) (module, function string, dotted bool) {
	module, rest, dotted := strings.Cut(textOf(v), ".")
	function, _, _ = strings.Cut(rest, ".")
	return module, function, dotted
}

// splitFunctions moves the function of each "module.function" key to the end of its arguments.
func (l *loader) splitFunctions(u *unit, id place, body *value.Dict, once bool) bool {
	var modules []string
	for _, key := range body.Keys() {
		at := place{body, key}
		if !isText(key) {
			u.addf(at.or(id.pos()), "'%s' under the ID '%s' is not a state module", l.show(key), l.show(id.key))
			return false
		}
		arguments, isList := body.Find(key).(*value.List)
		if !isList || strings.HasPrefix(textOf(key), "_") {
			continue
		}
		module, function, dotted := splitFunction(key)
		if dotted && once && slices.Contains(modules, module) {
			u.addf(at.or(id.pos()), "the ID '%s' has more than one state of the module '%s'", l.show(id.key), module).
				WithNote(body.PosOf(value.Str(module)), "the first is at").WithHint("give each an ID of its own, and the same name")
			return false
		}
		modules = append(modules, module)
		if dotted {
			at.set(body, l.text(module), arguments).Delete(key)
			arguments.AppendAt(l.text(function), body.OriginOf(value.Str(module)))
		}
	}
	return true
}

// number gives the next orders to the states of an SLS that have none.
func (l *loader) number(u *unit) {
	if !value.Truthy(l.optionOr("state_auto_order", value.Bool(true))) {
		return
	}
	order := l.text("order")
	for _, body := range u.states.All() {
		for module, listed := range modulesOf(body) {
			arguments, isList := listed.(*value.List)
			if isList && !strings.HasPrefix(textOf(module), "_") && !slices.ContainsFunc(arguments.Items, isOrder) {
				arguments.Append(place{}.pair(order, value.Int(l.nextOrder)))
				l.nextOrder++
			}
		}
	}
}

func isOrder(argument value.Value) bool {
	key, _ := firstPair(argument)
	return textOf(key) == "order"
}
