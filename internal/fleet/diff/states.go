package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/rules"
)

// contentArguments are those from which a file's text is made.
var contentArguments = []string{"contents", "dataset", "context", "defaults", "source", "contents_pillar", "dataset_pillar"}

// pairing matches the states of the two sides. An index of -1 means that the other side has no such state.
type pairing struct {
	earlier, later []int // by the index of each state after, and of each before
	// lostBefore and lostAfter test whether a side lacks the states of an SLS only because it failed.
	lostBefore, lostAfter func(sls string) bool
	oneSided              map[string]bool // the IDs of states that only one side has
	// contentBlame is, by the index of a state after, why an argument that makes its file differs.
	contentBlame map[int]Blame
}

func (c *comparison) pairStates() *pairing {
	p := &pairing{
		earlier: slices.Repeat([]int{-1}, len(c.after.States)), later: slices.Repeat([]int{-1}, len(c.before.States)),
		lostBefore: unfinished(c.before, c.after), lostAfter: unfinished(c.after, c.before),
		oneSided: map[string]bool{}, contentBlame: map[int]Blame{},
	}
	// A name that only one side has is a change of an argument, if its ID has another that is unpaired.
	p.pair(c, func(s *fleet.State) stateKey {
		name, _ := value.AsString(s.Arguments.Get("name"))
		return stateKey{s.ID, s.Module, name}
	})
	p.pair(c, func(s *fleet.State) stateKey { return stateKey{id: s.ID, module: s.Module} })
	for i, before := range p.earlier {
		if before < 0 {
			p.oneSided[c.after.States[i].ID] = true
		}
	}
	for i, after := range p.later {
		if after < 0 {
			p.oneSided[c.before.States[i].ID] = true
		}
	}
	return p
}

type stateKey struct{ id, module, name string }

// pair matches, in turn, the states that have no partner yet and have the same key.
func (p *pairing) pair(c *comparison, keyOf func(*fleet.State) stateKey) {
	waiting := map[stateKey][]int{}
	for i, after := range p.later {
		if after < 0 {
			key := keyOf(&c.before.States[i])
			waiting[key] = append(waiting[key], i)
		}
	}
	for i, before := range p.earlier {
		if key := keyOf(&c.after.States[i]); before < 0 && len(waiting[key]) > 0 {
			p.earlier[i], p.later[waiting[key][0]], waiting[key] = waiting[key][0], i, waiting[key][1:]
		}
	}
}

func (c *comparison) states() {
	p := c.pairStates()
	for i := range c.after.States {
		if now := &c.after.States[i]; p.earlier[i] >= 0 {
			c.arguments(p, i)
		} else if !p.lostBefore(now.SLS) {
			c.addState(now, nil, now)
		}
	}
	for i := range c.before.States {
		if old := &c.before.States[i]; p.later[i] < 0 && !p.lostAfter(old.SLS) {
			c.addState(old, old, nil)
		}
	}
	c.order(p)
	c.files(p)
	if c.before.Failed(fleet.SLSStage) || c.after.Failed(fleet.SLSStage) {
		taken := c.takenIDs(p)
		c.found = slices.DeleteFunc(c.found, func(d Difference) bool { return taken[d.State] })
	}
}

// takenIDs finds the IDs that a failing SLS took from another, by declaring them too. That failure says it all.
func (c *comparison) takenIDs(p *pairing) map[string]bool {
	homes, taken := map[string]string{}, map[string]bool{}
	for _, state := range c.before.States {
		homes[state.ID] = state.SLS
	}
	failsAlone := func(sls string) bool { return p.lostBefore(sls) != p.lostAfter(sls) }
	for _, state := range c.after.States {
		if home, had := homes[state.ID]; had && home != state.SLS && (failsAlone(home) || failsAlone(state.SLS)) {
			taken[state.ID] = true
		}
	}
	return taken
}

// addState reports a state that only one side has.
func (c *comparison) addState(state, old, now *fleet.State) {
	changed := values{before: shownState(old), after: shownState(now), hidden: state.Hidden()}
	c.add(Difference{Kind: Changes, Subject: subjectOf(state), Blame: c.blamePresence(state.Pos), values: changed, describe: func(m *secrets.Masker) Change {
		return describeData("state "+label(state), Changes, changed.before, changed.after, m, secrets.NoPath)
	}})
}

