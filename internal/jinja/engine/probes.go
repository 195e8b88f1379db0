package engine

import (
	"slices"

	"github.com/saltrender/saltrender/internal/jinja/syntax"
	"github.com/saltrender/saltrender/internal/source/account"
)

// A run that keeps an account gets its own compilation of each template, with probes. No other run pays for them.

// probing reports whether the code being compiled is to have probes.
func (c *compiler) probing() bool { return c.parts != nil && !c.folder.evaluating }

// newProbe starts a stretch that has a probe of its own.
func (c *compiler) newProbe(span syntax.Span, kind account.Kind) account.Probe {
	probe := c.parts.NewProbe()
	c.addStretch(span, kind, probe)
	return probe
}

func (c *compiler) addStretch(span syntax.Span, kind account.Kind, probe account.Probe) {
	c.parts.Stretches = append(c.parts.Stretches, account.Stretch{Start: span.Start, End: span.End, Kind: kind, Probe: probe})
}

func (c *compiler) addChoice(at int, ways ...account.Probe) {
	c.parts.Choices = append(c.parts.Choices, account.Choice{Offset: at, Ways: ways})
}

//go:noinline
func reachingAction(parts *account.Parts, probe account.Probe, run action) action {
	return func(f *frame) error {
		f.rt.Account.Reach(parts, probe)
		return run(f)
	}
}

func reaching[T any](parts *account.Parts, probe account.Probe, evaluate func(*frame) (T, error)) func(*frame) (T, error) {
	return func(f *frame) (T, error) {
		f.rt.Account.Reach(parts, probe)
		return evaluate(f)
	}
}

// probedStatement compiles one statement of a body.
func (c *compiler) probedStatement(node *tagNode) action {
	if !c.probing() {
		return node.statement.compile(c)
	}
	probe := c.parts.NewProbe()
	for _, written := range node.written {
		switch written := written.(type) {
		case *syntax.Text:
			c.addStretch(written.Span, account.Text, probe)
		case *syntax.Print:
			c.addStretch(written.Span, account.Print, probe)
		case *syntax.Compound:
			c.addStretch(written.Opener().Bounds(), account.Code, probe)
			for i := range written.Clauses {
				c.addStretch(written.After(i).Bounds(), account.Divider, probe)
			}
		default:
			c.addStretch(written.Bounds(), account.Code, probe)
		}
	}
	return reachingAction(c.parts, probe, node.statement.compile(c))
}

// probeBranches gives each test and each body of an if a probe.
func (c *compiler) probeBranches(st *ifStatement, compiled []compiledBranch) []compiledBranch {
	if !c.probing() {
		return compiled
	}
	for _, b := range st.written {
		if !slices.ContainsFunc(st.branches, func(kept branch) bool { return kept.body == b.body }) {
			c.newProbe(b.body.Span, account.Text) // it was never compiled, so nothing reaches it
		}
	}
	if len(compiled) == 0 {
		return compiled
	}
	if compiled[len(compiled)-1].holds != nil {
		compiled = append(compiled, compiledBranch{run: doNothing})
	}
	ways := make([]account.Probe, len(compiled))
	for i := range compiled {
		ways[i] = c.parts.NewProbe()
		compiled[i].run = reachingAction(c.parts, ways[i], compiled[i].run)
	}
	c.addChoice(st.branches[0].tag.Start, ways...)
	return compiled
}

// probedTest compiles the test of an if or an elif.
func (c *compiler) probedTest(b branch) condition {
	if !c.probing() {
		return c.condition(b.test)
	}
	probe := c.newProbe(b.tag, account.Code)
	return reaching(c.parts, probe, c.condition(b.test))
}

// optional compiles a part of an expression that may be skipped.
func (c *compiler) optional(e syntax.Expr) (eval, account.Probe) {
	if !c.probing() {
		return c.operand(e), 0
	}
	probe := c.newProbe(e.Bounds(), account.Code)
	return reaching(c.parts, probe, c.operand(e)), probe
}

// alternatives compiles the parts of an inline if.
func (c *compiler) alternatives(e *syntax.Conditional) (then eval, test condition, otherwise eval) {
	var thenProbe, elseProbe account.Probe
	then, thenProbe = c.optional(e.Then)
	test, otherwise = c.truth(e.Test), c.missingElse(e.Start)
	if e.Else != nil {
		otherwise, elseProbe = c.optional(e.Else)
	} else if c.probing() {
		elseProbe = c.parts.NewProbe()
		otherwise = reaching(c.parts, elseProbe, otherwise)
	}
	if c.probing() {
		c.addChoice(e.Test.Bounds().Start, thenProbe, elseProbe)
	}
	return then, test, otherwise
}
