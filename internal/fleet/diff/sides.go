package diff

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/coverage"
)

// Sides renders a fleet on two sides and compares them. It fails if there is nothing to compare.
func Sides(ctx context.Context, from, to fleet.Side, minions fleet.Fleet, options Options) (report *Report, err error) {
	if err := fleet.RequireTop(ctx, to, from); err != nil {
		return nil, err
	}
	options.From, options.To = from.Name, to.Name
	options.FromSalt, options.ToSalt = from.Salt(minions), to.Salt(minions)
	if !options.OneTree {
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
	var served atomic.Bool
	report, err = Run(ctx, minions, options, func(m fleet.Member) (before, after *fleet.Outcome, err error) {
		minion, err := from.Resolve(ctx, m)
		if err != nil {
			return nil, nil, err
		}
		before, beforeErr := from.Run(ctx, minion)
		after, afterErr := to.Run(ctx, minion)
		if err := cmp.Or(beforeErr, afterErr); err != nil {
			return nil, nil, err
		}
		if !before.Empty() || !after.Empty() {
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

var errNothingServed = fmt.Errorf("there is nothing to compare: %w", fleet.ErrNothingServed)
