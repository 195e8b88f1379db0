package lint

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/lint/trial"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// unreachedTrials bounds the search of the unreached SLS files. Past it, each is rendered for a sample of the minions.
const unreachedTrials = 20_000

// testPillar matches where formulas keep the pillar of their tests. That lies in the file root, but holds no states.
var testPillar = memo.Regexp(`(^|/)tests?/(.*/)?pillars?/`)

// unreachedSLS is an SLS that no top file gives to any minion.
type unreachedSLS struct {
	trial.Target
	file trial.FileID
	read map[trial.FileID]bool // by any of its trials
}

// tryUnreached renders each SLS that has not run. It goes in growing waves, since one may include many others.
func (s *search) tryUnreached() error {
	waiting := s.listUnreached()
	members := sample(s.members, max(unreachedTrials/max(len(waiting), 1), 1))
	for size := 1; len(waiting) > 0; size *= 2 {
		var trials []trial.Trial
		wave := map[*trial.Target]*unreachedSLS{}
		for ; len(waiting) > 0 && len(wave) < size; waiting = waiting[1:] {
			if next := waiting[0]; !s.read[next.file] {
				wave[&next.Target], s.unreached = next, append(s.unreached, next)
				trials = append(trials, trialsOf(&next.Target, members)...)
			}
		}
		if err := s.try(trials, func(r *run) {
			maps.Copy(wave[r.Target].read, r.before.Read)
			maps.Copy(wave[r.Target].read, r.after.Read)
		}); err != nil {
			return err
		}
	}
	return nil
}

// listUnreached puts the files nearest the top first, as those tend to include the others.
func (s *search) listUnreached() (all []*unreachedSLS) {
	for _, tree := range []*fileroots.Tree{s.bench.To.Pillar, s.bench.To.States} {
		for _, env := range tree.Envs() {
			for _, name := range tree.Files(env, "") {
				if !isReachable(name) || tree != s.bench.To.Pillar && testPillar().MatchString(name) {
					continue
				}
				if file, err := tree.Read(env, name); err == nil && !s.read[s.bench.Identify(file)] && (tree == s.bench.To.Pillar || !s.inPillar(file)) {
					target := trial.Target{SLS: []string{fileroots.SLSName(name)}, Unreached: true, Env: env, Pillar: tree == s.bench.To.Pillar}
					all = append(all, &unreachedSLS{target, s.bench.Identify(file), map[trial.FileID]bool{}})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *unreachedSLS) int { return strings.Count(a.SLS[0], ".") - strings.Count(b.SLS[0], ".") })
	return all
}

// isReachable reports whether a top file could name the file at a path.
func isReachable(name string) bool {
	stem, isSLS := strings.CutSuffix(name, ".sls")
	return isSLS && path.Base(stem) != "top" && !strings.ContainsAny(stem, ".*?[,")
}

// sample is at most n members, evenly spread.
func sample(members []fleet.Member, n int) []fleet.Member {
	if len(members) <= n {
		return members
	}
	chosen := make([]fleet.Member, n)
	for i := range chosen {
		chosen[i] = members[i*len(members)/n]
	}
	return chosen
}

// trialsReading is every minion's trial of each target that may read one of some files.
func (s *search) trialsReading(files map[trial.FileID]bool) []trial.Trial {
	trials := trialsOf(&trial.Target{SLS: s.sls}, s.members)
	for _, sls := range s.unreached {
		for file := range sls.read {
			if files[file] {
				trials = append(trials, trialsOf(&sls.Target, s.members)...)
				break
			}
		}
	}
	return trials
}