func subjectOf(state *fleet.State) Subject { return Subject{SLS: state.SLS, State: state.ID} }

func label(state *fleet.State) string {
	if state.Named {
		return state.ID + " (" + state.Module + "." + state.Function + " " + state.Name + ")"
	}
	return state.ID + " (" + state.Module + "." + state.Function + ")"
}

func shownState(state *fleet.State) value.Value {
	if state == nil {
		return nil
	}
	shown := &value.Dict{}
	shown.Set(value.Str(state.Module+"."+state.Function), state.Concealed())
	return shown
}

func (c *comparison) arguments(p *pairing, index int) {
	old, now := &c.before.States[p.earlier[index]], &c.after.States[index]
	if old.Function != now.Function {
		changed := values{before: value.Str(old.Function), after: value.Str(now.Function)}
		c.add(Difference{Kind: Changes, Subject: subjectOf(now), Blame: c.blamePresence(now.Pos), values: changed, describe: func(m *secrets.Masker) Change {
			return describeData("the function of state "+now.ID, Changes, changed.before, changed.after, m, secrets.NoPath)
		}})
	}
	if value.Alike(old.Arguments, now.Arguments) {
		return
	}
	for _, key := range keysOfBoth(old.Arguments, now.Arguments) {
		name := value.Show(key)
		before, after := argumentOf(old, key), argumentOf(now, key)
		// prerequired is Salt's own note of another state's prereq, which a graph does not need.
		if fleet.IsRequisite(name) && !p.requisitesDiffer(name, before, after) || name == "prerequired" && c.oneHasGraph() {
			continue
		}
		for _, change := range changesIn(name, before, after, nil) {
			d := c.argumentDifference(now, change, old.Conceals(name) || now.Conceals(name))
			if _, known := p.contentBlame[index]; !known && slices.Contains(contentArguments, name) {
				p.contentBlame[index] = d.Blame
			}
			c.add(d)
		}
	}
}

func (c *comparison) argumentDifference(now *fleet.State, change dataChange, hidden bool) Difference {
	d := Difference{Kind: c.kindOf(change), Subject: subjectOf(now), values: values{before: change.before.value, after: change.after.value, hidden: hidden}}
	d.Argument, d.Blame = change.path, c.blameData(change, d.Kind)
	if c.acrossReleases && fleet.IsRequisite(change.path) && !rewritten(change.path, change.before, change.after) {
		d.Blame = Blame{Pos: cmp.Or(change.after.span().pos(), change.before.span().pos()), Rule: rules.RequisiteRules}
	}
	d.Pos = cmp.Or(d.Pos, now.Pos)
	if hidden {
		d.Pos = now.Pos
	} else {
		d.edited = c.editsOfData(change)
	}
	d.describe = func(m *secrets.Masker) Change {
		what := "argument " + change.path + " of state " + label(now)
		if hidden && m != nil {
			return describeHidden(what, d.Kind, change.before.value != nil, change.after.value != nil)
		}
		return describeData(what, d.Kind, change.before.value, change.after.value, m, change.path)
	}
	return d
}

func argumentOf(state *fleet.State, key value.Value) node {
	return node{value: state.Arguments}.entry(key)
}

// requisitesDiffer passes over two effects of other states' _in requisites: their order, which matters
// only as it changes the order of the run, and those of states that only one side has.
func (p *pairing) requisitesDiffer(name string, before, after node) bool {
	if value.Alike(before.value, after.value) {
		return false
	}
	return rewritten(name, before, after) && before.origin.Known() || !slices.Equal(p.sharedTargets(before.value), p.sharedTargets(after.value))
}

func (p *pairing) sharedTargets(requisites value.Value) []string {
	items, isList := value.AsSequence(requisites)
	if !isList && requisites != nil {
		items = []value.Value{requisites}
	}
	return slices.Compact(sortedTexts(slices.DeleteFunc(slices.Clone(items), func(requisite value.Value) bool {
		target, _ := requisite.(*value.Dict)
		return target.Len() == 1 && p.oneSided[value.Show(target.Find(target.Keys()[0]))]
	})))
}

// rewritten reports whether a state's own text for an argument differs. Another state's _in requisite is not its own.
func rewritten(argument string, before, after node) bool {
	own := func(n node) string {
		if text := n.span().String(); strings.HasPrefix(text, argument+":") {
			return text
		}
		return ""
	}
	return own(before) != own(after)
}
