package diff

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// match is the indexes of one thing before and after.
type match struct{ before, after int }

// shuffles cuts matches, given in their order after, into the shortest runs that hold the same
// things on both sides, and keeps the runs whose order differs. Each has a cause of its own.
func shuffles(matches []match) (runs [][]match) {
	earlier := inOrderBefore(matches)
	start, highest := 0, -1
	for i, m := range matches {
		highest = max(highest, m.before)
		if highest == earlier[i].before {
			if i > start {
				runs = append(runs, matches[start:i+1])
			}
			start = i + 1
		}
	}
	return runs
}

func inOrderBefore(matches []match) []match {
	return slices.SortedFunc(slices.Values(matches), func(a, b match) int { return cmp.Compare(a.before, b.before) })
}

// moved is the thing that most plausibly moved: between releases the first, and in an edit
// whichever end of the run went further.
func (c *comparison) moved(run []match) match {
	first := inOrderBefore(run)[0]
	overtaken := 0
	for _, m := range run {
		if m.before < run[0].before {
			overtaken++
		}
	}
	if !c.acrossReleases && slices.Index(run, first) > overtaken {
		return first
	}
	return run[0]
}

// order compares the order of the states that both sides have, so that a new state moves none.
// Where that is the same, requisites can still change the order of the run.
func (c *comparison) order(p *pairing) {
	var matches []match
	for after, before := range p.earlier {
		if before >= 0 {
			matches = append(matches, match{before, after})
		}
	}
	runs := shuffles(matches)
	for _, run := range runs {
		c.addOrder(run, func(m match) int { return m.after }, nil)
	}
	explained := len(runs) > 0 || len(matches) < max(len(p.earlier), len(p.later)) ||
		slices.ContainsFunc(c.found, func(d Difference) bool { return fleet.IsRequisite(d.Argument) })
	if explained || c.before.Stopped() || c.after.Stopped() || len(c.before.RunOrder) != len(matches) || len(c.after.RunOrder) != len(matches) {
		return
	}
	turns := make([]int, len(matches))
	for turn, state := range c.before.RunOrder {
		turns[state] = turn
	}
	for turn, state := range c.after.RunOrder {
		matches[turn] = match{turns[p.earlier[state]], turn}
	}
	var cause *check.Rule
	if c.oneHasGraph() {
		cause = rules.RequisiteOrder
	}
	for _, run := range shuffles(matches) {
		c.addOrder(run, func(m match) int { return c.after.RunOrder[m.after] }, cause)
	}
}

// oneHasGraph reports whether just one side links its requisites in a graph before the run.
func (c *comparison) oneHasGraph() bool {
	return c.acrossReleases && c.before.Dialect.States.Requisites.Graph != c.after.Dialect.States.Requisites.Graph
}

// addOrder reports a shuffle. Without a known cause, it looks for one in the template.
func (c *comparison) addOrder(run []match, indexAfter func(match) int, cause *check.Rule) {
	stateOf := func(m match) *fleet.State { return &c.after.States[indexAfter(m)] }
	labels := func(run []match) value.Value {
		list := value.NewList()
		for _, m := range run {
			list.Append(value.Str(label(stateOf(m))))
		}
		return list
	}
	state := stateOf(c.moved(run))
	blame := Blame{Pos: state.Pos, Rule: cause}
	if cause == nil {
		blame = c.blameOrder(state.Pos)
	}
	changed := values{before: labels(inOrderBefore(run)), after: labels(run)}
	c.add(Difference{Kind: Reordered, Subject: subjectOf(state), Blame: blame, values: changed, describe: func(m *secrets.Masker) Change {
		change := describeData("", Reordered, changed.before, changed.after, m, secrets.NoPath)
		change.Summary = "states run in another order"
		return change
	}})
}
