package fileroots

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
)

// GlobCharacters are those that make a name a glob.
const GlobCharacters = "*?["

// SLS is the dotted name of a file, and its path below the roots.
type SLS struct{ Name, File string }

// States lists, sorted, the name of every SLS.
func (t *Tree) States(env string) []string { return Names(t.MatchingStates(env, "*")) }

// StatesInFileOrder names each SLS file, in the order of their paths.
func (t *Tree) StatesInFileOrder(env string) []string {
	return Names(statesAmong(t.list(env, "").files))
}

// SLSName is the SLS that a file below a root holds.
func SLSName(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(file, ".sls"), "/init"), "/", ".")
}

func statesAmong(files []string) (states []SLS) {
	for _, file := range files {
		if strings.HasSuffix(file, ".sls") {
			states = append(states, SLS{SLSName(file), file})
		}
	}
	return states
}

// Names is the name of each SLS.
func Names(states []SLS) []string {
	names := make([]string, len(states))
	for i, sls := range states {
		names[i] = sls.Name
	}
	return names
}

// MatchingStates lists the SLS files whose names match a glob, sorted by name.
func (t *Tree) MatchingStates(env, glob string) []SLS {
	literal := glob[:strings.IndexAny(glob+"*", GlobCharacters)]
	// A dot in a name can stand for a slash or for itself.
	first, _, _ := strings.Cut(literal, ".")
	var matching []SLS
	for _, sls := range startingWith(t.list(env, first).sls(), literal, func(sls SLS) string { return sls.Name }) {
		if pyre.Fnmatch(sls.Name, glob) {
			matching = append(matching, sls)
		}
	}
	return matching
}

func (l *listing) sls() []SLS {
	l.named.Do(func() {
		l.states = statesAmong(l.files)
		slices.SortStableFunc(l.states, func(a, b SLS) int { return strings.Compare(a.Name, b.Name) })
		l.states = slices.CompactFunc(l.states, func(a, b SLS) bool { return a.Name == b.Name })
	})
	return l.states
}
