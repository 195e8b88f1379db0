package engine

import (
	"context"
	"sync/atomic"

	"github.com/flosch/pongo2/v6"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// template is a compiled file. Renders share it.
type template struct {
	tree   *pongo2.Template
	root   *function
	run    action
	blocks []*block
	parts  *account.Parts // nil unless it has probes

	// What renders have found out about importing it. These decide only whether a result is kept.
	steps   atomic.Int64
	repeats atomic.Bool
}

// An action is a compiled statement, and an eval a compiled expression. The functions that only return a busy
// one are marked go:noinline: Go inlines no calls within a closure that it has copied by inlining.
type (
	action func(f *frame) error
	eval   func(f *frame) (value.Value, error)
)

// statement is a tag, with its bodies, between parsing and compiling.
type statement interface {
	// survey reports the names that the statement reads and assigns in its own scope.
	survey(s *survey)
	compile(c *compiler) action
}

// compiler is the state of compiling one file.
type compiler struct {
	*template
	*origin
	rt       *value.Runtime // for constants; it belongs to no minion
	rules    *dialect.Jinja
	scoping  scoping
	folder   folder
	verbatim *source.Text // the file, for the origins of what it sets

	functions []*function
	fn        *function // the one that will run the code being compiled
	scope     *scope
	loops     int // the for tags around that code, in any function
	inlineIfs int // and the inline ifs
	escaping  escaping
	noted     map[*syntax.Name]bool // the roots of the lookups that notingKey is compiling
	blockText eval                  // the input of the filter block being compiled

	mode         mode
	inExpression bool // in traced code, what is being compiled is an operand

	sharedCount int // of the variables that scopes pass on

	extends       bool // the file has an extends tag
	alwaysExtends bool // one outside any condition has been passed
}

// bailout carries an error up to compile.
type bailout struct{ err *source.Error }

func (c *Cache) compile(file *source.File, options syntax.Options, mode mode) (t *template, err error) {
	rt := value.NewRuntime(context.Background(), c.dialect)
	rt.Env.Library, rt.Budget.Limits, rt.Env.Newline = c.library, foldingLimits, options.NewlineSequence
	parsed, err := syntax.Parse(rt, file, options)
	if err != nil {
		return nil, err
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case bailout:
			t, err = nil, failure.err.WithKind(source.InvalidJinja)
		default:
			panic(failure)
		}
	}()
	return newCompiler(rt, file, mode).compileFile(parsed)
}

func newCompiler(rt *value.Runtime, file *source.File, mode mode) *compiler {
	c := &compiler{template: &template{}, origin: &origin{file: file}, rt: rt, rules: &rt.Jinja, scoping: blockScoping{}}
	c.verbatim, c.mode = source.Verbatim(file), mode
	if c.rules.FunctionScope {
		c.scoping = functionScoping{}
	}
	if mode != plain {
		c.parts, c.noted = &account.Parts{File: file}, map[*syntax.Name]bool{}
	}
	c.folder.init(c)
	return c
}

func (c *compiler) compileFile(parsed syntax.Body) (*template, error) {
	root, err := c.parseStructure(parsed)
	if err != nil {
		return nil, err
	}
	c.root = c.openFunction("", c.file.Path)
	c.openScope(0).startsFunction = true
	c.scope.topLevel, c.scope.checksExtends = true, c.extends
	self := c.special(root.body, "self")
	c.declare(root.body)
	c.run = c.rootAction(self, root.body)
	root.run = c.run
	for _, fn := range c.functions {
		fn.link()
	}
	for _, fn := range c.functions {
		fn.listLocals()
	}
	return c.template, nil
}

func (c *compiler) errorAt(offset int, format string, args ...any) *source.Error {
	return source.Errorf(c.file.At(offset), format, args...)
}

func (c *compiler) fail(offset int, format string, args ...any) {
	panic(bailout{c.errorAt(offset, format, args...)})
}

// body compiles each statement of b, and returns the action that has pongo2 walk them.
func (c *compiler) body(b *body) action {
	for _, node := range b.nodes {
		node.run = c.probedStatement(node)
		node.written, node.statement = nil, nil
	}
	c.scope.end = max(c.scope.end, b.End)
	wrapper, statements, at := b.wrapper, len(b.nodes), b.Start
	return func(f *frame) error {
		if err := f.rt.Budget.Steps(statements); err != nil {
			return f.fail(err, at)
		}
		return fromPongo(wrapper.Execute(f.pongo, f))
	}
}

// scoped compiles b inside the scope that has just been declared, and closes that scope.
func (c *compiler) scoped(b *body) action {
	enter, leave := c.scoping.plan(c)
	run := c.body(b)
	c.closeScope()
	return sequence(enter.run, run, leave.run)
}

func sequence(actions ...action) action {
	return func(f *frame) error {
		for _, run := range actions {
			if err := run(f); err != nil {
				return err
			}
		}
		return nil
	}
}

func doNothing(*frame) error { return nil }
