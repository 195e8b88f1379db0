package session

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/match"
)

// Watch makes a session that has not yet run note what it reads of all that tells its minion from another: its grains and its ID.
func (s *Session) Watch() *value.Watch {
	s.Runtime().Watch = value.NewWatch(s.Minion().Grains, s.Minion().Opts)
	return s.Runtime().Watch
}

// Reading is what a run read of its minion. The run would be the same for any minion with the same Profile under it.
type Reading struct {
	grains  []string
	targets []value.Question // those that were matched against its ID
}

// ReadingOf is what a watch noted. It is not ok if no other minion could be alike.
func ReadingOf(w *value.Watch) (_ Reading, ok bool) {
	targets := slices.SortedFunc(maps.Keys(w.Questions), func(a, b value.Question) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Argument, b.Argument))
	})
	return Reading{slices.Sorted(maps.Keys(w.Keys)), targets}, !w.Whole && !w.Keys["id"] && !w.Keys["minion_id"]
}

// Equal reports whether two runs read the same.
func (r Reading) Equal(other Reading) bool {
	return slices.Equal(r.grains, other.grains) && slices.Equal(r.targets, other.targets)
}

// Profile is a minion as a run would find it.
type Profile struct {
	rt     *value.Runtime
	id     string
	layers []*value.Dict // of its grains
	count  int           // of its grains
}

// Profile is that of a minion with no pillar of its own.
func (r *Renderer) Profile(ctx context.Context, minion Minion) (Profile, error) {
	r, err := r.forMinion(minion)
	if err != nil {
		return Profile{}, err
	}
	p := Profile{rt: r.newRuntime(ctx), id: r.idOf(minion)}
	sources, defaults := r.grainSources(p.id, minion)
	p.layers, err = sources.Layers(p.rt)
	p.layers = slices.Insert(p.layers, 0, defaults)
	p.count = countKeys(p.layers)
	return p, err
}

// countKeys counts a key once, however many of the maps have it.
func countKeys(layers []*value.Dict) (count int) {
	for i, layer := range layers {
		for key := range layer.All() {
			if !slices.ContainsFunc(layers[i+1:], func(later *value.Dict) bool { return later.Len() > 0 && later.Find(key) != nil }) {
				count++
			}
		}
	}
	return count
}

// Append adds to text what a reading would find. Two minions give the same text only if it would find the same.
func (p Profile) Append(text []byte, reading Reading) ([]byte, error) {
	text = fmt.Appendf(text, "%s %d\n", p.rt.Name, p.count)
	for _, name := range reading.grains {
		for _, layer := range p.layers {
			if grain := layer.Get(name); grain != nil {
				repr, err := p.rt.Repr(grain)
				if err != nil {
					return nil, err
				}
				text = append(text, repr...)
			}
			text = append(text, '\n')
		}
	}
	for _, target := range reading.targets {
		matched, err := match.Target(p.rt, match.Minion{ID: p.id}, target.Kind, value.Str(target.Argument))
		if err != nil {
			return nil, err
		}
		text = strconv.AppendBool(text, matched)
	}
	return text, nil
}
