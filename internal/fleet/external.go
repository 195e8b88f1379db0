package fleet

import (
	"context"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/render"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// Resolve is a member as every side renders it. Of a dumped pillar it keeps only what this side's
// pillar files do not give: laying the whole dump over another revision would hide a change to those files.
func (s Side) Resolve(ctx context.Context, m Member) (session.Minion, error) {
	minion, err := m.Minion()
	if err != nil || minion.Pillar == nil {
		return minion, err
	}
	dumped := minion.Pillar[0].Data
	minion.Pillar = []render.Overlay{{Data: &value.Dict{}}}
	session, err := s.Renderer.NewSession(ctx, minion)
	if err != nil {
		return minion, err
	}
	defer session.Close()
	minion.Pillar = []render.Overlay{{Data: dumped}}
	if session.LoadPillar() == nil {
		dumped = withKeysOf(dumped, session.Pillar()).(*value.Dict)
		minion.Pillar[0].Data = without(dumped, session.Pillar())
	}
	return minion, nil
}

// OverriddenKey holds, in an outcome's pillar, what the pillar files give for the keys that a dump overrides.
// An edit to one of those shows nowhere else.
const OverriddenKey = "(overridden by the dump)"

func (s Side) noteOverridden(ctx context.Context, minion session.Minion, o *Outcome) error {
	if minion.Pillar == nil || minion.Pillar[0].Data.Len() == 0 || o.Failed(PillarStage) {
		return nil
	}
	minion.Pillar = []render.Overlay{{Data: &value.Dict{}}}
	session, err := s.NewSession(ctx, minion)
	if err != nil {
		return err
	}
	defer session.Close()
	written := session.Pillar()
	session.RestoreCiphertexts(written)
	if hidden := without(written, o.Pillar); session.LoadPillar() == nil && hidden.Len() > 0 {
		o.Pillar.Set(value.Str(OverriddenKey), hidden)
	}
	return nil
}

// without is the part of data that known lacks, or holds otherwise.
func without(data, known *value.Dict) *value.Dict {
	rest := &value.Dict{}
	for key, v := range data.All() {
		other := value.FindAlike(known, key)
		if other != nil && value.Alike(v, other) {
			continue
		}
		inner, isMap := v.(*value.Dict)
		if knownInner, bothMaps := other.(*value.Dict); isMap && bothMaps {
			innerRest := without(inner, knownInner)
			if innerRest.Len() == 0 {
				continue
			}
			v = innerRest
		}
		rest.SetAt(key, v, data.OriginOf(key))
	}
	return rest
}
