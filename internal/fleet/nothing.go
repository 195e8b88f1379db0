package fleet

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/session"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// This file refuses the inputs with which a comparison would pass for want of anything to compare.

// RequireTop fails for a highstate if the sides have states, and none has a top file to give them out.
func RequireTop(ctx context.Context, sides ...Side) error {
	var stray *source.File
	for _, side := range sides {
		s, err := side.NewSession(ctx, session.Minion{})
		if err != nil || len(side.SLS) > 0 {
			return err
		}
		states, top := s.Minion().Files, value.Show(s.Minion().StateOptions().Get("state_top"))
		for _, env := range states.Envs() {
			if states.Serves(env, top) || env == "__env__" {
				return nil
			}
		}
		if stray == nil {
			stray = anyState(states, s.PillarInputs().Files)
		}
	}
	if stray == nil {
		return sides[0].RequireRoots(ctx)
	}
	return source.Errorf(source.Pos{}, "there is nothing to compare: the file roots have no top file to give out states such as %s", stray.Path).
		WithHint("name the folder that holds top.sls with --file-root, or name an SLS")
}

// RequireRoots fails if no file root exists though the current folder has states, as when the configuration names the master's own folders.
func (s Side) RequireRoots(ctx context.Context) error {
	blank, err := s.NewSession(ctx, session.Minion{})
	if err != nil {
		return err
	}
	roots := blank.Minion().Files.AllRoots()
	exists := func(root fileroots.Root) bool {
		_, err := fs.Stat(root.FS, ".")
		return err == nil || root.Env == "__env__"
	}
	if len(roots) == 0 || slices.ContainsFunc(roots, exists) {
		return nil
	}
	stray := anyState((&fileroots.Disk{}).Tree([]fileroots.Root{{Path: "."}}), blank.PillarInputs().Files)
	if stray == nil {
		return nil
	}
	return source.Errorf(source.Pos{}, "the file root %s does not exist, so states such as %s would not be checked", roots[0].Path, stray.Path).
		WithHint("name their folder with --file-root, or map the root under paths: in .saltrender.yaml")
}

// HasStates reports whether the file roots have any, as those of a repository of pillar have not.
func (s Side) HasStates(ctx context.Context) bool {
	blank, err := s.NewSession(ctx, session.Minion{})
	return err == nil && anyState(blank.Minion().Files, blank.PillarInputs().Files) != nil
}

// anyState is an SLS of the file roots that lies in no pillar root, or nil.
func anyState(states, pillar *fileroots.Tree) *source.File {
	for _, env := range states.Envs() {
		for _, sls := range states.MatchingStates(env, "*") {
			if file, err := states.Read(env, sls.File); err == nil && !pillar.Holds(file.Path) {
				return file
			}
		}
	}
	return nil
}

// CheckGrains refuses a dump that is not of grains, with which every minion would render as the default system.
// One written by hand, with a role or the like, passes as long as the outcome does not depend on the system.
func (m Member) CheckGrains(o *Outcome) error {
	if m.system != "" || m.grains == (answer{}) {
		return nil
	}
	grains, err := m.grains.load()
	isGiven := func(name string) bool { return grains.Get(name) != nil || name != "id" && m.overrides.Get(name) != nil }
	if err != nil || slices.ContainsFunc([]string{"id", "os", "os_family", "kernel"}, isGiven) || hasPlainValue(grains) && !readsSystem(o.Account) {
		return err
	}
	return source.Errorf(source.Pos{}, "the dump given with --minions has no grains for '%s': it lacks id, os, os_family and kernel", m.id).
		WithHint("make it with salt '*' grains.items --out json; a dump of pillar.items goes with --minion-pillars, and --os supplies a system")
}

func hasPlainValue(grains *value.Dict) bool {
	for _, v := range grains.All() {
		if _, isMap := v.(*value.Dict); !isMap {
			return true
		}
	}
	return false
}

func readsSystem(a *account.Account) bool {
	for reads := range a.AllReads() {
		for _, key := range reads.Keys {
			if key.Data == account.Grains && (strings.HasPrefix(key.Path, "os") || key.Path == "kernel") {
				return true
			}
		}
	}
	return false
}

// checkPillar refuses a dump in which Salt has replaced every string, as it does from 3008 on.
func (m Member) checkPillar(pillar *value.Dict) error {
	if masked, plain := countMasked(pillar, 0); masked == 0 || plain > 0 {
		return nil
	}
	return source.Errorf(source.Pos{}, "the dump given with --minion-pillars has %s in place of each string of '%s'", saltMask, m.id).
		WithHint("Salt 3008 masks pillar in its output: make the dump with salt '*' pillar.items unmask=True --out json")
}

const saltMask = "**********"

// countMasked counts the strings that are Salt's mask, and the others that it would have replaced.
func countMasked(v value.Value, depth int) (masked, plain int) {
	const deepest = 12 // YAML can hold itself
	if text, isText := value.AsString(v); isText && text == saltMask {
		return 1, 0
	} else if text != "" {
		return 0, 1
	}
	members, _ := value.AsSequence(v)
	entries, _ := v.(*value.Dict)
	for _, member := range entries.All() {
		members = append(members, member)
	}
	for i := 0; i < len(members) && depth < deepest && plain == 0; i++ {
		m, p := countMasked(members[i], depth+1)
		masked, plain = masked+m, plain+p
	}
	return masked, plain
}

// checkGroups refuses a --target that names an undefined nodegroup, which would select too few minions.
func checkGroups(a *account.Account, err error) error {
	if err != nil || len(a.UndefinedGroups) == 0 {
		return err
	}
	return fmt.Errorf("the target names the nodegroup '%s', which the configuration does not define", a.UndefinedGroups[0].Name)
}

// ErrNothingServed is a highstate in which no minion gets anything.
var ErrNothingServed = errors.New("no top file gives these minions any states, so name an SLS, give --minions, or check the roots")
