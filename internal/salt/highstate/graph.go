package highstate

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/source"
)

// graph is every state with what it waits for. A Salt that builds one runs nothing unless it is whole and has no cycle.
type graph struct {
	targets
	problems
	nodes   []*node
	byState map[*progress]*node
	edges   map[[2]*node]*edge
	ordered []*node // each after those it waits for; the nodes that a cycle holds up are not among them
}

// node is the run of a state, or the trial that a prereq makes of it beforehand.
type node struct {
	*step
	isTrial   bool
	trialNode *node // of a run that has one
	hasPrereq bool
	in, out   []*edge
	waiting   int // how many of in come from nodes that are not yet ordered
	priority  float64
}

// edge is every reason for which one node waits for another.
type edge struct {
	from, to *node
	kinds    []string
	written  *requisite // the first reason
}

// precedence lists the kinds of requisite by how strongly they pull a state forward, weakest first.
var precedence = [...]string{
	"onfail", "onfail_any", "onfail_all", "require", "require_any", "onchanges", "onchanges_any", "watch", "watch_any", "prereq",
}

func (r *Result) newGraph(chunks []Chunk) *graph {
	g := &graph{targets: r.newTargets(chunks), byState: make(map[*progress]*node, len(chunks)), edges: map[[2]*node]*edge{}}
	declared := slices.SortedFunc(slices.Values(g.steps), func(a, b *step) int { return a.declared - b.declared })
	for _, s := range declared {
		if g.byState[s.progress] == nil {
			g.byState[s.progress] = g.newNode(s)
		}
		g.byState[s.progress].step = s // of chunks that Salt cannot tell apart, the last one stays
	}
	for _, s := range declared {
		if err := g.linkRequisites(s); err != nil {
			g.stop(source.Place(s.Pos, err))
		}
	}
	g.sort()
	g.findCycles()
	return g
}

func (g *graph) newNode(s *step) *node {
	n := &node{step: s}
	g.nodes = append(g.nodes, n)
	return n
}

// stop records a fault for which Salt runs no state.
func (g *graph) stop(err *source.Error) {
	err.Err = &RunStoppedError{Release: g.rt.Release.Line, Cause: err.Err}
	g.add(err)
}

func (g *graph) linkRequisites(s *step) error {
	requisites, err := g.requisitesOf(s)
	if err != nil {
		return err
	}
	own := g.byState[s.progress]
	for i := range requisites {
		q := &requisites[i]
		if q.null || q.kind == "prerequired" {
			continue
		}
		if q.group.lost() {
			g.stop(g.lostError(s, *q))
		}
		if err := g.rt.Budget.AllowItems(len(g.edges) + len(q.group.steps)); err != nil {
			return err
		}
		for _, other := range q.group.steps {
			g.linkRequisite(own, g.byState[other.progress], q)
		}
	}
	return nil
}

func (g *graph) linkRequisite(own, other *node, q *requisite) {
	if q.kind != "prereq" {
		if own.trialNode != nil {
			g.link(other, own.trialNode, q.kind, q)
		}
		g.link(other, own, q.kind, q)
		return
	}
	own.hasPrereq = true
	trial := g.trialOf(other)
	g.link(trial, own, "prereq", q)
	g.link(own, other, "require", q)
	if own.trialNode != nil && g.rt.States.Requisites.ChainsTrials {
		g.link(trial, own.trialNode, "prereq", q)
	}
}

// trialOf is the trial of a state, which waits for what the state does.
func (g *graph) trialOf(n *node) *node {
	if n.trialNode != nil {
		return n.trialNode
	}
	n.trialNode = g.newNode(n.step)
	n.trialNode.isTrial = true
	for _, e := range n.in {
		for _, kind := range e.kinds {
			if kind != "prereq" {
				g.link(e.from, n.trialNode, kind, e.written)
			}
		}
	}
	return n.trialNode
}

func (g *graph) link(from, to *node, kind string, written *requisite) {
	e := g.edges[[2]*node{from, to}]
	if e == nil {
		e = &edge{from: from, to: to, written: written}
		g.edges[[2]*node{from, to}] = e
		from.out, to.in = append(from.out, e), append(to.in, e)
		to.waiting++
	}
	if !slices.Contains(e.kinds, kind) {
		e.kinds = append(e.kinds, kind)
	}
}

// sort takes, again and again, the most urgent of the nodes that wait for nothing more.
func (g *graph) sort() {
	var ready byUrgency
	for _, n := range g.nodes {
		if n.waiting == 0 {
			ready.admit(n)
		}
	}
	for len(ready) > 0 {
		n := heap.Pop(&ready).(*node)
		g.ordered = append(g.ordered, n)
		for _, e := range n.out {
			e.to.waiting--
			if e.to.waiting == 0 {
				ready.admit(e.to)
			}
		}
	}
}

// earliestWaiter is the lowest order among the nodes that wait for n. Salt passes over
// any whose requisite is weaker than one that it has already seen.
func (n *node) earliestWaiter() float64 {
	earliest, strongest := math.Inf(1), 0
	for _, e := range n.out {
		for _, kind := range e.kinds {
			if strength := slices.Index(precedence[:], kind); strength >= strongest {
				earliest, strongest = min(earliest, e.to.orderSoFar()), strength
			}
		}
	}
	return earliest
}

// orderSoFar is the order as written until the state, or its trial, has become ready.
func (s *step) orderSoFar() float64 {
	if s.wasReady {
		return s.order
	}
	return s.writtenOrder
}

// byUrgency is a heap of nodes.
type byUrgency []*node

func (h *byUrgency) admit(n *node) {
	n.wasReady = true
	n.priority = min(n.order, n.earliestWaiter())
	heap.Push(h, n)
}

func (h *byUrgency) Less(i, j int) bool {
	a, b := (*h)[i], (*h)[j]
	if order := cmp.Or(cmp.Compare(a.priority, b.priority), cmp.Compare(a.order, b.order)); order != 0 {
		return order < 0
	}
	return cmp.Or(strings.Compare(a.label(), b.label()), strings.Compare(a.tag(), b.tag())) < 0
}

func (h *byUrgency) Len() int      { return len(*h) }
func (h *byUrgency) Swap(i, j int) { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *byUrgency) Push(n any)    { *h = append(*h, n.(*node)) }

func (h *byUrgency) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// findCycles follows each node that is still waiting to the ring that holds it up.
func (g *graph) findCycles() {
	seen := map[*node]bool{}
	for _, n := range g.nodes {
		var path []*edge
		for n.waiting > 0 && !seen[n] {
			e := n.in[slices.IndexFunc(n.in, func(e *edge) bool { return e.from.waiting > 0 })]
			seen[n], path, n = true, append(path, e), e.from
		}
		if start := slices.IndexFunc(path, func(e *edge) bool { return e.to == n }); start >= 0 {
			g.stop(cycleError(path[start:]))
		}
	}
}

func cycleError(ring []*edge) *source.Error {
	waits := make([]wait, len(ring))
	for i, e := range ring {
		waits[i] = wait{e.to.ID, cmp.Or(e.written.pos(), e.to.Pos)}
	}
	return ringError(waits)
}

// requisites is what a node waits for, in the form that a mock run judges.
func (n *node) requisites() []requisite {
	var all []requisite
	for _, e := range n.in {
		for _, kind := range e.kinds {
			all = append(all, requisite{kind: kind, group: &group{steps: []*step{e.from.step}}})
		}
	}
	return all
}
