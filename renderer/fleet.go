package renderer

import (
	"fmt"
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/salt/session"
)

// fleet is Options.Fleet as a session takes it.
type fleet struct{ byID map[string]session.Minion }

// newFleet is nil for no minions.
func newFleet(minions []Minion) (session.Fleet, error) {
	if len(minions) == 0 {
		return nil, nil
	}
	f := &fleet{byID: map[string]session.Minion{}}
	for i, minion := range minions {
		if _, repeated := f.byID[minion.ID]; repeated || minion.ID == "" {
			return nil, fmt.Errorf("minion %d of the fleet needs an ID of its own", i+1)
		}
		inner := minion.inner()
		inner.Fleet = f
		f.byID[minion.ID] = inner
	}
	return f, nil
}

func (f *fleet) IDs() []string { return slices.Collect(maps.Keys(f.byID)) }

func (f *fleet) Minion(id string) (session.Minion, error) { return f.byID[id], nil }
