package coverage

import (
	"maps"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source/account"
)

// pillarKey is a path in the pillar of any minion, or one that a template asked for.
type pillarKey struct {
	read   bool // and with it all below
	exists bool
	below  map[string]*pillarKey
}

// CountKeys makes the tally follow the pillar's keys too. Call it before Add.
func (t *Tally) CountKeys() { t.keys = &pillarKey{} }

func (k *pillarKey) child(name string) *pillarKey {
	if k.below[name] == nil {
		if k.below == nil {
			k.below = map[string]*pillarKey{}
		}
		k.below[name] = &pillarKey{}
	}
	return k.below[name]
}

func (k *pillarKey) addRun(o *fleet.Outcome) {
	for reads := range o.Account.AllReads() {
		for _, key := range reads.Keys {
			if key.Data == account.Pillar {
				k.addRead(key.Path)
			}
		}
	}
	k.addKeys(o.Pillar, 0)
}

func (k *pillarKey) addRead(path string) {
	for name := range strings.SplitSeq(path, ":") {
		if k.read || path == "" {
			break
		}
		k = k.child(name)
	}
	k.read, k.below = true, nil
}

func (k *pillarKey) addKeys(data *value.Dict, depth int) {
	const deepest = 12 // YAML can hold itself
	k.exists = true
	if k.read || depth == deepest {
		return
	}
	for key, v := range data.All() {
		// Our own notes in a pillar are named in brackets.
		if name := value.Show(key); depth > 0 || name != "_errors" && !strings.HasPrefix(name, "(") {
			inner, _ := v.(*value.Dict)
			k.addPath(name).addKeys(inner, depth+1)
		}
	}
}

// addPath notes that a path exists, and returns its last key, or the first on the way that was read.
func (k *pillarKey) addPath(path string) *pillarKey {
	for name := range strings.SplitSeq(path, ":") {
		if k.read {
			break
		}
		k = k.child(name)
		k.exists = true
	}
	return k
}

// unread lists the highest keys below this one, of which nothing at all is read.
func (k *pillarKey) unread(prefix string) (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(k.below)) {
		if key := k.below[name]; key.exists && !key.touched() {
			paths = append(paths, prefix+name)
		} else {
			paths = append(paths, key.unread(prefix+name+":")...)
		}
	}
	return paths
}

func (k *pillarKey) touched() bool {
	for _, key := range k.below {
		if key.touched() {
			return true
		}
	}
	return k.read
}

// leaves visits the keys that have none below them: those that are read, and those that only exist.
func (k *pillarKey) leaves(path string, visit func(path string, read bool)) {
	if len(k.below) == 0 && (k.read || path != "") {
		visit(strings.TrimPrefix(path, ":"), k.read)
	}
	for _, name := range slices.Sorted(maps.Keys(k.below)) {
		k.below[name].leaves(path+":"+name, visit)
	}
}
