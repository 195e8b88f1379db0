package engine

import (
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// scoping is one release's rules for what a name refers to.
type scoping interface {
	// note records a use of a name in sc, before any of sc is compiled.
	note(sc *scope, name string, how use)
	// noteBranches surveys the bodies of an if, with the tests that lead to them.
	noteBranches(s *survey, branches []branch)
	// plan is what has to be done on entering and on leaving the current scope.
	plan(c *compiler) (enter, leave steps)
	// load compiles a use of a name, and store finds the variable that an assignment sets.
	load(c *compiler, name *syntax.Name) eval
	store(c *compiler, name string) *variable
	// shared is the variables that an include or a scoped block would see from here. With inherited,
	// Jinja makes sure that those of enclosing functions are among them. The list is complete once linked.
	shared(c *compiler, inherited bool) *sharedNames
}

// use is a way in which a scope names a variable.
type use uint8

const (
	read      use = iota
	assigned      // by set or by a loop
	defined       // by a macro tag or an import
	parameter     // given its value on entry
	special       // a parameter that Jinja adds: loop, caller, self...
)

// scope is the file, or the inside of a tag that keeps its variables to itself.
type scope struct {
	parent  *scope
	level   int
	symbols map[string]*symbol
	order   []*symbol

	at             int          // the offset of the tag that opens it
	end            int          // where its last body ends
	startsFunction bool         // nothing outside it is saved or restored
	topLevel       bool         // assignments go to the context too, and are exported
	checksExtends  bool         // output stops once the template has extended another
	conditions     int          // the ifs that are open
	shared         *sharedNames // made when it is first needed
	inBranch       []*symbol
}

// symbol is what a scope knows of a name.
type symbol struct {
	name  string
	marks mark
}

// mark is a set of facts about a symbol, which each rule set defines for itself.
type mark uint8

// openScope starts a scope for the tag at an offset.
func (c *compiler) openScope(at int) *scope {
	c.scope = &scope{parent: c.scope, level: 1, at: at}
	if parent := c.scope.parent; parent != nil {
		c.scope.level, c.scope.checksExtends = parent.level+1, parent.checksExtends
	}
	return c.scope
}

func (c *compiler) closeScope() { c.scope = c.scope.parent }

func (sc *scope) symbol(name string) *symbol {
	s := sc.symbols[name]
	if s == nil {
		if sc.symbols == nil {
			sc.symbols = map[string]*symbol{}
		}
		s = &symbol{name: name}
		sc.symbols[name], sc.order = s, append(sc.order, s)
	}
	return s
}

// find is the nearest scope, from sc outwards, in which a name has one of these marks.
func (sc *scope) find(name string, marks mark) *scope {
	for ; sc != nil; sc = sc.parent {
		if sc.marked(name, marks) {
			return sc
		}
	}
	return nil
}

func (sc *scope) marked(name string, marks mark) bool {
	s := sc.symbols[name]
	return s != nil && s.marks&marks != 0
}

// survey visits the uses of names in one scope or, if it has no scope, at any depth.
type survey struct {
	*compiler
	scope *scope
	visit func(*syntax.Expr)

	sought string // the name that a survey without a scope looks for
	seen   bool
	isRead bool // the first use of that name reads it
}

func (c *compiler) newSurvey(sc *scope) *survey {
	s := &survey{compiler: c, scope: sc}
	s.visit = func(e *syntax.Expr) { s.expr(*e) }
	return s
}

func (s *survey) deep() bool { return s.scope == nil }

func (s *survey) name(name string, how use) {
	switch {
	case !s.deep():
		s.scoping.note(s.scope, name, how)
	case !s.seen && how != defined && name == s.sought:
		s.seen, s.isRead = true, how == read
	}
}

func (s *survey) expr(e syntax.Expr) {
	if name, ok := e.(*syntax.Name); ok {
		s.name(name.Name, read)
	} else if e != nil {
		e.Operands(s.visit)
	}
}

func (s *survey) target(e syntax.Expr, how use) {
	switch e := e.(type) {
	case *syntax.Name:
		s.name(e.Name, how)
	case *syntax.Attr:
		s.expr(e.Object)
	case *syntax.Tuple:
		for _, item := range e.Items {
			s.target(item, how)
		}
	}
}

// assignment surveys a target and its value, in the order in which Jinja does.
func (s *survey) assignment(target, assignedValue syntax.Expr) {
	if s.deep() {
		s.target(target, assigned)
	}
	s.expr(assignedValue)
	s.target(target, assigned)
}

func (s *survey) body(b *body) {
	if b != nil {
		for _, node := range b.nodes {
			node.statement.survey(s)
		}
	}
}

// nested surveys a body that has a scope of its own.
func (s *survey) nested(b *body) {
	if s.deep() {
		s.body(b)
	}
}

// declare surveys b as part of the current scope.
func (c *compiler) declare(b *body) { c.newSurvey(c.scope).body(b) }

// reads reports whether b, at any depth, reads a name before it assigns it.
func (c *compiler) reads(b *body, name string) bool {
	if b == nil || !strings.Contains(c.file.Text[b.Start:b.End], name) {
		return false
	}
	s := c.newSurvey(nil)
	s.sought = name
	s.body(b)
	return s.isRead
}

// special declares one of Jinja's own names in the current scope, if b reads it. Otherwise it returns nil.
func (c *compiler) special(b *body, name string) *variable {
	if !c.reads(b, name) {
		return nil
	}
	return c.parameter(name, special)
}

func (c *compiler) parameter(name string, how use) *variable {
	c.scoping.note(c.scope, name, how)
	return c.scoping.store(c, name)
}

// steps set up or tidy the variables of a scope.
type steps []step

// step gives a variable another's value, its name's value in the context, or a constant.
type step struct {
	to, from *variable
	resolve  bool
	constant value.Value
	at       int
}

func (list steps) run(f *frame) error {
	for i := range list {
		s := &list[i]
		v := s.constant
		switch {
		case s.resolve:
			v = f.resolve(s.to.name)
			if v == nil && f.rt.Jinja.FunctionScope {
				v = f.rt.Env.Missing(nil, value.Str(s.to.name))
			}
		case s.from != nil:
			v = f.get(s.from)
			if v == nil && f.rt.Jinja.FunctionScope {
				return f.unbound(s.from, s.at)
			}
		}
		f.slots[s.to.slot] = v
	}
	return nil
}

// missing is Jinja's marker for a variable without a value, which some of its faults let a template see.
type missing struct{}

func (missing) Type() string                        { return "MissingType" }
func (missing) Repr(*value.Runtime) (string, error) { return "missing", nil }
