// Package fleet runs the rendering pipeline for many minions, in parallel.
package fleet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/config"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// Fleet is the minions that a run covers.
type Fleet struct {
	Members    []Member // sorted by Name
	Unanswered []Unanswered
	Others     []Member // those of the dump that an ID or a target left out
	// Releases are those that the members run, with those of other shards. They are set only if a side is session.Current.
	Releases []string
}

// Member is one minion. Its data is shared, so no one may change it.
type Member struct {
	Name string // its ID, or its system where only that tells minions apart

	id, system     string
	grains, pillar answer
	overrides      *value.Dict
	peers          session.Fleet // the whole dump, whichever of its minions the run covers
}

// Unanswered is a minion that a dump names, but has no data for.
type Unanswered struct {
	Minion string `json:"minion"`
	Reason string `json:"reason"`
	// LacksRelease says that it did answer, but is to be rendered in its own release, which we lack.
	LacksRelease bool `json:"lacks_release,omitempty"`
}

// Roster says who is in a fleet.
type Roster struct {
	Grains, Pillars Dump // of the minions; either may be nil
	ID              string
	Systems         []string    // without Grains, each makes a minion
	Overrides       *value.Dict // grains laid over those of every minion
}

// New lists the minions of a roster. An ID picks one of a dump.
func New(roster Roster) (Fleet, error) {
	dump := roster.Grains
	if dump == nil {
		dump = roster.Pillars
	}
	if dump == nil {
		return bySystem(roster), nil
	}
	if len(roster.Systems) > 1 {
		return Fleet{}, fmt.Errorf("--os may repeat only without a dump of minions, which have their own systems")
	}
	ids := slices.Sorted(maps.Keys(dump))
	if roster.ID != "" {
		if _, listed := dump[roster.ID]; !listed {
			return Fleet{}, source.Errorf(source.Pos{}, "the dump has no minion '%s'", roster.ID).
				WithHint(source.DidYouMean(roster.ID, slices.Values(ids)))
		}
	}
	var f Fleet
	for _, id := range ids {
		m := roster.member(id)
		switch isChosen, silence := roster.ID == "" || id == roster.ID, m.silence(); {
		case isChosen && silence != "":
			f.Unanswered = append(f.Unanswered, Unanswered{Minion: id, Reason: silence})
		case isChosen:
			f.Members = append(f.Members, m)
		case silence == "":
			f.Others = append(f.Others, m)
		}
	}
	return f, nil
}

func (r *Roster) member(id string) Member {
	m := Member{Name: id, id: id, grains: r.Grains[id], pillar: r.Pillars[id], overrides: r.Overrides}
	if r.Grains != nil {
		m.peers = r
	}
	if len(r.Systems) > 0 {
		m.system = r.Systems[0]
	}
	if _, listed := r.Pillars[id]; !listed && r.Pillars != nil {
		m.pillar.silence = "the dump of pillars does not list it"
	}
	return m
}

func (m Member) silence() string { return cmp.Or(m.grains.silence, m.pillar.silence) }

// IDs lists the minions that answered. With Minion, it makes a roster a session.Fleet.
func (r *Roster) IDs() []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(r.Grains)), func(id string) bool { return r.member(id).silence() != "" })
}

// Minion is one of those that IDs lists.
func (r *Roster) Minion(id string) (session.Minion, error) { return r.member(id).Minion() }

func bySystem(roster Roster) (f Fleet) {
	systems := slices.Compact(slices.Sorted(slices.Values(roster.Systems)))
	if len(systems) == 0 {
		systems = []string{""}
	}
	for _, system := range systems {
		m := Member{Name: roster.ID, id: roster.ID, system: system, overrides: roster.Overrides}
		if len(systems) > 1 {
			m.Name = system
		}
		f.Members = append(f.Members, m)
	}
	return f
}

// Loaded is the member with its data parsed, for one who is to ask for it several times.
func (m Member) Loaded() Member {
	m.grains, m.pillar = m.grains.loaded(), m.pillar.loaded()
	return m
}

// Minion is the member as a renderer takes it. A dump's version grains are left to the dialect.
func (m Member) Minion() (session.Minion, error) {
	minion := session.Minion{ID: m.id, OS: m.system, Grains: m.overrides, Fleet: m.peers}
	grains, err := m.grains.load()
	if err != nil {
		return minion, err
	}
	if grains != nil {
		minion.Grains, minion.Release = WithoutVersions(grains), releaseIn(grains)
		config.RestoreTuples(minion.Grains)
		for e := range m.overrides.Entries() {
			minion.Grains.Put(e)
		}
	}
	pillar, err := m.pillar.load()
	if pillar != nil {
		minion.Pillar, err = []render.Overlay{{Data: pillar}}, m.checkPillar(pillar)
	}
	return minion, err
}

// WithoutVersions is a copy of grains without those that describe the Salt release.
func WithoutVersions(grains *value.Dict) *value.Dict {
	if grains == nil {
		return nil
	}
	grains = grains.Clone()
	for _, name := range config.VersionGrains {
		grains.Delete(value.Str(name))
	}
	return grains
}
