package explain

import (
	"slices"

	"github.com/saltrender/saltrender/internal/fleet/secrets"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

// States explains an ID, which may have several modules and names.
type States struct {
	States []State `json:"states"`
}

// State is one call of a state function.
type State struct {
	ID       string    `json:"id"`
	Function string    `json:"function"`
	Name     string    `json:"name"`
	SLS      string    `json:"sls"`
	Place    Place     `json:"place"`
	Listings []Listing `json:"listed_by"` // from the top file down
	Changes  []Change  `json:"changed_by"`

	// Turn is its place in the run of Total states, from 1. By its order alone, it would be TurnByOrder.
	Turn        int    `json:"turn"`
	Total       int    `json:"total"`
	TurnByOrder int    `json:"turn_by_order"`
	Order       Data   `json:"order"`
	OrderPlace  Place  `json:"order_place,omitempty"` // empty if Salt numbered it
	After       []Wait `json:"runs_after"`
	Before      []Wait `json:"runs_before"`
}

// Listing is the entry of a top file or an include that brought an SLS in. One that the command named has no Place.
type Listing struct {
	SLS    string `json:"sls"`
	Place  Place  `json:"place,omitempty"`
	Target string `json:"target,omitempty"` // of a top file
}

// Change is an extend by an SLS, or a requisite such as watch_in by another ID.
type Change struct {
	Kind      string   `json:"kind"`
	By        string   `json:"by"`
	Place     Place    `json:"place"`
	Arguments []string `json:"arguments,omitempty"`
}

// Wait is a requisite between the state and another.
type Wait struct {
	ID       string `json:"id"`
	Function string `json:"function"`
	Kind     string `json:"kind"`
	Place    Place  `json:"place"`
}

// State explains the states of an ID or, failing that, those with this name.
func (r *Run) State(id string) (*States, error) {
	matches := func(c highstate.Chunk) bool { return c.ID == id }
	if !slices.ContainsFunc(r.chunks, matches) {
		matches = func(c highstate.Chunk) bool { return c.Name == id }
	}
	ordered, _ := r.result.RunOrder() // a requisite that fails leaves its state in the list
	answer := &States{}
	for turn, chunk := range ordered {
		if matches(chunk) {
			answer.States = append(answer.States, r.explainState(chunk, turn+1))
		}
	}
	if len(answer.States) > 0 {
		return answer, nil
	}
	high := r.result.High()
	if high.Get(id) != nil {
		return nil, source.Errorf(high.PosOf(value.Str(id)), "the ID '%s' is declared, but does not run: it is excluded, or has no function", id)
	}
	return nil, source.Errorf(source.Pos{}, "no state has the ID or name '%s'", id).WithHint(source.DidYouMean(id, high.Names()))
}

func (r *Run) explainState(c highstate.Chunk, turn int) State {
	mask := r.masker.Mask
	order := c.Data.Entry(value.Str("order"))
	s := State{
		ID: mask(c.ID), Function: functionOf(c), Name: mask(c.Name), SLS: mask(c.SLS), Place: placeOf(c.Pos),
		Turn: turn, Total: len(r.chunks), Order: r.maskedData(order.Value, secrets.NoPath), OrderPlace: placeOf(order.Origin.Pos()),
		TurnByOrder: 1 + slices.IndexFunc(r.chunks, func(other highstate.Chunk) bool { return other.Data == c.Data }),
		Changes:     []Change{}, After: []Wait{}, Before: []Wait{},
	}
	for _, listing := range r.result.Listings(c) {
		s.Listings = append(s.Listings, Listing{mask(listing.SLS), placeOf(listing.Pos), mask(listing.Target)})
	}
	for _, change := range c.Changes() {
		s.Changes = append(s.Changes, Change{change.Kind, mask(change.By), placeOf(change.Pos), change.Arguments})
	}
	s.Changes = distinctOf(s.Changes, func(c Change) Wait { return Wait{ID: c.By, Kind: c.Kind, Place: c.Place} })
	for _, wait := range r.result.Waits(c) {
		if wait.Later.Data == c.Data {
			s.After = append(s.After, Wait{mask(wait.Earlier.ID), functionOf(wait.Earlier), wait.Kind, placeOf(wait.Pos)})
		} else {
			s.Before = append(s.Before, Wait{mask(wait.Later.ID), functionOf(wait.Later), wait.Kind, placeOf(wait.Pos)})
		}
	}
	itself := func(w Wait) Wait { return w }
	s.After, s.Before = distinctOf(s.After, itself), distinctOf(s.Before, itself)
	return s
}

func functionOf(c highstate.Chunk) string { return c.State + "." + c.Function }

// distinctOf keeps the first item of each key.
func distinctOf[T any, K comparable](items []T, keyOf func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[keyOf(item)]
		seen[keyOf(item)] = true
		return repeated
	})
}
