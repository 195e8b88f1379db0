package engine

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source/account"
)

// notingKey compiles a lookup such as pillar.ssh['port'] to tell the account of its path. It is nil for any other expression.
func (c *compiler) notingKey(e syntax.Expr) eval {
	root, keys := lookupOf(e)
	if root == nil || c.noted[root] || root.Name != string(account.Pillar) && root.Name != string(account.Grains) && root.Name != "opts" {
		return nil
	}
	c.noted[root] = true
	defer delete(c.noted, root)
	// The keys are evaluated a second time, so the path ends before one that could have effects.
	if end := slices.IndexFunc(keys, func(key syntax.Expr) bool { return !isPlain(key) }); end >= 0 {
		keys = keys[:end]
	}
	evaluate, parts, pos := c.operand(e), c.operands(keys), c.file.At(root.Start)
	return func(f *frame) (value.Value, error) {
		name, path := root.Name, f.pathOf(parts)
		if name == "opts" {
			name, path, _ = strings.Cut(path, ":")
		}
		f.rt.Account.At(pos)
		for _, data := range [...]account.Data{account.Pillar, account.Grains} {
			if name == string(data) || name == "" {
				f.rt.Account.ReadKey(data, path)
			}
		}
		return evaluate(f)
	}
}

// lookupOf takes apart a.b[c].get(d), or d in a.b[c]. The root is nil unless the first part is a variable.
func lookupOf(e syntax.Expr) (root *syntax.Name, keys []syntax.Expr) {
	if test, isTest := e.(*syntax.Compare); isTest && len(test.Links) == 1 && strings.HasSuffix(string(test.Links[0].Op), "in") {
		e, keys = test.Links[0].Right, append(keys, test.First)
	}
	for {
		switch part := e.(type) {
		case *syntax.Name:
			slices.Reverse(keys)
			return part, keys
		case *syntax.Attr:
			e, keys = part.Object, append(keys, &syntax.Literal{Value: value.Str(part.Name)})
		case *syntax.Item:
			e, keys = part.Object, append(keys, part.Key)
		case *syntax.Call:
			method, isMethod := part.Callee.(*syntax.Attr)
			if !isMethod || method.Name != "get" || len(part.Args.Positional) == 0 {
				return nil, nil
			}
			e, keys = method.Object, append(keys, part.Args.Positional[0])
		default:
			return nil, nil
		}
	}
}

// isPlain reports whether an expression is a constant, a variable, or an attribute of one.
func isPlain(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Literal, *syntax.Name:
		return true
	case *syntax.Attr:
		return isPlain(e.Object)
	}
	return false
}

// pathOf joins keys, up to the first that is not text.
func (f *frame) pathOf(keys []eval) (path string) {
	defer func(count int) { f.operands = f.operands[:count] }(len(f.operands))
	for i, evaluate := range keys {
		key, _ := evaluate(f) // the lookup itself fails next
		text, isText := value.AsString(key)
		if !isText {
			break
		}
		if i > 0 {
			text = path + ":" + text
		}
		path = text
	}
	return path
}
