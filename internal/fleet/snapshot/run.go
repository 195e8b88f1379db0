package snapshot

import (
	"context"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/fleet/revision"
	"github.com/saltrender/saltrender/internal/fleet/secrets"
)

// Run renders a fleet once, to store its results or to compare them with those that are stored.
type Run struct {
	Dir   string
	Side  fleet.Side
	Fleet fleet.Fleet
	// Partial says that Fleet is only some of the minions.
	Partial bool
	// Options are those of a comparison, which names the sides itself. Both need After.
	Options diff.Options
	// Key, which may be empty, makes the digests of masked values that are not committed.
	Key string
	// Inputs are the paths of what the run reads beside the roots: dumps, mocks, overlays and configuration.
	Inputs []string
	Mocks  string // the one of them that holds the mocks

	// Warnings are for the caller to print, however the run ends.
	Warnings []string

	// secretKeys hold for every minion, since one stores in clear what it does not know to be another's password.
	secretKeys []string
	// served and failing count the minions that get anything at all, and those with failures.
	served, failing atomic.Int64
}

// Store makes the fleet's results the snapshot.
func (r *Run) Store(ctx context.Context) (Summary, error) {
	d := r.startMasking(ctx)
	var left *others
	if len(r.Fleet.Others) > 0 && r.Options.Shard.Count <= 1 {
		left = &others{r.Side, r.Fleet.Others}
	}
	summary, err := update{
		Settings: r.settings(), Fleet: r.Fleet, Partial: r.Partial, Tally: r.Options.After, digester: d,
		Render: func(member fleet.Member) (*fleet.Outcome, error) {
			defer r.Options.Done()
			return r.render(ctx, member)
		},
		Others: left, Alone: r.Options.Partial && len(r.Fleet.Others) == 0 && r.Options.Shard.Count <= 1,
		Approve: func() error {
			if r.served.Load() == 0 && len(r.Side.SLS) == 0 && !r.Partial {
				return fmt.Errorf("there is nothing to store: %w", fleet.ErrNothingServed)
			}
			return nil
		},
	}.Apply(ctx, r.Dir)
	if n := r.failing.Load(); n > 0 && err == nil {
		r.warnf("the tree fails for %d of these minions, and %s now records that as expected", n, filepath.Join(r.Dir, failuresFolder))
	}
	if n := len(d.uncompared); n > 0 && err == nil {
		r.warnf("a change to %d of the masked values would not be noticed, since they are not committed in this repository: set %s to store keyed digests", n, KeyVariable)
	}
	return summary, err
}

func (r *Run) startMasking(ctx context.Context) *digester {
	r.secretKeys = secrets.KeysPrinted(r.Options.After.Templates())
	return newDigester(r.Key, newRepository(revision.CommittedAround(ctx, r.Dir), r.Inputs, r.Mocks))
}

func (r *Run) settings() Settings {
	salt := r.Side.Salt(r.Fleet)
	return Settings{Dialect: r.Side.Name, Topology: salt.Topology, Master: salt.Master, SLS: r.Side.SLS, ShowSecrets: r.Options.ShowSecrets}
}

func (r *Run) render(ctx context.Context, member fleet.Member) (*fleet.Outcome, error) {
	minion, err := r.Side.Resolve(ctx, member)
	if err != nil {
		return nil, err
	}
	outcome, err := r.Side.Run(ctx, minion)
	if err != nil {
		return nil, err
	}
	outcome.SecretKeys = r.secretKeys
	for _, dumped := range minion.Pillar {
		noteDumped(outcome, dumped.Data)
	}
	if !outcome.Empty() {
		r.served.Add(1)
	}
	if len(outcome.Failures) > 0 {
		r.failing.Add(1)
	}
	return outcome, member.CheckGrains(outcome)
}

func (r *Run) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}
