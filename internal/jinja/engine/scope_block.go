package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/python/value"
)

// blockScoping is the rule since Jinja 2.9: a scope has its own variable for each name that it
// assigns, which starts, at each entry, from the value that the name has outside.
type blockScoping struct{}

const (
	owned       mark = 1 << iota // the scope has a variable of this name
	stored                       // and assigns it
	fromContext                  // it starts with the context's value
	fromOuter                    // it starts with that of an enclosing scope's variable
	given                        // it is a parameter
	pending                      // a parameter whose default has yet to be evaluated
)

func (blockScoping) note(sc *scope, name string, how use) {
	switch how {
	case read:
		if sc.find(name, owned) == nil {
			sc.symbol(name).marks = owned | fromContext
		}
	case parameter, special:
		sc.symbol(name).marks = owned | stored | given
	default:
		s := sc.symbol(name)
		switch {
		case s.marks != 0:
		case sc.parent.find(name, owned) != nil:
			s.marks = fromOuter
		case sc.conditions > 0:
			s.marks = fromContext
		}
		s.marks |= owned | stored
	}
}

func (blockScoping) noteBranches(s *survey, branches []branch) {
	if s.rules.EveryBranchHides && len(branches) > 2 && branches[len(branches)-1].test == nil {
		noteEveryBranch(s, branches)
		return
	}
	s.scope.conditions++
	s.branches(branches)
	s.scope.conditions--
}

// noteEveryBranch surveys an if with an elif and an else. For a new name that all three assign,
// the else alone decides whether it starts with the context's value.
func noteEveryBranch(s *survey, branches []branch) {
	s.expr(branches[0].test)
	known, last := len(s.scope.order), len(branches)-1
	seen, assignments := map[*symbol]mark{}, map[*symbol]int{}
	for _, part := range [][]branch{branches[:1], branches[1:last], branches[last:]} {
		for _, name := range s.scope.order[known:] {
			name.marks = 0
		}
		s.branches(part)
		for _, name := range s.scope.order[known:] {
			seen[name] |= name.marks
			if name.marks&stored != 0 {
				assignments[name]++
			}
		}
	}
	for name, marks := range seen {
		if assignments[name] < 3 {
			name.marks = marks
			if marks&fromOuter == 0 {
				name.marks |= fromContext
			}
		}
	}
}

func (blockScoping) plan(c *compiler) (enter, leave steps) {
	sc := c.scope
	all := make(steps, 2*len(sc.order))
	enter, leave = all[:0:len(sc.order)], all[len(sc.order):]
	for i, s := range sc.order {
		start := step{to: c.fn.local(variableKey{s.name, sc.level}), resolve: s.marks&fromContext != 0}
		if s.marks&fromOuter != 0 {
			start.from = c.fn.variable(variableKey{s.name, sc.parent.find(s.name, owned).level})
		}
		leave[i].to = start.to
		if s.marks&given == 0 {
			enter = append(enter, start)
		}
	}
	return enter, leave
}

func (blockScoping) load(c *compiler, name *syntax.Name) eval {
	owner, at := c.scope.find(name.Name, owned), name.Start
	if owner == nil {
		c.fail(at, "Jinja cannot compile a variable here unless the block's body uses it too: '%s'", name.Name)
	}
	v := c.fn.variable(variableKey{name.Name, owner.level})
	unchecked := owner.symbols[name.Name].marks&(given|pending) == given
	checked := func(f *frame) (value.Value, error) {
		found := f.get(v)
		if found == nil {
			if unchecked {
				return missing{}, nil
			}
			found = f.rt.Env.Missing(nil, value.Str(v.name))
		}
		return f.watch(found, at), nil
	}
	if !v.bound {
		return checked
	}
	return definedSlotOr(v.slot, checked)
}

// definedSlotOr reads a slot of the function's own frame, which linking does not move, if it holds a defined value.
//
//go:noinline
func definedSlotOr(slot int, otherwise eval) eval {
	return func(f *frame) (value.Value, error) {
		if found := f.slots[slot]; found != nil && !value.IsUndefined(found) {
			return found, nil
		}
		return otherwise(f)
	}
}

func (blockScoping) store(c *compiler, name string) *variable {
	return c.fn.local(variableKey{name, c.scope.level})
}

// maxShared bounds a total that can grow as the square of a file's length.
const maxShared = 1 << 20

func (blockScoping) shared(c *compiler, _ bool) *sharedNames {
	if c.scope.shared != nil {
		return c.scope.shared
	}
	shared := &sharedNames{}
	for sc := c.scope; sc != nil; sc = sc.parent {
		symbols := sc.order
		if sc.topLevel && !c.extends {
			// The context has these values too, unless another template assigns in it. It lacks only self.
			symbols = symbols[:min(len(symbols), 1)]
		}
		for _, s := range symbols {
			if s.marks&stored != 0 && c.scope.find(s.name, owned) == sc {
				shared.add(c.fn.variable(variableKey{s.name, sc.level}))
			}
		}
	}
	c.sharedCount += len(shared.variables)
	if c.sharedCount > maxShared {
		c.fail(c.scope.at, "the includes and imports of this file are given more than %d variables in all", maxShared)
	}
	c.scope.shared = shared
	return shared
}
