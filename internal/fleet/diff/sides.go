package diff

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
	"github.com/saltrender/saltrender/internal/salt/session"
)

// Sides renders a fleet on two sides and compares them. It fails if there is nothing to compare.
func Sides(ctx context.Context, from, to fleet.Side, minions fleet.Fleet, options Options) (report *Report, err error) {
	if err := fleet.RequireTop(ctx, to, from); err != nil {
		return nil, err
	}
	options.From, options.To = from.Name, to.Name
	options.FromSalt, options.ToSalt = from.Salt(minions), to.Salt(minions)
	var twin *session.Twin
	if !options.OneTree {
		twin = to.Pair(from)
		if first := firstIfUnchanged(ctx, twin, to, minions, options); first != nil {
			return Run(ctx, minions, options, func(m fleet.Member) (before, after *fleet.Outcome, err error) {
				_, err = m.Minion()
				return &fleet.Outcome{}, &fleet.Outcome{}, cmp.Or(err, m.CheckGrains(first))
			})
		}
		options.Before, err = coverage.NewTally(ctx, from)
		if err == nil && options.After == nil {
			options.After, err = coverage.NewTally(ctx, to)
		}
		if err != nil {
			return nil, err
		}
		options.Baseline = options.Before
	}
	// A verdict says which differences are accepted, so it is one minion's own if a pattern asks for its name.
	if !options.Accept.Name("minion") {
		options.reuse = fleet.NewReuse[*verdict](from, to)
	}
	// Between releases no edit is unchecked, so a pillar alone would pass for states that no one has rendered.
	needsStates := options.OneTree && !options.Partial && to.HasStates(ctx)
	gets := func(o *fleet.Outcome) bool { return !o.Empty() && (!needsStates || len(o.States)+len(o.Failures) > 0) }
	var served atomic.Bool
	report, err = Run(ctx, minions, options, func(m fleet.Member) (before, after *fleet.Outcome, err error) {
		minion, err := from.Resolve(ctx, m)
		if err != nil {
			return nil, nil, err
		}
		after, err = to.Run(ctx, minion)
		before = after
		if err == nil && !twin.Shares(after.Account) {
			before, err = from.Run(ctx, minion)
		}
		if err != nil {
			return nil, nil, err
		}
		if gets(before) || gets(after) {
			served.Store(true)
		}
		return before, after, m.CheckGrains(after)
	})
	switch {
	case err != nil || served.Load() || len(to.SLS) > 0:
	case report.Pending != nil:
		report.Pending.Unserved = true
	default:
		return nil, errNothingServed
	}
	return report, err
}

// firstIfUnchanged is the first minion's outcome, if no other need be rendered: the revisions differ in nothing that Salt
// could read, and that one shows that the roots and the dumps are the right ones, since it gets something and nothing fails.
func firstIfUnchanged(ctx context.Context, twin *session.Twin, to fleet.Side, minions fleet.Fleet, options Options) *fleet.Outcome {
	if wantsCoverage := options.After != nil; wantsCoverage || len(minions.Members) < 2 || !twin.Unchanged() {
		return nil
	}
	minion, err := to.Resolve(ctx, minions.Members[0])
	if err != nil {
		return nil
	}
	first, err := to.Run(ctx, minion)
	if err != nil || first.Empty() || len(first.Failures)+len(first.Account.UndefinedGroups) > 0 {
		return nil
	}
	return first
}

var errNothingServed = fmt.Errorf("there is nothing to compare: %w", fleet.ErrNothingServed)
