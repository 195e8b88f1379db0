package snapshot

import (
	"context"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
)

// others is the minions that an ID or a target left out.
type others struct {
	side    fleet.Side
	members []fleet.Member
}

// count goes on with a count of some minions, for as long as it leaves a piece unseen that the record lacks: only
// the rest of the fleet can tell a line of another role from a new one that no minion renders. It reports whether all ran.
func (o others) count(ctx context.Context, stored coverage.Stored, some *coverage.Tally) (tally *coverage.Tally, whole bool, err error) {
	const firstBatch = 8
	isAdded := func(edit coverage.Edit) bool { return !edit.Removed }
	isOpen := func(gap coverage.Gap) bool { return slices.ContainsFunc(gap.Edits, isAdded) }
	tally, rest := some.Clone(), o.members
	for size := firstBatch; len(rest) > 0 && err == nil && slices.ContainsFunc(stored.Gaps(tally), isOpen); size *= 2 {
		batch := rest[:min(size, len(rest))]
		rest = rest[len(batch):]
		err = fleet.Each(ctx, batch, func(m fleet.Member) (*fleet.Outcome, error) {
			minion, err := o.side.Resolve(ctx, m)
			if err != nil {
				return nil, err
			}
			return o.side.Run(ctx, minion)
		}, func(m fleet.Member, outcome *fleet.Outcome) error {
			tally.Add(m.Name, outcome, nil)
			return nil
		})
	}
	return tally, len(rest) == 0, err
}

// fleetBaseline is the record, which speaks of the whole fleet, also for a run of some of it.
type fleetBaseline struct {
	ctx    context.Context
	others others
	stored coverage.Stored
	err    error
}

// Gaps implements coverage.Baseline.
func (b *fleetBaseline) Gaps(some *coverage.Tally) []coverage.Gap {
	var tally *coverage.Tally
	tally, _, b.err = b.others.count(b.ctx, b.stored, some)
	return b.stored.Gaps(tally)
}
