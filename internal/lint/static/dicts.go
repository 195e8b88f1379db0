package static

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/lint/finding"
	"github.com/saltrender/saltrender/internal/source"
)

// methodOf is the method that e calls with this many arguments, or nil. A function of the salt object is none.
func methodOf(e syntax.Expr, arguments int, names ...string) *syntax.Attr {
	call, isCall := e.(*syntax.Call)
	if !isCall || len(call.Args.Positional) != arguments || len(call.Args.Keywords) > 0 {
		return nil
	}
	method, isMethod := call.Callee.(*syntax.Attr)
	if !isMethod || !slices.Contains(names, method.Name) {
		return nil
	}
	if module, isAttr := method.Object.(*syntax.Attr); isAttr {
		if root, isName := module.Object.(*syntax.Name); isName && root.Name == "salt" && slices.Contains([]string{"pillar", "grains", "config"}, module.Name) {
			return nil
		}
	}
	return method
}

func (k *check) python2Method(call *syntax.Call, parent syntax.Expr) {
	if k.rt.Python.DictLists {
		return
	}
	if method := methodOf(call, 0, "iteritems", "iterkeys", "itervalues", "viewitems", "viewkeys", "viewvalues"); method != nil {
		name, modern := syntax.Span{Start: syntax.Focus(method), End: method.End}, method.Name[len("iter"):]
		repair := finding.Replacing(name, modern, finding.Nothing)
		if !k.onlyIterates(call) {
			repair = finding.Replacing(call.Span, k.file.Text[call.Start:name.Start]+modern+k.file.Text[name.End:call.End], finding.Running)
		}
		k.add(hazard.Python2Method, name.Start, fmt.Sprintf("Python 3 has no %s(): use %s()", method.Name, modern), repair)
	}
	if method := methodOf(call, 1, "has_key"); method != nil {
		test := finding.Operand(k.file, call.Args.Positional[0]) + " in " + receiverOf(k.file, method)
		if !bindsLoosely(parent) {
			test = "(" + test + ")"
		}
		k.add(hazard.Python2Method, syntax.Focus(method), "Python 3 has no has_key(): use in", finding.Replacing(call.Span, test, finding.Agreeing))
	}
}

// onlyIterates reports whether a call gives a for tag its items, directly or through filters that only walk them.
func (k *check) onlyIterates(call *syntax.Call) bool {
	loop, isLoop := k.node.(*syntax.For)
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

// Sorted is the repair, if there is one, that makes a loop walk its dict in the same order in every release.
func Sorted(file *source.File, loop *syntax.For) []finding.Repair {
	text := finding.Operand(file, loop.Items) + "|sort"
	if method := methodOf(loop.Items, 0, "items", "iteritems"); method != nil {
		text = receiverOf(file, method) + "|dictsort"
	} else if filter, isFilter := loop.Items.(*syntax.Filter); isFilter && strings.HasSuffix(filter.Name, "sort") {
		return nil
	}
	return []finding.Repair{finding.Replacing(loop.Items.Bounds(), text, finding.Running)}
}

// receiverOf is the text before the dot, with any parentheses.
func receiverOf(file *source.File, attr *syntax.Attr) string {
	return strings.TrimRight(file.Text[attr.Start:syntax.Focus(attr)], ". \t\r\n")
}

func viewOf(e syntax.Expr) *syntax.Call {
	if methodOf(e, 0, "keys", "values", "items") == nil {
		return nil
	}
	return e.(*syntax.Call)
}

func (k *check) assign(target, to syntax.Expr) {
	if name, isName := target.(*syntax.Name); isName {
		k.views[name.Name] = viewOf(to)
	} else {
		target.Operands(func(part *syntax.Expr) { k.assign(*part, nil) })
	}
}

// dictView reports a view that its parent takes for a list.
func (k *check) dictView(e, parent syntax.Expr) {
	view := viewOf(e)
	name, isName := e.(*syntax.Name)
	if isName {
		view = k.views[name.Name]
	}
	use := listUse(e, parent)
	if view == nil || use == "" || k.rt.Python.DictLists {
		return
	}
	listed := k.text(view) + "|list"
	repair := finding.Replacing(view.Span, listed, finding.Running)
	switch parent.(type) {
	case *syntax.Item, *syntax.Slice, *syntax.Attr:
		if whole := parent.Bounds(); !isName {
			// Which item comes first depends on the dict's order, so the values must be compared.
			repair = finding.Replacing(whole, k.file.Text[whole.Start:view.Start]+"("+listed+")"+k.file.Text[view.End:whole.End], finding.Agreeing)
		} else if use == indexed {
			repair.Needs = finding.Agreeing
		}
	case *syntax.Compare:
		repair.Needs = finding.Matching // Python 3 does not fail here, but gives another answer
	}
	if isName {
		delete(k.views, name.Name)
	}
	k.add(hazard.DictView, syntax.Focus(view),
		fmt.Sprintf("in Python 3, %s() gives a view, which cannot be %s", view.Callee.(*syntax.Attr).Name, use), repair)
}

const indexed = "indexed"

// listUse says what parent does with e that only a list allows, or is empty.
func listUse(e, parent syntax.Expr) string {
	switch parent := parent.(type) {
	case *syntax.Item:
		if parent.Object == e {
			return indexed
		}
	case *syntax.Slice:
		if parent.Object == e {
			return indexed
		}
	case *syntax.Binary:
		if parent.Op == "+" {
			return "added"
		}
	case *syntax.Attr:
		if parent.Name == "pop" || parent.Name == "index" {
			return indexed
		}
		if slices.Contains([]string{"append", "count", "extend", "insert", "remove", "reverse", "sort"}, parent.Name) {
			return "used as a list"
		}
	case *syntax.Filter:
		if parent.Input == e && slices.Contains([]string{"json", "tojson", "yaml"}, parent.Name) {
			return "serialized"
		}
	case *syntax.Compare:
		_, againstList := parent.Links[0].Right.(*syntax.List)
		if op := parent.Links[0].Op; parent.First == e && againstList && (op == "==" || op == "!=") {
			return "equal to a list"
		}
	}
	return ""
}
