package fleet

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"sync"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/salt/worker"
)

// The most readings and results that a Reuse holds. Minions of one role are near each other by name, so the oldest go first.
const mostReadings, mostResults = 16, 32

// Reuse gives a minion the result of an earlier one, if the runs that made it read nothing in which the two differ.
// It is safe for concurrent use. A nil Reuse holds nothing.
type Reuse[Result any] struct {
	sides []Side

	lock     sync.Mutex
	readings []*readings
	// seen lets a result be held only once a second minion has given it, since most may be unique, and large.
	seen    map[reuseKey]bool
	results []reusable[Result]
}

// readings are those of one minion's runs, one for each side.
type readings []session.Reading

// reuseKey is the same for minions in which some readings find the same.
type reuseKey struct {
	*readings
	digest [sha256.Size]byte
}

type reusable[Result any] struct {
	reuseKey
	result Result
}

// NewReuse holds results that are made from a run on each of the sides.
func NewReuse[Result any](sides ...Side) *Reuse[Result] {
	return &Reuse[Result]{sides: sides, seen: map[reuseKey]bool{}}
}

// Find is a result that would be the member's too.
func (r *Reuse[Result]) Find(ctx context.Context, m Member) (result Result, found bool) {
	if r == nil {
		return result, false
	}
	r.lock.Lock()
	results := slices.Clone(r.results)
	r.lock.Unlock()
	profiles, tried := sync.OnceValue(func() []session.Profile { return r.profiles(ctx, m) }), map[*readings]reuseKey{}
	for _, held := range slices.Backward(results) {
		if _, known := tried[held.readings]; !known {
			tried[held.readings] = reuseKeyOf(profiles(), held.readings)
		}
		if tried[held.readings] == held.reuseKey {
			return held.result, true
		}
	}
	return result, false
}

// Offer gives the result that was made from a member's outcomes, which are in the order of the sides.
func (r *Reuse[Result]) Offer(ctx context.Context, m Member, result Result, outcomes ...*Outcome) {
	if r == nil {
		return
	}
	var read readings
	for _, o := range outcomes {
		reading, ok := session.ReadingOf(o.watch)
		if !ok || slices.ContainsFunc(o.Failures, dependsOnTheMachine) {
			return
		}
		read = append(read, reading)
	}
	own := reuseKeyOf(r.profiles(ctx, m), r.intern(read))
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.seen[own] && own.readings != nil {
		r.results = append(r.results[max(len(r.results)+1-mostResults, 0):], reusable[Result]{own, result})
	}
	r.seen[own] = true
}

// dependsOnTheMachine reports whether a failure might not come again, as that of a limit on time or memory, or of a process.
func dependsOnTheMachine(f Failure) bool {
	exception, ok := errors.AsType[*value.Exception](f.Err)
	return ok && exception.Class == value.LimitExceeded || errors.Is(f.Err, worker.ErrDied)
}

func (r *Reuse[Result]) intern(read readings) *readings {
	r.lock.Lock()
	defer r.lock.Unlock()
	for _, known := range r.readings {
		if slices.EqualFunc(*known, read, session.Reading.Equal) {
			return known
		}
	}
	r.readings = append(r.readings[max(len(r.readings)+1-mostReadings, 0):], &read)
	return &read
}

// profiles is the member on each side. It is nil for one with a dumped pillar, or that cannot be run.
func (r *Reuse[Result]) profiles(ctx context.Context, m Member) (profiles []session.Profile) {
	minion, err := m.Minion()
	if err != nil || minion.Pillar != nil {
		return nil
	}
	for _, side := range r.sides {
		profile, err := side.Renderer.Profile(ctx, minion)
		if err != nil {
			return nil
		}
		profiles = append(profiles, profile)
	}
	return profiles
}

// reuseKeyOf is zero where it cannot be told.
func reuseKeyOf(profiles []session.Profile, read *readings) reuseKey {
	var text []byte
	for i, profile := range profiles {
		var err error
		if text, err = profile.Append(text, (*read)[i]); err != nil {
			return reuseKey{}
		}
	}
	if text == nil {
		return reuseKey{}
	}
	return reuseKey{read, sha256.Sum256(text)}
}
