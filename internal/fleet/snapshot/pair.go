package snapshot

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
)

// pair gives a minion's stored outcome and its current one, masked alike, for comparing. Both are
// empty if they are the same. Neither has the failures that the snapshot records as they still are.
func (s *Snapshot) pair(minion string, current *fleet.Outcome, d *digester) (before, after *fleet.Outcome, err error) {
	if after, err = s.masked(minion, current, d); err != nil {
		return nil, nil, err
	}
	parts, splitErr := split(after, nil)
	stored, err := s.partsOf(minion)
	err = cmp.Or(splitErr, err)
	if err != nil {
		return nil, nil, err
	}
	maps.DeleteFunc(stored, func(name string, _ identity) bool { return path.Dir(name) == digestsFolder })
	fresh := make(map[identity]*value.Dict, len(parts))
	for _, p := range parts {
		fresh[p.identity] = p.document
	}
	if s.ofFormat1[minion] {
		if err := s.remask(stored, current, parts); err != nil {
			return nil, nil, err
		}
	}
	documents, same := make(map[string]*value.Dict, len(stored)), len(stored) == len(fresh)
	for name, id := range stored {
		switch document := fresh[id]; {
		case document == nil:
			if documents[name], err = s.document(name); err != nil {
				return nil, nil, err
			}
			same = false
		case path.Dir(name) == failuresFolder:
			after.Failures = slices.DeleteFunc(after.Failures, func(f fleet.Failure) bool { return failureStem(f) == id.stem })
		default:
			documents[name] = document
		}
	}
	if same {
		return &fleet.Outcome{}, &fleet.Outcome{Unmasked: current, Masker: after.Masker}, nil
	}
	if before, err = join(documents); err != nil {
		return nil, nil, s.folder.damaged(err)
	}
	// A dialect that this release lacks only keeps hazards from being named.
	before.Dialect, _ = dialect.Named(s.Dialect)
	before.Minion = minion
	return before, after, nil
}

// masked is an outcome as it would be stored, in which each secret that differs from its digest is marked as changed.
func (s *Snapshot) masked(minion string, current *fleet.Outcome, d *digester) (*fleet.Outcome, error) {
	if s.ShowSecrets {
		return storable(current, nil)
	}
	stored, err := s.digestsOf(minion)
	if err != nil {
		return nil, err
	}
	return storable(current, d.comparing(stored))
}
