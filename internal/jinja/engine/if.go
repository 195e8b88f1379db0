package engine

import (
	"github.com/saltrender/saltrender/internal/jinja/syntax"
)

// ifStatement is an if with its elifs and its else.
type ifStatement struct {
	branches []branch
	written  []branch // with those that a constant test rules out, if any may have been dropped
}

// branch is a body with the test that leads to it, which is nil for an else.
type branch struct {
	tag  syntax.Span
	test syntax.Expr
	body *body
}

type compiledBranch struct {
	holds condition
	run   action
}

func (st *ifStatement) dropConstantBranches(c *compiler) {
	var kept []branch
	for _, b := range st.branches {
		if b.test != nil {
			holds, constant := c.folder.truth(b.test)
			if constant && !holds {
				continue
			}
			if constant {
				b.test = nil
			}
		}
		kept = append(kept, b)
		if b.test == nil {
			break
		}
	}
	st.written, st.branches = st.branches, kept
}

func (st *ifStatement) survey(s *survey) {
	if s.deep() {
		s.branches(st.branches)
	} else {
		s.scoping.noteBranches(s, st.branches)
	}
}

func (s *survey) branches(branches []branch) {
	for _, b := range branches {
		s.expr(b.test)
		s.body(b.body)
	}
}

func (st *ifStatement) compile(c *compiler) action {
	branches := make([]compiledBranch, len(st.branches))
	c.scope.conditions++
	for i, b := range st.branches {
		if b.test != nil {
			branches[i].holds = c.probedTest(b)
		}
		branches[i].run = c.body(b.body)
	}
	c.scope.conditions--
	branches = c.probeBranches(st, branches)
	return func(f *frame) error {
		for _, b := range branches {
			if b.holds != nil {
				if holds, err := b.holds(f); err != nil {
					return err
				} else if !holds {
					continue
				}
			}
			return b.run(f)
		}
		return nil
	}
}
