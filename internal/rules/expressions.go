package rules

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/source"
)

// wordOf is the name of a variable, an attribute or a filter, or the text of a string.
func wordOf(e syntax.Expr) (word string) {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Attr:
		return e.Name
	case *syntax.Filter:
		return e.Name
	}
	word, _ = syntax.StringOf(e)
	return word
}

func isOneOf(words ...string) func(syntax.Expr) bool {
	return func(e syntax.Expr) bool { return slices.Contains(words, wordOf(e)) }
}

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

// receiverOf is the text before the dot, with any parentheses.
func receiverOf(file *source.File, attr *syntax.Attr) string {
	return strings.TrimRight(file.Text[attr.Start:syntax.Focus(attr)], ". \t\r\n")
}
