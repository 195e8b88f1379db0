// Package static finds the hazards that show in a template's text, also in branches that never run.
package static

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet/hazard"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/lint/finding"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

const byteOrderMark = "\ufeff"

// Checker reads templates as one release does. It is safe for concurrent use.
type Checker struct {
	session     *session.Session
	rt          *value.Runtime
	sls, others syntax.Options
	slsIsJinja  bool
}

// NewChecker takes the release and its Jinja options from a session, which it keeps.
func NewChecker(session *session.Session) (*Checker, error) {
	pipe, _ := value.AsString(session.Minion().Opts.Get("renderer"))
	c := &Checker{session: session, rt: session.Runtime(), slsIsJinja: strings.Contains(pipe, "jinja")}
	var slsErr, othersErr error
	c.sls, slsErr = session.JinjaOptions(true)
	c.others, othersErr = session.JinjaOptions(false)
	return c, cmp.Or(slsErr, othersErr)
}

// Dialect is that of the release.
func (c *Checker) Dialect() *dialect.Dialect { return c.rt.Dialect }

// IsSLS reports whether a file is one by its name.
func IsSLS(file *source.File) bool { return strings.HasSuffix(file.Path, ".sls") }

func (c *Checker) options(file *source.File) syntax.Options {
	if IsSLS(file) {
		return c.sls
	}
	return c.others
}

// hasJinja reports whether a file holds a tag, and no #! line keeps Jinja from it.
func (c *Checker) hasJinja(file *source.File) bool {
	if IsSLS(file) {
		pipe, named := render.NamedPipe(strings.TrimPrefix(file.Text, byteOrderMark))
		if named && !strings.Contains(pipe, "jinja") || !named && !c.slsIsJinja {
			return false
		}
	}
	o := c.options(file)
	return slices.ContainsFunc([]string{o.BlockStart, o.VariableStart, o.CommentStart, o.LineStatementPrefix}, func(opener string) bool {
		return opener != "" && strings.Contains(file.Text, opener)
	})
}

// Parse reads a template as this release does, or else, with this release's error, as one that can.
func (c *Checker) Parse(file *source.File) (syntax.Body, error) {
	parse := func(d *dialect.Dialect) (syntax.Body, error) {
		return syntax.Parse(value.NewRuntime(context.Background(), d), file, c.options(file))
	}
	body, err := parse(c.rt.Dialect)
	for _, other := range dialect.All {
		if err == nil {
			break
		}
		if body, otherErr := parse(other); otherErr == nil {
			return body, err
		}
	}
	return body, err
}

// Template is what a file's text shows.
type Template struct {
	Findings []finding.Finding // each of which would stop this release
	Imports  []string          // the templates that it names
}

// Check reads a file as a template.
func (c *Checker) Check(file *source.File) Template {
	k := &check{rt: c.rt, file: file, views: map[string]*syntax.Call{}}
	if rest, marked := strings.CutPrefix(file.Text, byteOrderMark); marked && IsSLS(file) {
		if _, named := render.NamedPipe(rest); named {
			k.add(hazard.ByteOrderMark, 0, "a byte-order mark hides the #! line",
				finding.Replacing(syntax.Span{End: len(byteOrderMark)}, "", finding.Reading))
		}
	}
	if !c.hasJinja(file) {
		return k.Template
	}
	body, err := c.Parse(file)
	for k.node = range body.All() {
		k.visitNode()
	}
	if err == nil {
		err = c.session.Check(file, c.options(file))
	}
	if err != nil {
		k.addFailure(source.Place(file.At(0), err))
	}
	return k.Template
}

// check is the walk of one template.
type check struct {
	Template
	rt    *value.Runtime
	file  *source.File
	node  syntax.Node
	views map[string]*syntax.Call // the variables that were last set to keys(), values() or items()
}

func (k *check) add(rule hazard.Rule, offset int, message string, repairs ...finding.Repair) {
	k.Findings = append(k.Findings, finding.Finding{Rule: rule, Pos: k.file.At(offset), Message: message, Repairs: repairs})
}

func (k *check) text(e syntax.Expr) string { return finding.Source(k.file, e.Bounds()) }

// addFailure reports what the compiler rejects, unless a more telling rule has.
func (k *check) addFailure(err *source.Error) {
	if hazard.OfFailure(err) == hazard.MissingFilter || slices.ContainsFunc(k.Findings, func(f finding.Finding) bool {
		return f.Rule == hazard.LeadingZero && f.Pos.Line() == err.Pos.Line()
	}) {
		return
	}
	k.add(hazard.SyntaxError, err.Pos.Offset, finding.Describe(err))
}

func (k *check) visitNode() {
	k.node.Operands(func(e *syntax.Expr) { k.visit(*e, nil) })
	switch node := k.node.(type) {
	case *syntax.Import:
		for e := range syntax.Expressions(node) {
			if name, isText := stringOf(e); isText {
				k.Imports = append(k.Imports, name)
			}
		}
	case *syntax.Set:
		k.assign(node.Target, node.Value)
	case *syntax.For:
		k.assign(node.Target, nil)
	}
}

// visit applies the rules to an expression, whose parent is nil if the node holds it directly.
func (k *check) visit(e, parent syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Literal:
		k.leadingZero(e)
	case *syntax.Filter:
		k.missingFilter(e)
	case *syntax.Call:
		k.python2Method(e, parent)
	case *syntax.Compare:
		if k.classComparison(e) {
			return
		}
	case *syntax.Attr:
		k.privateAttribute(e)
	}
	k.dictView(e, parent)
	e.Operands(func(operand *syntax.Expr) { k.visit(*operand, e) })
}

func stringOf(e syntax.Expr) (text string, ok bool) {
	if literal, isLiteral := e.(*syntax.Literal); isLiteral {
		return value.AsString(literal.Value)
	}
	return "", false
}

func (k *check) leadingZero(e *syntax.Literal) {
	digits := strings.TrimLeft(k.text(e), "0")
	if k.rt.Jinja.PythonNumbers && digits != k.text(e) && digits != "" && strings.Trim(digits, "0123456789") == "" {
		k.add(hazard.LeadingZero, e.Start, "a number cannot start with 0", finding.Replacing(e.Span, digits, finding.Nothing))
	}
}

func (k *check) missingFilter(e *syntax.Filter) {
	kind, table := "filter", k.rt.Env.Library.Filters
	if e.IsTest {
		kind, table = "test", k.rt.Env.Library.Tests
	}
	if table[e.Name] != nil {
		return
	}
	message := fmt.Sprintf("Salt %s has no %s named '%s'", k.rt.Release.Salt, kind, e.Name)
	var repairs []finding.Repair
	if at := strings.LastIndex(k.text(e), e.Name); e.Name == "tojson" && e.Input != nil && at+len(e.Name) == len(k.text(e)) {
		repairs = append(repairs, finding.Replacing(e.Span, k.text(e)[:at]+"json", finding.Running))
	} else if hint := source.DidYouMean(e.Name, maps.Keys(table)); hint != "" {
		message += "; " + hint
	}
	k.add(hazard.MissingFilter, e.At, message, repairs...)
	k.Findings[len(k.Findings)-1].Sample = e.Name
}
