package rules

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// LoopScope is a variable that is to last from one pass of a loop to the next.
var LoopScope = &check.Rule{
	Name:        "loop-scope",
	Severity:    check.Warning,
	Explanation: "In Jinja 2.8 a set inside a loop carries into the next pass; since 2.9 each pass starts afresh.",
	Fails: func(f *check.Failure) bool {
		return value.Caught(f.Err, value.UndefinedError) && !f.Dialect.Jinja.FunctionScope && setInEarlierPass(f)
	},
	Explains: func(c *check.Change) bool {
		return c.From.Jinja.FunctionScope != c.To.Jinja.FunctionScope &&
			slices.ContainsFunc(c.Inputs(), func(node syntax.Node) bool { return carriesOver(c.Tree, node) })
	},
}

// carriesOver reports whether a node is a set tag in a loop, whose variable is also set before the loop.
func carriesOver(tree *check.Tree, node syntax.Node) bool {
	set, isSet := node.(*syntax.Set)
	if !isSet {
		return false
	}
	name, isName := set.Target.(*syntax.Name)
	for _, enclosing := range tree.Around(set.Start) {
		if loop, isLoop := enclosing.(*syntax.For); isLoop && isName {
			return tree.Setters(name.Name)[0].Start < loop.Start
		}
	}
	return false
}

// setInEarlierPass reports whether the variable that failed is set further down in a loop around it.
func setInEarlierPass(f *check.Failure) bool {
	around := f.Around()
	if len(around) == 0 {
		return false
	}
	for e := range syntax.Expressions(around[0]) {
		name, isName := e.(*syntax.Name)
		if !isName || name.Start != f.Offset {
			continue
		}
		for _, set := range f.Tree.Setters(name.Name) {
			if set.Start > f.Offset && slices.ContainsFunc(f.Tree.Around(set.Start), func(enclosing syntax.Node) bool {
				_, isLoop := enclosing.(*syntax.For)
				return isLoop && slices.Contains(around, enclosing)
			}) {
				return true
			}
		}
	}
	return false
}
