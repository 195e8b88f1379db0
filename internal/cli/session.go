package cli

import (
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/salt/pillar"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
)

// roster is the minions that the flags describe.
func (a *app) roster() (roster fleet.Roster, err error) {
	t := &a.tree
	roster = fleet.Roster{ID: t.id, Systems: t.systems}
	if roster.Overrides, err = a.readGrains(); err != nil {
		return roster, err
	}
	if t.minions != "" {
		if roster.Grains, err = fleet.ReadDump(t.minions); err != nil {
			return roster, err
		}
	}
	if t.minionPillars != "" {
		roster.Pillars, err = fleet.ReadDump(t.minionPillars)
	}
	return roster, err
}

// member is the one minion that the flags describe.
func (a *app) member() (member fleet.Member, err error) {
	if a.tree.id == "" && a.pinned["minions"] {
		// The project's fleet does not stand in the way of a quick look with the default minion.
		a.tree.minions, a.tree.minionPillars = "", ""
	}
	roster, err := a.roster()
	if err != nil {
		return member, err
	}
	all, err := fleet.New(roster)
	switch {
	case err != nil:
		return member, err
	case len(all.Members) == 0:
		return member, fmt.Errorf("the dump has no data for '%s': %s", all.Unanswered[0].Minion, all.Unanswered[0].Reason)
	case len(all.Members) > 1 && len(roster.Systems) > 1:
		return member, fmt.Errorf("this command renders for one minion, so it takes one --os")
	case len(all.Members) > 1:
		return member, fmt.Errorf("this command renders for one minion: pick it with --id, as in --id %s", all.Members[0].Name)
	}
	return all.Members[0], nil
}

// newSession opens the tree for the flags' minion, whose pillar is still to be loaded.
func (a *app) newSession() (session *session.Session, err error) {
	defer asUsage(&err)
	side, err := a.side(release{}, inWorkTree)
	if err != nil {
		return nil, err
	}
	member, err := a.member()
	if err != nil {
		return nil, err
	}
	minion, err := side.Resolve(a.ctx, member)
	if err != nil {
		return nil, err
	}
	return side.NewSession(a.ctx, minion)
}

// asUsage makes a function's failure one of the call.
func asUsage(err *error) {
	if *err != nil {
		*err = usageError{*err}
	}
}

// session is newSession with the pillar, which must compile.
func (a *app) session() (*session.Session, error) {
	a.warnOfDeeperRoots()
	session, err := a.newSession()
	if err != nil {
		return nil, err
	}
	a.watchSafePrinting(session)
	return session, a.loadPillar(session)
}

func (a *app) loadPillar(session *session.Session) error {
	a.secretsOf(session)
	err := session.LoadPillar()
	a.secretsIn(err)
	for _, failure := range source.Split(err) {
		// Salt goes on without a broken pillar file, but one that the user named is not to be left out.
		if slices.Contains(a.tree.pillars, failure.Pos.Path()) {
			return failure
		}
	}
	return err
}

// lenientSession goes on with what compiled of a broken pillar, as Salt does outside its state functions.
func (a *app) lenientSession() (*session.Session, error) {
	session, err := a.session()
	if pillar.Incomplete(err) {
		a.warnOfPillar(err)
		return session, nil
	}
	return session, err
}

func (a *app) warnOfPillar(err error) {
	a.warn("the pillar is incomplete, and Salt would go on without saying so:")
	a.report(err)
}
