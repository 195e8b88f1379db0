package rules

import (
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/source"
)

// Python2Method is a call of a dict's method that Python 3 dropped.
var Python2Method = &check.Rule{
	Name:         "python2-method",
	Severity:     check.Error,
	Explanation:  "Python 3 has no iteritems, iterkeys, itervalues or has_key.",
	Template:     findPython2Methods,
	Unmistakable: true,
	Fails:        func(f *check.Failure) bool { return f.Is(source.RemovedMethod) },
}

func findPython2Methods(t *check.Template) {
	if t.Runtime.Python.DictLists {
		return
	}
	for call, use := range check.Expressions[*syntax.Call](t) {
		if method := methodOf(call, 0, "iteritems", "iterkeys", "itervalues", "viewitems", "viewkeys", "viewvalues"); method != nil {
			name, modern := syntax.Span{Start: syntax.Focus(method), End: method.End}, method.Name[len("iter"):]
			repair := check.Replacing(name, modern, check.Nothing)
			if !onlyIterates(use.Node, call) {
				repair = check.Replacing(call.Span, t.File.Text[call.Start:name.Start]+modern+t.File.Text[name.End:call.End], check.Running)
			}
			t.Report(t.File.At(name.Start), fmt.Sprintf("Python 3 has no %s(): use %s()", method.Name, modern), repair)
		}
		if method := methodOf(call, 1, "has_key"); method != nil {
			test := check.Operand(t.File, call.Args.Positional[0]) + " in " + receiverOf(t.File, method)
			if !bindsLoosely(use.Parent) {
				test = "(" + test + ")"
			}
			t.Report(t.File.At(syntax.Focus(method)), "Python 3 has no has_key(): use in", check.Replacing(call.Span, test, check.Agreeing))
		}
	}
}

// onlyIterates reports whether a call gives a for tag its items, directly or through filters that only walk them.
func onlyIterates(node syntax.Node, call *syntax.Call) bool {
	loop, isLoop := node.(*syntax.For)
	if !isLoop {
		return false
	}
	for items := loop.Items; items != call; {
		filter, isFilter := items.(*syntax.Filter)
		if !isFilter || filter.Input == call && !slices.Contains([]string{"sort", "list", "map", "select", "selectattr", "reject", "rejectattr"}, filter.Name) {
			return false
		}
		items = filter.Input
	}
	return true
}

// bindsLoosely reports whether a comparison needs no parentheses as an operand of parent.
func bindsLoosely(parent syntax.Expr) bool {
	switch parent := parent.(type) {
	case nil, *syntax.Conditional:
		return true
	case *syntax.Unary:
		return parent.Op == "not"
	case *syntax.Binary:
		return parent.Op == "and" || parent.Op == "or"
	}
	return false
}
