package rules

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// PrivateAttribute is one that the sandbox refuses.
var PrivateAttribute = &check.Rule{
	Name:         "private-attribute",
	Severity:     check.Error,
	Explanation:  "Newer releases render in a sandbox, which refuses attributes such as __class__.",
	Template:     findPrivateAttributes,
	Unmistakable: true,
	Fails:        func(f *check.Failure) bool { return f.Is(source.UnsafeAttribute) },
}

var privateAttributes = []string{"__class__", "__contains__", "__delitem__", "__dict__", "__getitem__", "__iter__", "__len__", "__setitem__", "__str__"}

func findPrivateAttributes(t *check.Template) {
	if !t.Runtime.Templates.Sandboxed {
		return
	}
	repairs := map[*syntax.Attr][]check.Repair{}
	for e := range check.Expressions[syntax.Expr](t) {
		switch e := e.(type) {
		case *syntax.Compare:
			if class, test := classComparison(t.File, e); class != nil {
				// Jinja would take a word after the test, such as if, for its argument.
				repairs[class] = []check.Repair{check.Replacing(e.Span, test, check.Matching), check.Replacing(e.Span, "("+test+")", check.Matching)}
			}
		case *syntax.Attr:
			if slices.Contains(privateAttributes, e.Name) {
				t.Report(t.File.At(syntax.Focus(e)), "the sandbox refuses "+e.Name, repairs[e]...)
			}
		}
	}
}

// classComparison finds a comparison of x.__class__.__name__ with names of classes, and the test that can replace it.
func classComparison(file *source.File, e *syntax.Compare) (class *syntax.Attr, replacement string) {
	if len(e.Links) != 1 {
		return nil, ""
	}
	class, names := classNamedBy(e.First), e.Links[0].Right
	if class == nil {
		class, names = classNamedBy(names), e.First
	}
	test := testFor(names)
	if class == nil || test == "" {
		return nil, ""
	}
	switch e.Links[0].Op {
	case "==", "in":
	case "!=", "not in":
		test = "not " + test
	default:
		return nil, ""
	}
	subject := receiverOf(file, class)
	if negation, isList := strings.CutSuffix(test, "list"); isList {
		return class, negation + subject + "|is_list"
	}
	return class, subject + " is " + test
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
	switch name, _ := syntax.StringOf(names); name {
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
