package check

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/saltfn"
	"github.com/saltrender/saltrender/internal/source"
)

// ByteOrderMark is that of UTF-8.
const ByteOrderMark = "\ufeff"

// IsSLS reports whether a file is one by its name.
func IsSLS(file *source.File) bool { return strings.HasSuffix(file.Path, ".sls") }

// Template is a file's text, as one release reads it. While a tree renders, the first repair of each
// of its findings stands in for the text, so that the finding hides nothing behind it.
type Template struct {
	Reporter
	Runtime *value.Runtime // for the dialect and its library
	File    *source.File
	Body    syntax.Body   // empty if the file has no Jinja, or no release can parse it
	Err     *source.Error // why this release does not compile it, if it does not
	// Minion is one of the fleet, for its options, roots and functions. The rules must not change it.
	Minion      *saltfn.Minion
	PillarRoots *fileroots.Tree

	callFaults   []CallFault
	callsChecked bool
}

// Beside is the file of a name in the same roots as the template, or nil.
func (t *Template) Beside(name string) *source.File {
	for _, tree := range []*fileroots.Tree{t.PillarRoots, t.Minion.Files} {
		if env := EnvOf(tree, t.File); env != "" {
			file, _ := tree.Read(env, name) // nil if there is none
			return file
		}
	}
	return nil
}

// EnvOf is the first environment in which some roots serve a file, or empty.
func EnvOf(tree *fileroots.Tree, file *source.File) string {
	for _, env := range tree.Envs() {
		if served, err := tree.Read(env, file.Name); err == nil && served.Path == file.Path {
			return env
		}
	}
	return ""
}

// Apply runs the rules. Of findings whose repairs overlap, the outer comes first.
func (t *Template) Apply(rules []*Rule) {
	for _, t.rule = range rules {
		if t.rule.Template != nil {
			t.rule.Template(t)
		}
	}
	span := func(f Finding) syntax.Span {
		if len(f.Repairs) == 0 {
			return syntax.Span{Start: f.Pos.Offset}
		}
		return f.Repairs[0].Span
	}
	slices.SortStableFunc(t.Findings, func(a, b Finding) int {
		return cmp.Or(span(a).Start-span(b).Start, span(b).End-span(a).End)
	})
}

// Text is an expression as it is written.
func (t *Template) Text(e syntax.Expr) string { return Source(t.File, e.Bounds()) }

// Use is where an expression stands.
type Use struct {
	Node   syntax.Node
	Parent syntax.Expr // nil if the node holds it directly
}

// Expressions yields those of type E in a template, outermost first.
func Expressions[E syntax.Expr](t *Template) iter.Seq2[E, Use] {
	return func(yield func(E, Use) bool) {
		for node := range t.Body.All() {
			for e, parent := range syntax.Nested(node) {
				if e, isE := e.(E); isE && !yield(e, Use{node, parent}) {
					return
				}
			}
		}
	}
}
