package rules

import (
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// DictView is keys(), values() or items() taken for a list.
var DictView = &check.Rule{
	Name:         "dict-view",
	Severity:     check.Error,
	Explanation:  "In Python 3, keys(), values() and items() give views, which cannot be indexed, added or printed as lists.",
	Template:     findDictViews,
	Unmistakable: true,
	Print:        printsDictView,
	Fails:        check.IsAbout[*value.DictView],
	Explains:     func(c *check.Change) bool { return c.OneHas(viewRepr()) },
}

var viewRepr = memo.Regexp(`dict_(keys|values|items)`)

func printsDictView(p *check.Print) *check.Misprint {
	m := leakedRepr(p, "the repr of a dict's view", func(part check.Part) bool { return viewRepr().MatchString(part.Text) })
	if m != nil {
		m.Repairs = listed
	}
	return m
}

func listed(tag *check.PrintTag) []check.Repair {
	repairs := tag.Filtered("|list", "|list|json")
	for i := range repairs {
		repairs[i].Needs = check.Running // it may write into a file
	}
	return repairs
}

// views are the variables that were last set to keys(), values() or items().
type views map[string]*syntax.Call

func findDictViews(t *check.Template) {
	if t.Runtime.Python.DictLists {
		return
	}
	known := views{}
	for node := range t.Body.All() {
		for e, parent := range syntax.Nested(node) {
			known.checkUse(t, e, parent)
		}
		switch node := node.(type) {
		case *syntax.Set:
			known.assign(node.Target, node.Value)
		case *syntax.For:
			known.assign(node.Target, nil)
		}
	}
}

func viewOf(e syntax.Expr) *syntax.Call {
	if methodOf(e, 0, "keys", "values", "items") == nil {
		return nil
	}
	return e.(*syntax.Call)
}

func (known views) assign(target, to syntax.Expr) {
	if name, isName := target.(*syntax.Name); isName {
		known[name.Name] = viewOf(to)
	} else {
		target.Operands(func(part *syntax.Expr) { known.assign(*part, nil) })
	}
}

// checkUse reports a view that its parent takes for a list.
func (known views) checkUse(t *check.Template, e, parent syntax.Expr) {
	view := viewOf(e)
	name, isName := e.(*syntax.Name)
	if isName {
		view = known[name.Name]
	}
	use := listUse(e, parent)
	if view == nil || use == "" {
		return
	}
	asList := t.Text(view) + "|list"
	repair := check.Replacing(view.Span, asList, check.Running)
	switch parent.(type) {
	case *syntax.Item, *syntax.Slice, *syntax.Attr:
		if whole := parent.Bounds(); !isName {
			// Which item comes first depends on the dict's order, so the values must be compared.
			repair = check.Replacing(whole, t.File.Text[whole.Start:view.Start]+"("+asList+")"+t.File.Text[view.End:whole.End], check.Agreeing)
		} else if use == indexed {
			repair.Needs = check.Agreeing
		}
	case *syntax.Compare:
		repair.Needs = check.Matching // Python 3 does not fail here, but gives another answer
	}
	if isName {
		delete(known, name.Name)
	}
	t.Report(t.File.At(syntax.Focus(view)),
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
