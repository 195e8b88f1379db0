// Package static reads a template's text, for the rules and for the files that it names, also in branches that never run.
package static

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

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

func (c *Checker) options(file *source.File) syntax.Options {
	if check.IsSLS(file) {
		return c.sls
	}
	return c.others
}

// hasJinja reports whether a file holds a tag, and no #! line keeps Jinja from it.
func (c *Checker) hasJinja(file *source.File) bool {
	if check.IsSLS(file) {
		pipe, named := render.NamedPipe(strings.TrimPrefix(file.Text, check.ByteOrderMark))
		if named && !strings.Contains(pipe, "jinja") || !named && !c.slsIsJinja {
			return false
		}
	}
	o := c.options(file)
	return slices.ContainsFunc([]string{o.BlockStart, o.VariableStart, o.CommentStart, o.LineStatementPrefix}, func(opener string) bool {
		return opener != "" && strings.Contains(file.Text, opener)
	})
}

// Parse reads a template with this release's options.
func (c *Checker) Parse(file *source.File) (syntax.Body, error) {
	return check.Parse(c.rt.Dialect, file, c.options(file))
}

// Template is what a file's text shows.
type Template struct {
	Findings []check.Finding // each of which would stop this release
	Imports  []string        // the templates that it names
}

// Check reads a file as a template.
func (c *Checker) Check(file *source.File) Template {
	t := check.Template{Runtime: c.rt, File: file, Minion: c.session.Minion(), PillarRoots: c.session.PillarInputs().Files}
	if c.hasJinja(file) {
		var err error
		t.Body, err = c.Parse(file)
		if err == nil {
			err = c.session.Check(file, c.options(file))
		}
		if err != nil {
			t.Err = source.Place(file.At(0), err)
		}
	}
	t.Apply(rules.All)
	return Template{t.Findings, importsOf(t.Body)}
}

func importsOf(body syntax.Body) (names []string) {
	for node := range body.All() {
		if _, imports := node.(*syntax.Import); !imports {
			continue
		}
		for e := range syntax.Expressions(node) {
			if name, isText := syntax.StringOf(e); isText {
				names = append(names, name)
			}
		}
	}
	return names
}
