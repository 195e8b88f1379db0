package fleet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/match"
	"github.com/saltrender/saltrender/internal/source/account"
)

// Shard is one of Count equal parts of a fleet, counted from 1. The zero Shard is the whole.
type Shard struct{ Index, Count int }

// Set reads I/N.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index)
	s.Count, _ = strconv.Atoi(count)
	if s.Index < 1 || s.Index > s.Count {
		return errors.New("write it as I/N, with I from 1 to N")
	}
	return nil
}

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type makes a Shard a flag.
func (*Shard) Type() string { return "shard" }

// Part is the minions of one shard. They are dealt in turn, so that each shard gets some of every role.
func (f Fleet) Part(shard Shard) Fleet {
	return Fleet{Members: deal(f.Members, shard), Unanswered: deal(f.Unanswered, shard), Others: f.Others}
}

func deal[T any](all []T, shard Shard) (part []T) {
	for i := max(shard.Index-1, 0); i < len(all); i += max(shard.Count, 1) {
		part = append(part, all[i])
	}
	return part
}

// Matching is the minions that a compound target selects on any of the sides.
func (f Fleet) Matching(ctx context.Context, target string, sides ...Side) (Fleet, error) {
	matched := Fleet{Unanswered: slices.DeleteFunc(slices.Clone(f.Unanswered), func(u Unanswered) bool { return excludesByID(target, u.Minion) })}
	matched.Others = slices.Clone(f.Others)
	err := Each(ctx, f.Members, func(m Member) (found bool, err error) {
		for i := 0; i < len(sides) && !found && err == nil; i++ {
			found, err = sides[i].matches(ctx, m, target)
		}
		return found, err
	}, func(m Member, found bool) error {
		if found {
			matched.Members = append(matched.Members, m)
		} else {
			matched.Others = append(matched.Others, m)
		}
		return nil
	})
	if err == nil && len(matched.Members) == 0 {
		err = fmt.Errorf("the target %q matches no minion", target)
	}
	return matched, err
}

// excludesByID reports whether a target leaves a minion out whatever its grains and pillar.
func excludesByID(target, id string) bool {
	rt := value.PlainRuntime()
	rt.Account = &account.Account{}
	empty := &value.Dict{}
	matched, err := match.Target(rt, match.Minion{ID: id, Grains: empty, Pillar: empty, Opts: empty}, "compound", value.Str(target))
	return !matched && err == nil && len(rt.Account.Between.Keys)+len(rt.Account.UndefinedGroups) == 0 && !strings.Contains(target, "S@")
}

func (s Side) matches(ctx context.Context, m Member, target string) (bool, error) {
	minion, err := m.Minion()
	if err != nil {
		return false, err
	}
	session, err := s.NewSession(ctx, minion)
	if err != nil {
		return false, err
	}
	defer session.Close()
	if match.MayReadPillar(session.Runtime(), target) && session.LoadPillar() != nil {
		// Its run will report the failure; leaving it out would hide that.
		return true, nil
	}
	subject, account := session.Minion().Subject(), session.KeepAccount()
	subject.Grains = session.Grains() // with the tree's own
	if minion.Release != "" {
		subject.Grains.Set(value.Str("saltversion"), value.Str(minion.Release))
	}
	subject.Opts = session.Minion().StateOptions()
	matched, err := match.Target(session.Runtime(), subject, "compound", value.Str(target))
	return matched, checkGroups(account, err)
}
