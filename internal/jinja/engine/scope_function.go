package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// functionScoping is the rule of Jinja 2.8: a name is one local of the whole function. A scope saves
// the variables that it would overwrite and restores them when it ends, and reads from the context
// those that it cannot see declared. What it can see depends on what has been compiled so far.
type functionScoping struct{}

const (
	undeclared mark = 1 << iota // read before any declaration
	local                       // assigned in this scope
	argument                    // a parameter
	implicit                    // a special name
	touched                     // already named by compiled code
	filtering                   // for now, the private variable of a loop's test

	declaredInside = argument | implicit | touched // what an inner scope takes as declared
)

// inherited reports whether a name is declared for sc by something other than its own code.
func inherited(sc *scope, name string) bool {
	return sc.marked(name, implicit) || sc.parent.find(name, declaredInside) != nil
}

func (functionScoping) note(sc *scope, name string, how use) {
	s := sc.symbol(name)
	switch how {
	case read:
		if s.marks&(local|argument|undeclared) == 0 && !inherited(sc, name) {
			s.marks |= undeclared
		}
	case parameter:
		s.marks |= argument
	case special:
		s.marks |= implicit
	default:
		if s.marks&(local|argument) == 0 {
			s.marks |= local
			sc.inBranch = append(sc.inBranch, s)
		}
	}
}

// noteBranches counts a name that only some branches assign as read too.
func (functionScoping) noteBranches(s *survey, branches []branch) {
	sc, outside := s.scope, len(s.scope.inBranch)
	var names []*symbol
	counts := map[*symbol]int{}
	for _, branch := range branches {
		s.expr(branch.test)
		s.body(branch.body)
		for _, name := range sc.inBranch[outside:] {
			name.marks &^= local
			if counts[name] == 0 {
				names = append(names, name)
			}
			counts[name]++
		}
		sc.inBranch = sc.inBranch[:outside]
	}
	for _, name := range names {
		always := counts[name] == len(branches) && branches[len(branches)-1].test == nil
		name.marks |= local
		if !always && !inherited(sc, name.name) {
			name.marks |= undeclared
		}
	}
	sc.inBranch = append(sc.inBranch, names...)
}

func (functionScoping) plan(c *compiler) (enter, leave steps) {
	sc := c.scope
	for _, s := range sc.order {
		if s.marks&local == 0 || sc.startsFunction {
			continue
		}
		if inherited(sc, s.name) || sc.parent.marked(s.name, undeclared) {
			save, restore := c.saved(s.name)
			enter, leave = append(enter, save), append(leave, restore)
		} else {
			reset := step{to: c.fn.local(variableKey{name: s.name}), constant: missing{}}
			enter, leave = append(enter, reset), append(leave, reset)
		}
	}
	for _, s := range sc.order {
		if s.marks&undeclared != 0 {
			enter = append(enter, step{to: c.fn.local(variableKey{name: s.name}), resolve: true})
		}
	}
	return enter, leave
}

// saved is the steps that keep a variable's value aside, and put it back.
func (c *compiler) saved(name string) (save, restore step) {
	v, kept := c.fn.local(variableKey{name: name}), c.fn.temporary()
	return step{to: kept, from: v, at: c.scope.at}, step{to: v, from: kept}
}

func (functionScoping) key(sc *scope, name string) variableKey {
	s := sc.symbol(name)
	s.marks |= touched
	if s.marks&filtering != 0 {
		return variableKey{name, sc.level}
	}
	return variableKey{name: name}
}

func (r functionScoping) load(c *compiler, name *syntax.Name) eval {
	return readLocal(c.fn.variable(r.key(c.scope, name.Name)), name.Start)
}

//go:noinline
func readLocal(v *variable, at int) eval {
	return func(f *frame) (value.Value, error) {
		switch found := f.get(v).(type) {
		case nil:
			return nil, f.unbound(v, at)
		case *value.Undefined:
			if found.Owner == nil && found.Name == value.Str(v.name) {
				found.Pos = f.fn.file.At(at) // all reads of the name share this one value
			}
			return f.watch(found, at), nil
		default:
			return found, nil
		}
	}
}

func (r functionScoping) store(c *compiler, name string) *variable {
	return c.fn.local(r.key(c.scope, name))
}

// shared is Python's locals(), which also holds the outer variables that the function uses anywhere.
func (functionScoping) shared(c *compiler, withInherited bool) *sharedNames {
	for sc := c.scope.parent; withInherited && c.fn.outer != nil && sc != nil; sc = sc.parent {
		for _, s := range sc.order {
			if s.marks&declaredInside != 0 {
				c.fn.variable(variableKey{name: s.name})
			}
		}
	}
	if c.fn.locals == nil {
		c.fn.locals = &sharedNames{}
	}
	return c.fn.locals
}

func (f *frame) unbound(v *variable, at int) error {
	failure := value.UndefinedError.New("'%s' is read before it is set", v.name)
	if v.bound {
		failure.Advice = "in Jinja 2.8 a macro cannot read an outer variable that it also sets, anywhere in it: use another name"
	} else {
		failure.Advice = "in Jinja 2.8 a macro's default can use only the names that are used outside macros too"
	}
	return f.fail(failure, at)
}
