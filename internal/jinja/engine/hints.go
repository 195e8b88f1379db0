package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// releaseHint names a release whose library has what this one's lacks.
func releaseHint(rt *value.Runtime, has func(*value.Library) bool) string {
	for _, d := range dialect.All {
		if rt.Env.Library.Of != nil && d.Release.Salt != rt.Release.Salt && has(rt.Env.Library.Of(d)) {
			return fmt.Sprintf("Salt %s has it, but not Salt %s", d.Release.Salt, rt.Release.Salt)
		}
	}
	return ""
}

// pythonHint is for a variable named like something that Python or JSON has, and Jinja lacks.
func pythonHint(name string) string {
	switch name {
	case "null", "nil":
		return "write none"
	case "enumerate":
		return "a loop counts its passes in loop.index0"
	case "isinstance", "type":
		return "use a test, such as 'is string', 'is mapping' or 'is number'"
	case "len", "str", "sorted", "reversed", "int", "float", "list", "min", "max", "sum", "abs", "round", "zip":
		return "Python's functions are filters in Jinja: write value | " + jinjaName(name)
	}
	return ""
}

// jinjaName is Salt's name for a filter or a test that Python or Ansible calls something else.
func jinjaName(name string) string {
	switch name {
	case "len":
		return "length"
	case "str":
		return "string"
	case "sorted":
		return "sort"
	case "reversed":
		return "reverse"
	case "dict":
		return "mapping"
	case "bool":
		return "to_bool"
	case "to_yaml", "to_nice_yaml":
		return "yaml"
	case "to_json", "to_nice_json":
		return "json"
	case "from_yaml", "from_json":
		return strings.Replace(name, "from", "load", 1)
	case "b64encode", "b64decode":
		return strings.Replace(name, "b64", "base64_", 1)
	}
	return name
}

// unknownBuiltin is the failure of a filter or a test that does not exist.
func unknownBuiltin(rt *value.Runtime, e *syntax.Filter, class value.Class) error {
	kind, table := tableOf(rt.Env.Library, e)
	hint := releaseHint(rt, func(lib *value.Library) bool {
		_, other := tableOf(lib, e)
		return other[e.Name] != nil
	})
	switch {
	case hint != "":
	case table[jinjaName(e.Name)] != nil:
		hint = fmt.Sprintf("did you mean %q?", jinjaName(e.Name))
	case slices.ContainsFunc([]value.Value{value.Str(""), value.NewList(), rt.NewDict(value.Plain)},
		func(v value.Value) bool { return rt.MethodOf(v, e.Name) != nil }):
		hint = "it is a method: write value." + e.Name + "(...)"
	}
	return class.New("no %s named '%s' in Salt %s", kind, e.Name, rt.Release.Salt).WithKind(source.UnknownFilter).
		WithAdvice(cmp.Or(hint, source.DidYouMean(e.Name, maps.Keys(table))))
}
