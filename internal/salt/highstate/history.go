package highstate

import (
	"cmp"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Listing is the entry of a top file or of an include by which an SLS came to be rendered.
type Listing struct {
	SLS    string
	Pos    source.Pos // unknown for an SLS that the caller named
	Target string     // of the top file; empty for any other
}

// Listings is how the SLS of a chunk came in, from the top file down.
func (r *Result) Listings(c Chunk) (listings []Listing) {
	for _, u := range r.units[:c.home.number+1] {
		if u.end > c.home.number {
			listings = append(listings, Listing{SLS: u.Name, Pos: u.asked.pos()})
			if len(listings) == 1 && u.asked.place.key != nil {
				listings[0].Target = r.show(u.asked.place.key)
			}
		}
	}
	return listings
}

// Change is an extend, or a requisite of another state that adds to this one's arguments.
type Change struct {
	Kind      string // "extend", or the requisite, such as "watch_in"
	By        string // the SLS of an extend, and the ID of a requisite
	Pos       source.Pos
	Arguments []string // the names of those that an extend gives

	id, module string
}

// Changes lists those of a chunk's state, in the order that Salt made them. Only a traced run keeps them.
func (c Chunk) Changes() []Change {
	return slices.DeleteFunc(slices.Clone(c.home.changes), func(change Change) bool { return change.id != c.ID || change.module != c.State })
}

func (r *Result) tracing() bool { return r.rt.Env.Tracer != nil }

// noteChanges passes over a nil ID, which is that of a target that was not found.
func (r *Result) noteChanges(id value.Value, changes []Change) {
	for _, change := range changes {
		if id != nil && r.homeOf(id) != nil {
			change.id = r.show(id)
			r.homeOf(id).changes = append(r.homeOf(id).changes, change)
		}
	}
}

// changesOf describes an extend, before it is applied.
func (r *Result) changesOf(target place, body *value.Dict) (changes []Change) {
	if !r.tracing() {
		return nil
	}
	for module, listed := range modulesOf(body) {
		change := Change{Kind: "extend", By: textOf(body.Get(slsKey)), Pos: target.pos(), module: textOf(module)}
		for _, argument := range itemsOf(listed) {
			if key, _ := firstPair(argument); key != nil {
				change.Arguments = append(change.Arguments, r.show(key))
			}
		}
		changes = append(changes, change)
	}
	return changes
}

// Wait is a requisite by which one chunk runs after another.
type Wait struct {
	Later, Earlier Chunk
	Kind           string
	Pos            source.Pos
}

// Waits lists those that a chunk has, and those that others have on it.
func (r *Result) Waits(c Chunk) (waits []Wait) {
	chunks, _ := r.Chunks()
	for _, s := range r.runMocked(chunks, mockRunOptions{}).steps {
		for _, q := range s.requisites {
			for _, other := range q.group.steps {
				// A prereq only tries the other state, which then waits through its prerequired.
				if q.kind != "prereq" && (s.Data == c.Data || other.Data == c.Data) {
					waits = append(waits, Wait{*s.Chunk, *other.Chunk, cmp.Or(textOf(q.list.key), q.kind), cmp.Or(q.pos(), s.Pos)})
				}
			}
		}
	}
	return waits
}
