package hazard

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// Explain is the hazard, if the template shows one, that makes its output at an offset differ between two dialects.
func (t *Template) Explain(offset int, from, to *dialect.Dialect) Rule {
	inputs := t.inputs(offset)
	uses := func(test func(syntax.Expr) bool) bool {
		return slices.ContainsFunc(inputs, func(node syntax.Node) bool { return has(node, test) })
	}
	switch {
	case from.Release.Salt != to.Release.Salt && uses(isVersion):
		return VersionCheck
	case from.Jinja.FunctionScope != to.Jinja.FunctionScope && slices.ContainsFunc(inputs, t.carriesOver):
		return LoopScope
	case from.Jinja.OperatorLadder != to.Jinja.OperatorLadder && uses(mixesOperators):
		return OperatorPrecedence
	case from.Rendering.PathsBySearch != to.Rendering.PathsBySearch && uses(isPath):
		return SLSPaths
	}
	return Rule{}
}

func has(node syntax.Node, test func(syntax.Expr) bool) bool {
	for e := range syntax.Expressions(node) {
		if test(e) {
			return true
		}
	}
	return false
}

// wordOf is the name of a variable, an attribute or a filter, or the text of a string.
func wordOf(e syntax.Expr) (word string) {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Attr:
		return e.Name
	case *syntax.Filter:
		return e.Name
	case *syntax.Literal:
		word, _ = value.AsString(e.Value)
	}
	return word
}

func isVersion(e syntax.Expr) bool {
	word := wordOf(e)
	return strings.HasPrefix(word, "saltversion") || strings.HasPrefix(word, "pythonversion") || word == "test.version"
}

func isPath(e syntax.Expr) bool {
	name, isName := e.(*syntax.Name)
	return isName && slices.Contains([]string{"tpldir", "tplfile", "tpldot", "tplpath", "slspath", "sls_path", "slsdotpath", "slscolonpath"}, name.Name)
}

// mixesOperators reports whether e is a product or a quotient of another, by a different operator.
func mixesOperators(e syntax.Expr) bool {
	multiplicative := []syntax.Operator{"*", "/", "//", "%"}
	outer, isBinary := e.(*syntax.Binary)
	if !isBinary {
		return false
	}
	inner, nested := outer.Left.(*syntax.Binary)
	return nested && inner.Op != outer.Op && slices.Contains(multiplicative, outer.Op) && slices.Contains(multiplicative, inner.Op)
}

// carriesOver reports whether a node is a set tag in a loop, whose variable is also set before the loop.
func (t *Template) carriesOver(node syntax.Node) bool {
	set, isSet := node.(*syntax.Set)
	if !isSet {
		return false
	}
	name, isName := set.Target.(*syntax.Name)
	for _, enclosing := range t.Around(set.Start) {
		if loop, isLoop := enclosing.(*syntax.For); isLoop && isName {
			return t.setters[name.Name][0].Start < loop.Start
		}
	}
	return false
}

// Serializes reports whether the node at an offset uses one of Salt's serializers.
func (t *Template) Serializes(offset int) bool {
	for _, node := range t.Around(offset) {
		if _, isLoop := node.(*syntax.For); !isLoop && has(node, func(e syntax.Expr) bool {
			_, isLiteral := e.(*syntax.Literal)
			word := wordOf(e)
			return strings.HasSuffix(word, "serialize") || !isLiteral && slices.Contains([]string{"yaml", "json", "tojson", "python", "pprint", "yaml_encode"}, word)
		}) {
			return true
		}
	}
	return false
}

// Indents reports whether the indent filter is applied to the output at an offset.
func (t *Template) Indents(offset int) bool {
	for _, node := range t.Around(offset) {
		if has(node, isOneOf("indent")) {
			return true
		}
	}
	return false
}

// UnsortedLoop is the offset of the innermost loop around an offset whose order is that of its data.
// One that plainly walks a map is preferred.
func (t *Template) UnsortedLoop(offset int) (start int, found bool) {
	for _, node := range t.Around(offset) {
		loop, isLoop := node.(*syntax.For)
		if !isLoop || has(loop, isOneOf("sort", "dictsort", "range")) {
			continue
		}
		if has(loop, isOneOf("items", "keys", "values", "iteritems", "iterkeys", "itervalues")) {
			return loop.Start, true
		}
		if !found {
			start, found = loop.Start, true
		}
	}
	return start, found
}

func isOneOf(words ...string) func(syntax.Expr) bool {
	return func(e syntax.Expr) bool { return slices.Contains(words, wordOf(e)) }
}

// Condition is the offset of the innermost if or for tag around an offset.
func (t *Template) Condition(offset int) (start int, found bool) {
	for _, node := range t.Around(offset) {
		if tag, isTag := node.(syntax.Tag); isTag && slices.Contains([]string{"if", "elif", "for"}, tag.Head().Keyword) {
			return node.Bounds().Start, true
		}
	}
	return 0, false
}
