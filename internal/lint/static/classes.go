package static

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/lint/finding"
)

func (k *check) privateAttribute(e *syntax.Attr, repairs ...finding.Repair) {
	private := []string{"__class__", "__contains__", "__delitem__", "__dict__", "__getitem__", "__iter__", "__len__", "__setitem__", "__str__"}
	if k.rt.Templates.Sandboxed && slices.Contains(private, e.Name) {
		k.add(hazard.PrivateAttribute, syntax.Focus(e), "the sandbox refuses "+e.Name, repairs...)
	}
}

// classComparison reports a comparison of x.__class__.__name__ with names of classes, which a test can replace.
func (k *check) classComparison(e *syntax.Compare) (found bool) {
	if len(e.Links) != 1 {
		return false
	}
	class, names := classNamedBy(e.First), e.Links[0].Right
	if class == nil {
		class, names = classNamedBy(names), e.First
	}
	test := testFor(names)
	if class == nil || test == "" {
		return false
	}
	switch e.Links[0].Op {
	case "==", "in":
	case "!=", "not in":
		test = "not " + test
	default:
		return false
	}
	subject := receiverOf(k.file, class)
	text := subject + " is " + test
	if negation, isList := strings.CutSuffix(test, "list"); isList {
		text = negation + subject + "|is_list"
	}
	// Jinja would take a word after the test, such as if, for its argument.
	k.privateAttribute(class, finding.Replacing(e.Span, text, finding.Matching), finding.Replacing(e.Span, "("+text+")", finding.Matching))
	k.visit(class.Object, class)
	return true
}

// classNamedBy is the x.__class__ of x.__class__.__name__, or nil.
func classNamedBy(e syntax.Expr) *syntax.Attr {
	if name, isAttr := e.(*syntax.Attr); isAttr && name.Name == "__name__" {
		if class, isAttr := name.Object.(*syntax.Attr); isAttr && class.Name == "__class__" {
			return class
		}
	}
	return nil
}

// testFor is the one test that stands for a class's name, or for each in a list. It is empty if there is none.
func testFor(names syntax.Expr) string {
	switch names.(type) {
	case *syntax.List, *syntax.Tuple:
		var tests []string
		names.Operands(func(name *syntax.Expr) { tests = append(tests, testFor(*name)) })
		tests = slices.Compact(tests)
		if len(tests) == 1 {
			return tests[0]
		}
	}
	switch name, _ := stringOf(names); name {
	case "dict", "Dict", "OrderedDict":
		return "mapping"
	case "str", "unicode":
		return "string"
	case "int", "long", "float":
		return "number"
	case "NoneType":
		return "none"
	case "list":
		return name
	}
	return ""
}
