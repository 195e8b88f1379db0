package highstate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// requisite is one item of one of a state's requisites.
type requisite struct {
	kind   string
	list   place
	item   value.Value
	module string
	target string
	null   bool   // it has a module but no target
	group  *group // the states that it matches
}

func (q requisite) pos() source.Pos { return q.list.posOfItem(q.item) }

// group is the states that one target matches. Many requisites can share it.
type group struct {
	steps    []*step
	settled  *tally // set once they have all passed, after which nothing changes
	optional bool   // Salt is content if there are none
}

func (g *group) lost() bool { return len(g.steps) == 0 && !g.optional }

// targets finds the states that requisites name.
type targets struct {
	*Result
	steps  []*step
	groups map[[2]string]*group
	// The indexes are built when first needed.
	byLabel, bySLS, byUnitName globIndex
	ofUnit                     [][]int
}

// requisiteKinds is the order in which a state's requisites are followed.
var requisiteKinds = [...]string{
	"require", "require_any", "watch", "watch_any", "prereq", "onfail", "onfail_any", "onfail_all",
	"onchanges", "onchanges_any", "prerequired",
}

func (r *Result) newTargets(chunks []Chunk) targets {
	t := targets{Result: r, steps: make([]*step, len(chunks))}
	alike := make(map[[4]string]*progress, len(chunks))
	for i := range chunks {
		c := &chunks[i]
		tag := [4]string{c.State, c.ID, c.Name, c.Function}
		alike[tag] = cmp.Or(alike[tag], &progress{})
		t.steps[i] = &step{Chunk: c, progress: alike[tag]}
	}
	return t
}

// actsAs is the kind that a requisite has for a state module. For one that cannot react to it, a watch is one more require.
func (j *job) actsAs(module, kind string) string {
	if form, isWatch := strings.CutPrefix(kind, "watch"); isWatch && !slices.Contains(j.rt.States.Requisites.Watchers, module) {
		return "require" + form
	}
	return kind
}

// requisitesOf lists a state's requisites in the order that they are followed.
func (t *targets) requisitesOf(s *step) ([]requisite, error) {
	var all []requisite
	var err error
	for _, kind := range requisiteKinds {
		if s.Data.Get(kind) == nil || !t.accumulates(kind) || t.disabled(t.actsAs(s.State, kind)) {
			continue
		}
		if all, err = t.appendRequisites(all, s, kind); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(all, func(a, b requisite) int {
		return slices.Index(requisiteKinds[:], a.kind) - slices.Index(requisiteKinds[:], b.kind)
	})
	return all, nil
}

func (t *targets) appendRequisites(requisites []requisite, s *step, kind string) ([]requisite, error) {
	listed, list := s.Data.Get(kind), s.placeOf(kind)
	if listed == value.None {
		return requisites, nil
	}
	items, err := t.rt.Collect(listed)
	if err != nil {
		return nil, unlistedRequisite(s.PosOf(kind), kind, s.ID)
	}
	requisites = slices.Grow(requisites, len(items))
	for _, item := range items {
		key, target := requisiteParts(item)
		if !isText(key) {
			return nil, t.malformedRequisite(list, item)
		}
		if !isText(target) && target != value.None {
			return nil, source.Errorf(list.posOfItem(item), "the requisite '%s: %s' does not give its target as a string", textOf(key), t.show(target)).
				WithHint("put it in quotes")
		}
		module, _, _ := splitFunction(key)
		q := requisite{kind: t.actsAs(s.State, kind), list: list, item: item, module: module, target: t.show(target), null: target == value.None}
		if q.null {
			q.group = &group{}
		} else {
			q.group = t.group(module, q.target)
		}
		requisites = append(requisites, q)
	}
	return requisites, nil
}

func (t *targets) group(module, glob string) *group {
	if known := t.groups[[2]string{module, glob}]; known != nil {
		return known
	}
	t.index()
	g := &group{}
	if module == "sls" {
		for _, i := range t.inSLS(glob) {
			g.steps = append(g.steps, t.steps[i])
		}
		g.optional = t.needsNoStates(glob)
	} else {
		for _, i := range t.byLabel.matching(glob) {
			if module == anyModule || t.steps[i].State == module {
				g.steps = append(g.steps, t.steps[i])
			}
		}
	}
	t.groups[[2]string{module, glob}] = g
	return g
}

func (t *targets) index() {
	if t.groups != nil {
		return
	}
	t.groups, t.ofUnit = map[[2]string]*group{}, make([][]int, len(t.units))
	t.byLabel.labels, t.bySLS.labels = make([]label, 0, 2*len(t.steps)), make([]label, 0, len(t.steps))
	for i, s := range t.steps {
		t.byLabel.add(s.ID, i)
		if s.Name != s.ID {
			t.byLabel.add(s.Name, i)
		}
		t.bySLS.add(s.SLS, i)
		t.ofUnit[s.home.number] = append(t.ofUnit[s.home.number], i)
	}
	for i, u := range t.units {
		t.byUnitName.add(u.Name, i)
	}
}

// inSLS lists the states of the SLS files that a glob matches.
func (t *targets) inSLS(glob string) []int {
	found := t.bySLS.matching(glob)
	var includers []int
	if t.rt.States.Requisites.Graph {
		includers = t.byUnitName.matching(glob)
	} else if t.rt.States.RecordsIncluders {
		includers = t.byUnitName.exactly(glob)
	}
	for _, i := range includers {
		found = append(found, slices.Concat(t.ofUnit[i+1:t.units[i].end]...)...)
	}
	return ascending(found)
}

// needsNoStates reports whether an sls requisite is met though it matches no state.
func (t *targets) needsNoStates(glob string) bool {
	if t.rt.States.Requisites.Graph {
		return strings.ContainsAny(glob, "*?[]")
	}
	return t.rt.States.Requisites.EmptySLSIsMet && len(t.byUnitName.matching(glob)) > 0
}

// hears reports whether a listen names a state, which it must do exactly.
func (t *targets) hears(q requisite) bool {
	return slices.ContainsFunc(t.byLabel.exactly(q.target), func(i int) bool { return t.steps[i].State == q.module })
}

func (t *targets) lostError(s *step, q requisite) *source.Error {
	cause := &MissingRequisiteError{ID: s.ID, Kind: textOf(q.list.key), Module: q.module, Target: q.target}
	if isText(q.item) {
		cause.Module = ""
	}
	pos := q.pos()
	if !pos.Known() {
		pos = s.Pos
	}
	if q.module == "sls" {
		return t.missing(pos, cause, q.target, t.bySLS.texts, "is that SLS included, and does it have states?")
	}
	if others := t.byLabel.exactly(q.target); len(others) > 0 {
		return source.Place(pos, cause).WithHint("did you mean \"" + t.steps[others[0]].State + ": " + q.target + "\"?")
	}
	return t.missing(pos, cause, q.target, t.byLabel.texts, "is the SLS that declares it included?")
}
