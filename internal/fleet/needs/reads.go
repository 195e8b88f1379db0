package needs

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/salt/saltdata"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
)

// miss is a key that get did not find in some map, which may be a part of the pillar or the grains.
type miss struct {
	in   *value.Dict
	name string
}

// noteMisses enters each miss in the account under the marker, since finding its path is slow and seldom needed.
func noteMisses(rt *value.Runtime) map[source.Pos]miss {
	misses := map[source.Pos]miss{}
	rt.Env.Missed = func(in *value.Dict, key value.Value) {
		if name, named := value.AsString(key); named {
			place := rt.Env.CallSite.Pos()
			misses[place] = miss{in, name}
			rt.Account.At(place)
			rt.Account.ReadKey(account.Pillar, marker)
		}
	}
	return misses
}

// keysBefore yields the keys that were read by the render which ended in a failure, the latest first.
func (a attempt) keysBefore(failure *source.Error) iter.Seq[account.Key] {
	var reads []account.Key
	for _, render := range a.account.Renders {
		if render.Err != nil && errors.Is(render.Err, failure.Err) {
			reads = render.Keys
			break
		}
	}
	return func(yield func(account.Key) bool) {
		seen := map[account.Key]bool{}
		for _, read := range slices.Backward(reads) {
			if seen[read] {
				continue
			}
			seen[read] = true
			if m, missed := a.misses[read.Pos]; missed && read.Path == marker {
				if data, above, found := a.locate(m.in); found {
					read.Data, read.Path = data, strings.Join(append(above, m.name), saltdata.Delimiter)
				}
			}
			if !yield(read) {
				return
			}
		}
	}
}

// locate finds a map in the pillar, or else in the grains.
func (a attempt) locate(wanted *value.Dict) (_ account.Data, path []string, found bool) {
	if path, found = pathTo(a.pillar, wanted, maxDepth); found || a.grains == nil {
		return account.Pillar, path, found
	}
	path, found = pathTo(a.grains, wanted, maxDepth)
	return account.Grains, path, found
}

// maxDepth also ends the walk of a pillar that holds itself.
const maxDepth = 8

// pathTo finds a map in the pillar or the grains, or the map of which it is a copy.
func pathTo(pillar, wanted *value.Dict, depth int) (path []string, found bool) {
	// No other map has all the names of the top one, whose entries Python may have made anew.
	isTop := depth == maxDepth && pillar.Len() > 1 && slices.Equal(slices.Collect(pillar.Names()), slices.Collect(wanted.Names()))
	if pillar == wanted || isTop || isCopy(wanted, pillar) {
		return nil, true
	}
	for name := range pillar.Names() {
		if inner, isMap := pillar.Get(name).(*value.Dict); isMap && depth > 0 {
			if below, found := pathTo(inner, wanted, depth-1); found {
				return append([]string{name}, below...), true
			}
		}
	}
	return nil, false
}

// isCopy knows a copy by where its first entry was written, since a template may have changed it.
func isCopy(copied, original *value.Dict) bool {
	for entry := range copied.Entries() {
		return entry.Origin.Known() && entry.Origin == original.OriginOf(entry.Key) || value.Alike(copied, original)
	}
	return false
}
