// Package fix chooses the repairs that rendering proves, and writes them.
//
// Repairs are proved together. Only where a trial refutes the batch is it halved, to find which
// repair must give way to its next candidate; in a large batch, those that the differences point to give way at once.
// A batch is proved once every trial has passed it unchanged.
package fix

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/rules/check"
)

// Claim is a finding with repairs to try.
type Claim struct {
	*check.Finding
	// Witness, if it has a Target, is a small trial that shows the finding, and so refutes a bad repair cheaply.
	Witness trial.Trial

	file      trial.FileID
	choice    int // the index of the repair being tried
	supported atomic.Bool
	corrects  atomic.Bool
}

// Repair is the repair that is being tried, or was proved.
func (c *Claim) Repair() *check.Repair { return &c.Repairs[c.choice] }

// Corrects reports whether the earlier side was itself mangling the value, so that the repair changes its result.
func (c *Claim) Corrects() bool { return c.corrects.Load() }

func (c *Claim) proved() bool { return c.Repair().Needs == check.Nothing || c.supported.Load() }

// advance turns to the next repair, if there is one.
func (c *Claim) advance() bool {
	c.supported.Store(false)
	c.corrects.Store(false)
	c.choice++
	return c.choice < len(c.Repairs)
}

// Prove is the claims whose repairs hold in every trial. Of two that overlap it tries only the
// smaller; the other can be claimed again once that is repaired.
func Prove(bench *trial.Bench, trials []trial.Trial, claims []*Claim) (proved []*Claim, err error) {
	for _, c := range claims {
		c.file = bench.Identify(c.Pos.File)
	}
	claims = slices.Clone(claims)
	slices.SortStableFunc(claims, func(a, b *Claim) int {
		return cmp.Compare(a.Repair().End-a.Repair().Start, b.Repair().End-b.Repair().Start)
	})
	// A claim that cannot be proved must not keep out for ever the one that it overlaps.
	for len(claims) > 0 && len(proved) == 0 && err == nil {
		var batch []*Claim
		batch, claims = apart(claims)
		if batch, err = settleWitnesses(bench, batch); err == nil {
			proved, err = verify(bench, trials, batch)
		}
	}
	return proved, err
}

// apart picks claims none of whose repairs overlap.
func apart(claims []*Claim) (picked, rest []*Claim) {
	taken := map[trial.FileID]check.Edits{}
	for _, c := range claims {
		var added bool
		taken[c.file], added = taken[c.file].With(c.Repair().Edit)
		if added {
			picked = append(picked, c)
		} else {
			rest = append(rest, c)
		}
	}
	return picked, rest
}

// settleWitnesses drops, in parallel, the repairs that their own witnesses refute.
func settleWitnesses(bench *trial.Bench, claims []*Claim) (kept []*Claim, err error) {
	var files []trial.FileID
	groups := map[trial.FileID][]*Claim{}
	for _, c := range claims {
		if c.Witness.Target == nil {
			kept = append(kept, c)
			continue
		}
		groups[c.file] = append(groups[c.file], c)
		if len(groups[c.file]) == 1 {
			files = append(files, c.file)
		}
	}
	err = fleet.Each(bench.Context(), files, func(file trial.FileID) ([]*Claim, error) {
		return settle(bench, groups[file][0].Witness, groups[file])
	}, func(_ trial.FileID, settled []*Claim) error {
		kept = append(kept, settled...)
		return nil
	})
	return kept, err
}

var errRefuted = errors.New("a trial refutes the batch")

// verify goes round the trials until all have passed the same batch, and each of its repairs has its evidence.
func verify(bench *trial.Bench, trials []trial.Trial, claims []*Claim) ([]*Claim, error) {
	for len(claims) > 0 {
		b, passed := newBatch(bench, claims), 0
		err := fleet.Each(bench.Context(), trials, func(t trial.Trial) (verdict, error) {
			prepared, err := bench.Prepare(t)
			if err != nil {
				return verdict{}, err
			}
			return b.judge(prepared)
		}, func(_ trial.Trial, v verdict) error {
			if !v.holds {
				return errRefuted
			}
			v.record()
			passed++
			return nil
		})
		switch {
		case errors.Is(err, errRefuted):
			trials = slices.Concat(trials[passed:], trials[:passed])
			claims, err = settle(bench, trials[0], claims)
		case err == nil && !slices.ContainsFunc(claims, unproved):
			return claims, nil
		default:
			claims = slices.DeleteFunc(slices.Clone(claims), unproved)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func unproved(c *Claim) bool { return !c.proved() }

// fewSuspects can each be tried alone, which is surer than blame: a repair that is wrongly blamed is shown, but not written.
const fewSuspects = 16

// suspectsAmong is the claims that stand alone on a suspect's line.
func (v verdict) suspectsAmong(bench *trial.Bench, claims []*Claim) claimSet {
	type line struct {
		file   trial.FileID
		number int
	}
	byLine, suspects := map[line][]*Claim{}, claimSet{}
	for _, c := range claims {
		at := line{c.file, c.Pos.Line()}
		byLine[at] = append(byLine[at], c)
	}
	for _, pos := range v.suspects {
		if !pos.Known() {
			continue
		}
		if there := byLine[line{bench.Identify(pos.File), pos.Line()}]; len(there) == 1 {
			suspects[there[0]] = true
		}
	}
	return suspects
}

// settle is the claims that hold together in one trial, each with the first of its repairs that does.
func settle(bench *trial.Bench, t trial.Trial, claims []*Claim) (kept []*Claim, err error) {
	prepared, err := bench.Prepare(t)
	var try func(more []*Claim)
	try = func(more []*Claim) {
		if len(more) == 0 {
			return
		}
		var v verdict
		if err == nil {
			v, err = newBatch(bench, slices.Concat(kept, more)).judge(prepared)
		}
		suspects := v.suspectsAmong(bench, more)
		switch {
		case err != nil:
		case v.holds:
			kept = append(kept, more...)
		case len(suspects) > fewSuspects:
			try(slices.DeleteFunc(slices.Clone(more), func(c *Claim) bool { return suspects[c] && !c.advance() }))
		case len(more) > 1:
			try(more[:len(more)/2])
			try(more[len(more)/2:])
		case more[0].advance():
			try(more)
		}
	}
	try(claims)
	return kept, err
}
